"""The moments at which a room has to act by itself."""

from dataclasses import dataclass
from math import inf
from typing import Final, Literal, TypeAlias

NEVER: Final = inf

# How the current decision gets made: when its human pleases, against the timer, or by a bot.
Mode: TypeAlias = Literal["untimed", "timed", "bot"]


@dataclass(slots=True)
class Clock:
    mode: Mode = "untimed"
    move_at: float = NEVER  # a bot moves, or a human times out
    warn_at: float = NEVER
    deal_at: float = NEVER
    host_at: float = NEVER  # a host who ignores the wish for a rematch loses the role
    grace_at: float = NEVER  # the next absent seat has waited long enough

    @property
    def wake_at(self) -> float:
        return min(self.move_at, self.warn_at, self.deal_at, self.host_at, self.grace_at)

    def turn_timer(self, now: float) -> float | None:
        return seconds_until(self.move_at, now) if self.mode == "timed" else None


def seconds_until(moment: float, now: float) -> float | None:
    return None if moment == NEVER else max(moment - now, 0.0)
