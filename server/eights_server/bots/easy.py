"""The easy bot."""

import random
from typing import Final

from eights_protocol.cards import Move, plays_in
from eights_protocol.updates import RoomInfo, State

_FORGETS_TO_CALL: Final = 0.25


class Easy:
    """Plays a random playable card, names a random suit, and sometimes forgets to call."""

    __slots__ = ()

    def choose(self, room: RoomInfo, state: State) -> Move:
        plays = plays_in(state.legal)
        if not plays:
            return state.legal[0]
        # The card comes first, or a wild card with its four suits would be four times as likely.
        card = random.choice([*dict.fromkeys(play.card for play in plays)])
        plays = [play for play in plays if play.card == card]
        if any(play.calls for play in plays):
            calls = random.random() >= _FORGETS_TO_CALL
            plays = [play for play in plays if play.calls == calls or play.more]
        return random.choice(plays).move
