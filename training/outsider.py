"""An opponent to measure the hard bot against: `eights-arena hard training.outsider:Outsider`.

It is in no training, and must stay out of it. It shares none of the hard bot's code, and breaks the
habit of medium's that the hard bot relies on most, playing high cards first.
"""

from collections import Counter

from eights_protocol.cards import RANKS, SUITS, Move, Play, Suit, plays_in
from eights_protocol.powers import power_of, wild_ranks
from eights_protocol.updates import RoomInfo, State


class Outsider:
    """Leads the suits that the next player had to draw on, and keeps the ranks that link suits."""

    def choose(self, room: RoomInfo, state: State) -> Move:
        plays, table = plays_in(state.legal), state.table
        if not plays:
            return state.legal[0]
        wild = wild_ranks(room.rules, state.events)[table.turn]
        rival = (table.turn + table.direction) % len(table.counts)
        doubts = _doubts(state, rival)
        suits = Counter(card[1] for card in state.hand if card[0] != wild)
        ranks = Counter(card[0] for card in state.hand)

        def merit(play: Play) -> tuple[float, bool, int]:
            score = 6 * doubts[play.suit] + suits[play.suit]
            if play.named:
                score -= 10
            elif play.more:
                score += 3 * ranks[play.rank]
            else:
                score -= 1.5 * ranks[play.rank]
            if power_of(room.rules, play.card, wild).owed:
                score += 2
            return score, play.calls, -RANKS.index(play.rank)

        return max(plays, key=merit).move


def _doubts(state: State, rival: int) -> dict[Suit, float]:
    """For each suit, roughly the chance that the rival has none, from what they had to draw on."""
    doubts, suit = dict.fromkeys(SUITS, 0.0), ""
    for event in state.events:
        if event.type == "dealt":
            suit = event.starter[1]
        elif event.type == "played":
            suit = event.suit
        elif event.type == "drew" and event.seat == rival:
            doubts = {each: doubt * 0.75**event.count for each, doubt in doubts.items()}
            if not event.owed:
                doubts[suit] = 1.0
    return doubts
