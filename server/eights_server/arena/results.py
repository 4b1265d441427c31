"""The results of a contest, in a form that adds up across processes."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Final, Self

_Z: Final = 1.96  # for 95%


@dataclass
class Proportion:
    """So many out of so many. A shared win counts as its fraction."""

    count: float = 0
    of: int = 0

    def add(self, count: float, of: int = 1) -> None:
        self.count += count
        self.of += of

    @property
    def rate(self) -> float:
        return self.count / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        total = self.of + _Z**2
        middle = (self.count + _Z**2 / 2) / total
        margin = _Z * sqrt(self.count * (1 - self.rate) + _Z**2 / 4) / total
        return max(0, middle - margin), min(1, middle + margin)


@dataclass
class Timings:
    """How many choices took each whole number of microseconds."""

    counts: Counter[int] = field(default_factory=Counter)

    def add(self, nanoseconds: int) -> None:
        self.counts[round(nanoseconds / 1000)] += 1

    @property
    def mean_ms(self) -> float:
        total = sum(micros * count for micros, count in self.counts.items())
        return total / (self.counts.total() or 1) / 1000

    @property
    def p99_ms(self) -> float:
        spare = self.counts.total() / 100
        for micros in sorted(self.counts, reverse=True):
            spare -= self.counts[micros]
            if spare < 0:
                return micros / 1000
        return 0


@dataclass
class Results:
    """The hands and matches that A won, and the hands that used up their reshuffles."""

    hands: Proportion = field(default_factory=Proportion)
    matches: Proportion = field(default_factory=Proportion)
    at_limit: Proportion = field(default_factory=Proportion)
    a: Timings = field(default_factory=Timings)
    b: Timings = field(default_factory=Timings)

    def __iadd__(self, other: Self) -> Self:
        self.hands.add(other.hands.count, other.hands.of)
        self.matches.add(other.matches.count, other.matches.of)
        self.at_limit.add(other.at_limit.count, other.at_limit.of)
        self.a.counts += other.a.counts
        self.b.counts += other.b.counts
        return self
