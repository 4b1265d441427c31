"""The chances that a hidden hand holds given cards, as one seat sees them."""

from functools import cache
from math import comb

from eights_server.bots.hard.masks import Mask
from eights_server.bots.hard.tracker import Holding, take


@cache
def _miss_chances(size: int, count: int) -> list[float]:
    """The chance that `count` of `size` cards include none of 0, 1, 2... marked ones."""
    return [comb(size - marked, count) / comb(size, count) for marked in range(size + 1)]


class Odds:
    """Treats each group of a holding as a fair sample of the unseen cards that it allows.

    `certain` are cards that can be nowhere else. `possible` is all that the hand may hold.
    """

    __slots__ = ("_groups", "possible")

    def __init__(self, holding: Holding, unseen: Mask, certain: Mask) -> None:
        self._groups: list[tuple[Mask, float, list[float]]] = []
        if certain:
            self._groups.append((certain, 1.0, _miss_chances(*[certain.bit_count()] * 2)))
            holding, rest = holding.copy(), certain
            while rest:
                take(holding, rest & -rest)
                rest &= rest - 1
        self.possible = certain
        for mask, count in holding:
            mask &= unseen & ~certain
            if size := mask.bit_count():
                count = min(count, size)
                self._groups.append((mask, count / size, _miss_chances(size, count)))
                self.possible |= mask

    def of(self, cards: Mask) -> tuple[float, float]:
        """How many of these cards to expect in the hand, and the chance that it has none."""
        expected, none = 0.0, 1.0
        for mask, share, misses in self._groups:
            marked = (mask & cards).bit_count()
            expected += share * marked
            none *= misses[marked]
        return expected, none

    def none_of(self, cards: Mask) -> float:
        none = 1.0
        for mask, _, misses in self._groups:
            none *= misses[(mask & cards).bit_count()]
        return none
