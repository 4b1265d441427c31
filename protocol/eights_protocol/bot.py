"""What it takes to be a bot, in the arena, inside a server or over a connection."""

from typing import Protocol

from eights_protocol.cards import Move
from eights_protocol.events import HandOver
from eights_protocol.updates import RoomInfo, State


class Bot(Protocol):
    """A bot may also have a method `hand_ended(room, state, result)`: see `tell_hand_ended`."""

    def choose(self, room: RoomInfo, state: State) -> Move:
        """Pick one of `state.legal`, changing neither argument.

        `state.events` holds the whole hand so far, so a bot needs no memory of its own and can take
        over a seat at any point. It is asked only when there is more than one legal move.
        """
        ...


def tell_hand_ended(bot: Bot, room: RoomInfo, state: State, result: HandOver) -> None:
    """Call the bot's `hand_ended`, if it has one. `state.events` holds the whole hand."""
    if hand_ended := getattr(bot, "hand_ended", None):
        hand_ended(room, state, result)
