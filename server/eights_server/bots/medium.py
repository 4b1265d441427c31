"""The medium bot. Its `classic` play is the yardstick for the hard bot, so leave that as it is."""

from typing import Final

from eights_protocol.cards import RANKS, Move, Play, plays_in
from eights_protocol.powers import power_of, wild_ranks
from eights_protocol.updates import RoomInfo, State

_NEARLY_OUT: Final = 2  # cards


class Medium:
    """Follows the rulebooks' advice.

    It keeps wild cards until it must play one, plays from its longest suit, highest card first,
    and names its longest suit. It passes a debt on, and turns its powers on a player who is about
    to go out. It plays its biggest set, ending on its longest suit, and never forgets to call.
    """

    __slots__ = ()

    def choose(self, room: RoomInfo, state: State) -> Move:
        plays, table = plays_in(state.legal), state.table
        if not plays:
            return state.legal[0]
        assert table.turn is not None
        wild = wild_ranks(room.rules, state.events)[table.turn]
        suits = [card[1] for card in state.hand if card[0] != wild]
        ranks = [card[0] for card in state.hand]
        seats = len(table.counts)
        threat = table.counts[(table.turn + table.direction) % seats] <= _NEARLY_OUT

        def merit(play: Play) -> tuple[int, ...]:
            power = power_of(room.rules, play.card, wild)
            hinders = bool(power.owed) or power.skips or (power.reverses and seats > 2)
            strikes = hinders and (threat or seats == 2)
            shed, length = 1, suits.count(play.suit)
            if play.more:  # the shortest suit goes first, so that the longest stays in force
                shed, length = ranks.count(play.rank), -length
            return not play.named, strikes, shed, length, RANKS.index(play.rank), play.calls

        return max(plays, key=merit).move
