"""A seat's chance of winning the hand, on what it knows, whoever's turn it is."""

from collections.abc import Sequence
from math import sqrt, tanh
from struct import Struct
from typing import Final

from eights_protocol.cards import PASS, Card
from eights_protocol.fields import MAX_SEATS, Level
from eights_server.bots.hard import features
from eights_server.bots.hard.features import View
from eights_server.bots.hard.masks import mask_of
from eights_server.bots.hard.network import Network
from eights_server.bots.hard.tracker import Tracker

CHANCES: Final = "chances"

_TURN, _SEAT = Struct("8f"), Struct("8f")
WIDTH: Final = features.WIDTH + (_TURN.size + MAX_SEATS * _SEAT.size) // 4


def position_row(
    tracker: Tracker,
    seat: int,
    cards: Sequence[Card],
    turn: int,
    owed: int,
    levels: Sequence[Level | None],
) -> bytes:
    """The hard bot's row for the position, whose turn it is, and who sits where (None: a human)."""
    view, seats, playable = View(tracker, seat, cards, owed), len(levels), tracker.playable
    mine = (mask_of(cards) & playable).bit_count()
    if turn == seat:
        stuck = likely_stuck = float(not mine)
    else:
        rival = view.rivals[turn]
        stuck, likely_stuck = rival.sure.none_of(playable), rival.likely.none_of(playable)
    going_out = (tracker.clues[turn].count == 1 and not owed) * (1 - likely_stuck)
    row = view.row(PASS) + _TURN.pack(
        *(stuck, likely_stuck, going_out * (turn == seat), going_out * (turn != seat)),
        *(mine > 0, sqrt(mine) / 2, (turn == seat) * stuck, (turn == seat) * min(owed, 8) / 4),
    )
    for later in range(seats):
        at = (seat + later * tracker.direction) % seats
        count, level = tracker.clues[at].count, levels[at]
        row += _SEAT.pack(
            *(1, at == turn, count == 1, 1 / count, sqrt(count) / 2),
            *(level == "easy", level == "medium", level == "hard"),
        )
    return row.ljust(4 * WIDTH, b"\0")


def chance_from(network: Network, row: bytes) -> float:
    return (1 + tanh(network([row])[0, 0] / 2)) / 2
