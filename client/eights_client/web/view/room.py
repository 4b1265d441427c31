"""A room as JSON: its lobby, a hand in play, or a result."""

from typing import Final

from eights_client.model import captions
from eights_client.model.actions.result import result_notes
from eights_client.model.pages.room import RoomPage
from eights_client.web.view import parts, scores, table
from eights_client.web.view.parts import Json

_LOG_LINES: Final = 16


def describe(page: RoomPage) -> Json:
    game = page.game
    watching = game.room.you is None
    view = {
        "kind": page.view,
        "title": page.title,
        "subtitle": page.subtitle,
        "facts": page.facts(),
        "trouble": page.trouble,
        "watching": watching,
        "seconds": game.seconds_left,
        "commands": parts.buttons(page.shared_commands()),
        "log": parts.log_lines(game.log, _LOG_LINES),
    }
    if page.view == "lobby":
        groups = page.lobby_groups().items()
        return view | {"groups": {name: parts.rows(rows) for name, rows in groups}}
    if not game.state:
        return view | {"kind": "waiting", "text": "Shuffling", "commands": []}
    return view | _hand(page) | _result(page)


def _hand(page: RoomPage) -> Json:
    """An action that plays a card goes with that card, and the others are buttons."""
    game, prompt = page.game, page.prompt()
    actions = [action for action in page.view_commands() if action.open]
    plays = {action.pip: action for action in actions if action.pip in game.hand}
    playable, cards = game.playable, []
    hinted = page.picker.selected if game.hint else None
    for card in page.picker.cards:
        marks = {
            "fits": card in playable,
            "fresh": card in game.drawn,
            "picked": card == page.picker.naming,
            "hinted": card == hinted,
        }
        described = parts.pip(card) | {"marks": [mark for mark, holds in marks.items() if holds]}
        if play := plays.get(card):
            described["play"] = {"id": play.id, "label": play.label}
        cards.append(described)
    return {
        "table": table.describe(game),
        "cards": cards,
        "prompt": {"phrase": parts.phrase(prompt.phrase), "tone": prompt.tone},
        "buttons": parts.rows(action for action in actions if action.pip not in plays),
    }


def _result(page: RoomPage) -> Json:
    game = page.game
    if not (result := game.result):
        return {}
    headline, won = captions.result_headline(game, result)
    described = {
        "headline": headline,
        "won": won,
        "final": game.match_result is not None,
        "ending": parts.phrase(captions.ending_caption(game, result)),
        "scoring": captions.scoring_caption(game, result),
        "standings": scores.standings(game, page.app.preferences.now.sort),
        "notes": [note._asdict() for note in result_notes(page.joined)],
    }
    return {"result": described}
