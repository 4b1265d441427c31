"""The easy bot."""

import random

from eights_protocol.cards import Move, card_of
from eights_protocol.updates import RoomInfo, State


class Easy:
    """Plays a random playable card and names a random suit."""

    __slots__ = ()

    def choose(self, room: RoomInfo, state: State) -> Move:
        # The card comes first, or a wild card with its four suits would be four times as likely.
        cards = [*dict.fromkeys(filter(None, map(card_of, state.legal)))]
        if not cards:
            return state.legal[0]
        card = random.choice(cards)
        return random.choice([move for move in state.legal if card_of(move) == card])
