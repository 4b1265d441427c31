"""What one connection or one address may ask for, and allowances that refill with time."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import inf
from typing import Final, NamedTuple

from eights_protocol.scheduler import Share


class Rate(NamedTuple):
    burst: float
    per_second: float


UNLIMITED: Final = Rate(inf, 0)
MESSAGES: Final = Rate(burst=100, per_second=20)
WRONG_GUESSES: Final = Rate(burst=30, per_second=10 / 60)  # of a code, a password or a key
# These count as several messages. That spares the other players; the shares below spare the server.
WEIGHTS: Final = {
    **dict.fromkeys(("say", "rename", "pause", "cover", "ask_tables", "ask_hint"), 5),
    "ask_review": 10,
}

# Each address has two shares of the processor, so that its players never wait for its other work.
PLAY_SHARE: Final = Share(fraction=0.2, burst=0.005, urgent=True)
OTHER_SHARE: Final = Share(fraction=0.1, burst=0.25)
# For the handshakes that a trusted proxy passes on, which are everyone's until they have been read.
PROXY_SHARE: Final = Share(fraction=0.5, burst=2.0)
PLAY_REQUESTS: Final = frozenset({"move", "ready", "back", "entropy"})
SHORT_BYTES: Final = 256  # any of those requests fits, and so little is always quick to read
TLS_HANDSHAKE_SECONDS: Final = 0.002  # an estimate: the event loop does it, where it is not timed

BACKLOG: Final = 4096
HELLO_SECONDS: Final = 10.0
PING_AFTER_SECONDS: Final = 15.0
DROP_AFTER_SECONDS: Final = 30.0


@dataclass(slots=True)
class Bucket:
    rate: Rate
    left: float
    at: float

    def level(self, now: float) -> float:
        burst, per_second = self.rate
        left = self.left + (now - self.at) * per_second
        self.left, self.at = burst if left > burst else left, now
        return self.left


class RateLimit:
    """A bucket for each address. Only those that are not full take memory."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[Hashable, Bucket] = {}

    def allows(self, address: Hashable, now: float) -> bool:
        bucket = self._buckets.get(address)
        return bucket is None or bucket.level(now) >= 1

    def spend(self, address: Hashable, now: float) -> None:
        bucket = self._buckets.setdefault(address, Bucket(self._rate, self._rate.burst, now))
        bucket.left = bucket.level(now) - 1

    def forget_the_full(self, now: float) -> None:
        self._buckets = {
            address: bucket
            for address, bucket in self._buckets.items()
            if bucket.level(now) < self._rate.burst
        }
