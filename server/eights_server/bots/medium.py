"""The medium bot. Its `classic` play is the yardstick for the hard bot, so leave that as it is."""

from typing import Final

from eights_protocol.cards import RANKS, Move, card_of
from eights_protocol.updates import RoomInfo, State
from eights_server.bots.powers import powers_in

_NEARLY_OUT: Final = 2  # cards


class Medium:
    """Follows the rulebooks' advice.

    It keeps 8s until it must play one, plays from its longest suit, highest card first, and names
    its longest suit. It passes a debt on, and turns its powers on a player who is about to go out.
    """

    __slots__ = ()

    def choose(self, room: RoomInfo, state: State) -> Move:
        plays = [move for move in state.legal if card_of(move)]
        if not plays:
            return state.legal[0]
        suits = [card[1] for card in state.hand if card[0] != "8"]
        table = state.table
        assert table.turn is not None
        seats = len(table.counts)
        powers = powers_in(room.rules, seats)
        threat = table.counts[(table.turn + table.direction) % seats] <= _NEARLY_OUT

        def merit(move: Move) -> tuple[bool, bool, int, int]:
            strikes = (threat or seats == 2) and move[:2] in powers
            return move[0] != "8", strikes, suits.count(move[-1]), RANKS.index(move[0])

        return max(plays, key=merit)
