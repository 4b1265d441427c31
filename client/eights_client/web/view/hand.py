"""The player's own end of the table as JSON: the prompt, their cards and the buttons."""

from functools import partial

from eights_client.model.action import Action
from eights_client.model.actions.ways_to_play import ways_to_play
from eights_client.model.game import Game
from eights_client.model.pages.room import RoomPage
from eights_client.model.room_captions import watching_caption
from eights_client.model.rulebook import power_mark
from eights_client.model.words import Pip, dotted
from eights_client.web.view import parts
from eights_client.web.view.parts import Json
from eights_protocol.cards import Card, Rank, card_name


def lifts(page: RoomPage) -> list[Action]:
    """A finger lifts a card before it plays it, which is what the terminal's cursor does."""
    select = page.picker.select
    return [
        Action(f"lift {card}", "Lift", run=partial(select, card), repeats=True)
        for card in page.game.playable
    ]


def describe(page: RoomPage) -> Json:
    """An action that plays a card goes with that card, and the others are buttons."""
    game, picker, prompt = page.game, page.picker, page.prompt()
    actions = [action for action in page.view_commands() if action.open and action.verb]
    plays = {action.pip: action for action in actions if action.pip in game.hand}
    ways = ways_to_play(page.joined, picker) if plays else []
    # The ways to play a card wait until it is lifted, unless the player is being asked for one.
    asked = bool(picker.undecided or game.must_call or game.hint)
    held_back = [] if asked else [way.id for way in ways]
    buttons = [one for one in actions if one.pip not in plays and one.id not in held_back]
    selected = picker.selected if plays else None
    pointed_out = picker.naming or (selected if asked else None)
    fitting, wild, cards = game.playable if plays else set(), game.wild, []
    for card in picker.cards:
        described = _card(game, card, wild, fits=card in fitting, picked=card == pointed_out)
        if play := plays.get(card):
            described["play"] = play.id
        if play and card in fitting:
            described["lift"] = f"lift {card}"
            described["ways"] = parts.rows(ways if ways and card == selected else [play])
        cards.append(described)
    view: Json = {
        "cards": cards,
        "prompt": {"phrase": parts.phrase(prompt.phrase), "tone": prompt.tone},
        "standby": watching_caption(game) if game.room.you is None else "",
        "seconds": game.seconds_left,
        "buttons": [] if picker.naming else parts.rows(buttons),
    }
    if picker.naming:
        title = parts.phrase(["Name a suit for ", Pip(picker.naming)])
        view["choice"] = {"title": title, "options": parts.rows(buttons)}
    return view


def _card(game: Game, card: Card, wild: Rank, *, fits: bool, picked: bool) -> Json:
    power = power_mark(game.room.rules, card, wild)
    marks = {
        "fits": fits,
        "picked": picked,
        "fresh": card in game.drawn,
        "wild": card[0] == wild,
    }
    return {
        "pip": card,
        "spoken": dotted(card_name(card), power, "fits" if fits else ""),
        "power": power,
        "marks": [mark for mark, holds in marks.items() if holds],
    }
