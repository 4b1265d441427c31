"""A seat's chance of winning the hand, on what it knows, whoever's turn it is."""

from collections.abc import Sequence
from math import sqrt, tanh
from typing import Final

from eights_protocol.cards import PASS, Card
from eights_protocol.fields import MAX_SEATS, Level
from eights_server.bots.hard import features
from eights_server.bots.hard.features import View
from eights_server.bots.hard.masks import mask_of
from eights_server.bots.hard.network import Network, pack
from eights_server.bots.hard.tracker import Tracker

CHANCES: Final = "chances"

WIDTH: Final = features.WIDTH + 8 + 8 * MAX_SEATS


def position_row(
    tracker: Tracker,
    seat: int,
    cards: Sequence[Card],
    turn: int,
    owed: int,
    levels: Sequence[Level | None],
) -> bytes:
    """The hard bot's row for the position, whose turn it is, and who sits where (None: a human)."""
    view, seats, my_turn = View(tracker, seat, cards, owed), len(levels), turn == seat
    mine = (mask_of(cards) & tracker.playable_for(tracker.clues[seat])).bit_count()
    if my_turn:
        stuck = likely_stuck = float(not mine)
    else:
        rival, playable = view.rivals[turn], tracker.playable_for(tracker.clues[turn])
        stuck, likely_stuck = rival.sure.none_of(playable), rival.likely.none_of(playable)
    going_out = 1 - likely_stuck if tracker.clues[turn].count == 1 and not owed else 0
    row = view.row(PASS) + pack(
        surely_stuck=stuck,
        likely_stuck=likely_stuck,
        i_go_out=going_out if my_turn else 0,
        they_go_out=0 if my_turn else going_out,
        i_can_play=mine > 0,
        my_playable_cards=sqrt(mine) / 2,
        i_am_stuck=stuck if my_turn else 0,
        i_owe=min(owed, 8) / 4 if my_turn else 0,
    )
    for later in range(seats):
        at = (seat + later * tracker.direction) % seats
        count, level = tracker.clues[at].count, levels[at]
        row += pack(
            seated=True,
            on_turn=at == turn,
            one_card=count == 1,
            few_cards=1 / count,
            cards=sqrt(count) / 2,
            easy=level == "easy",
            medium=level == "medium",
            hard=level == "hard",
        )
    return row.ljust(4 * WIDTH, b"\0")


def chance_from(network: Network, row: bytes) -> float:
    return (1 + tanh(network([row])[0, 0] / 2)) / 2
