"""The terms on which a hand is played, and their part of the network's input.

They are the rules, the size of the table and how the match stands. None changes during a hand, so
they are worked out once.
"""

from math import inf
from typing import NamedTuple

from eights_protocol.events import Dealt
from eights_protocol.powers import powers
from eights_protocol.rules import Rules
from eights_server.bots.hard.masks import BIT, OF_RANK
from eights_server.bots.hard.network import pack


class Stakes(NamedTuple):
    """How the match stands for one seat."""

    row: bytes
    fatal_value: float  # of a hand that would end the match if the seat lost with it
    number: int  # under countdown scoring, and otherwise 0


class Terms:
    """Owns the terms of one hand.

    `power_cards` are the cards that do something at this table, and `debt_ranks` the whole ranks
    that make the next player draw. `unusual` is true under sets, draw four or countdown.
    """

    __slots__ = ("debt_ranks", "power_cards", "row", "stakes", "unusual")

    def __init__(self, rules: Rules, dealt: Dealt) -> None:
        seats = len(dealt.scores)
        self.power_cards = self.debt_ranks = 0
        for key, power in powers(rules).items():
            if seats > 2 or not power.reverses:
                self.power_cards |= BIT.get(key) or OF_RANK[key]
            if power.owed:
                self.debt_ranks |= OF_RANK.get(key, 0)
        self.unusual = rules.sets or rules.draw_four or rules.scoring == "countdown"
        self.stakes = [_stakes(rules, dealt, seat) for seat in range(seats)]
        self.row = pack(
            two_seats=seats == 2,
            three_seats=seats == 3,
            four_seats=seats == 4,
            seats=seats / 4,
            free_draw=rules.free_draw,
            draw_two=rules.draw_two,
            stacking=rules.stacking,
            skip=rules.skip is not None,
            draw_limit=rules.draw_limit is not None,
            tight_draw_limit=1 / rules.draw_limit if rules.draw_limit else 0,
        )


def _stakes(rules: Rules, dealt: Dealt, seat: int) -> Stakes:
    mine, others = dealt.scores[seat], dealt.scores[:seat] + dealt.scores[seat + 1 :]
    countdown, penalty = rules.scoring == "countdown", rules.scoring == "penalty"
    single = rules.hands == 1 or countdown  # only winning the hand counts
    target = rules.target_for(len(dealt.scores))
    lead = min(others) - mine if penalty else mine - max(others)
    my_need = inf if single or rules.hands else float(max(0, target - mine))
    their_need = inf if single or rules.hands else float(max(0, target - max(others)))
    hands_left = max(1, rules.hands - dealt.number + 1) if rules.hands and not single else 0
    row = pack(
        only_winning_counts=single,
        penalty_scoring=penalty and not single,
        winner_scoring=not penalty and not single,
        lead=0 if single else max(-200, min(lead, 200)) / 100,
        few_hands_left=1 / hands_left if hands_left else 0,
        my_nearness=50 / (50 + my_need),
        their_nearness=50 / (50 + their_need),
    )
    return Stakes(row, my_need if penalty else their_need, mine if countdown else 0)
