"""What can be done during a hand."""

from functools import partial

from eights_client.model.action import Action
from eights_client.model.actions.settings import sort_action
from eights_client.model.app import App
from eights_client.model.joined_room import JoinedRoom
from eights_client.model.move_picker import MovePicker
from eights_protocol.cards import DRAW, PASS, SUIT_NAMES, card_name


def turn_actions(app: App, joined: JoinedRoom, picker: MovePicker) -> list[Action]:
    game = joined.game
    if game.room.you is None:
        return [_join(joined)]
    if game.covered:
        return [take_over(joined, "take over")]
    flip = partial(app.step, sort_action(app), 1)
    sort = Action("sort", "Sort your cards the other way", run=flip, verb="sort", key="o")
    if not game.legal:
        return [sort]
    selected, playable = picker.selected, game.playable
    # A card that does not fit can be tried too, and the server says why not.
    cards = [
        Action(
            f"play {card}",
            f"Play the {card_name(card)}",
            run=partial(picker.pick, card),
            verb="play" if card in playable else "why not?",
            word="",
            default=card == selected,
            pip=card,
        )
        for card in picker.cards
    ]
    other = Action(
        game.other_move or DRAW,
        (game.other_move or DRAW).title(),
        run=picker.draw_or_pass,
        verb=game.other_move or "",
        key="space",
        default=selected is None,
        repeats=True,
    )
    return [*cards, other, _hint(joined), sort]


def suit_actions(picker: MovePicker) -> list[Action]:
    """The second step of playing a wild card."""
    suggested = picker.selected_suit
    suits = [
        Action(
            f"name {SUIT_NAMES[suit]}",
            SUIT_NAMES[suit],
            f"{held} held",
            run=partial(picker.name_suit, suit),
            verb=f"name {SUIT_NAMES[suit]}",
            key=suit.lower(),
            default=suit == suggested,
            pip=suit,
        )
        for suit, held in picker.suit_counts().items()
    ]
    cancel = Action("cancel", "Cancel", run=picker.cancel, verb="cancel", key="escape backspace")
    return [*suits, cancel]


def typed_moves(joined: JoinedRoom) -> list[Action]:
    """Words that are understood at any time, if only to say why they cannot be done."""
    moves = [
        Action(move, move.title(), run=partial(joined.move, move), why_not=joined.turn_only)
        for move in (DRAW, PASS)
    ]
    return [*moves, _hint(joined), _join(joined)]


def take_over(joined: JoinedRoom, verb: str) -> Action:
    label = "Take your seat back from the bot"
    return Action("back", label, run=joined.take_over, verb=verb, default=True, repeats=True)


def _hint(joined: JoinedRoom) -> Action:
    why_not = joined.turn_only if joined.hints_allowed else "Hints are off at this table."
    return Action("hint", "Hint", run=joined.ask_hint, verb="hint", key="i", why_not=why_not)


def _join(joined: JoinedRoom) -> Action:
    game, verb = joined.game, "play from the next deal"
    if game.room.you is not None or game.queued:
        why_not = "You have a seat already."
    else:
        why_not = "The table is locked." if game.room.locked else ""
    run = joined.ask_for_seat
    return Action("join", verb.capitalize(), run=run, verb=verb, key="p", why_not=why_not)
