"""What a line that is typed at a table does."""

from collections.abc import Callable, Iterable
from typing import Final

from eights_client.model.actions.result import settles_in
from eights_client.model.pages.room import RoomPage
from eights_client.model.words import typed_suit
from eights_client.plain import reports
from eights_client.plain.reading import command_list, run_command, typed_play

_REPORTS: Final[dict[str, Callable[[RoomPage], Iterable[str]]]] = {
    "hand": lambda room: [reports.own_hand(room)],
    "top": lambda room: [reports.top_card(room.game)],
    "counts": lambda room: [reports.counts(room.game)],
    "seats": lambda room: [reports.seats(room.game), *room.joined.session.invites],
    "turn": lambda room: [reports.prompt(room)],
    "options": reports.options,
}


def obey(room: RoomPage, line: str) -> Iterable[str]:
    """Act on a line, and return what to say."""
    picker, word = room.picker, line.partition(" ")[0].lower()
    was_naming = picker.naming
    if not line:
        if not (default := room.default):
            return [] if settles_in(room.app, room.joined) else [reports.prompt(room)]
        room.app.do(default)
    elif picker.naming and (suit := typed_suit(line)):
        picker.name_suit(suit)
    elif play := typed_play(line, room.game.wild):
        if room.joined.turn_only:
            return [room.joined.turn_only]
        picker.pick(*play)
    elif word in ("help", "?"):
        return _help(room)
    elif report := _REPORTS.get("hand" if word == "cards" else word):
        return report(room)
    elif not run_command(room, line):
        if word == "set":
            return ["Type set, an option and its value, or type options for the list."]
        return ["That is neither a card nor a command. Type help for the list."]
    changed_step = picker.naming != was_naming and not room.joined.moving
    return [reports.prompt(room)] if changed_step else []


def _help(room: RoomPage) -> list[str]:
    commands = [one for one in room.vocabulary() if not reports.is_option(one)]
    return [
        "Enter alone does the suggested thing.",
        "To play, type a card: 7h, 10d, queen of spades. For a wild card, add a suit: 8h spades.",
        f"To look: {', '.join(_REPORTS)}.",
        "For the host: set, with one of the options and a value.",
        *command_list(commands),
    ]


def wants_enter(room: RoomPage) -> bool:
    """Whether the table waits for this player, so that a script's empty line is due."""
    game, joined = room.game, room.joined
    if joined.connection.status != "online":
        return False
    if room.view == "hand":
        return bool(game.legal) or game.covered
    return bool(game.match_result or (joined.may_ask_for_deal and room.default))
