"""Gathers the hands of the match in play, so that it can be kept whole when it ends."""

import time
from typing import Final

from pydantic import ValidationError

from eights_client.history.match import MatchRecord
from eights_client.history.store import History
from eights_client.net.failure import Failure
from eights_protocol.events import MatchOver
from eights_protocol.record import HandRecord

_MOST_HANDS: Final = 100_000  # far beyond any match, since the server may name any number


class Collector:
    def __init__(self, history: History) -> None:
        self._history = history
        self._match: str | None = None
        self._hands: dict[int, HandRecord] = {}
        self._wanted: list[int] = []
        self._reached = 1
        self._seat: int | None = None
        self._over = False

    def follow(self, match: str | None, number: int) -> None:
        """The table is at hand `number` of this match."""
        if match != self._match:
            self._match, self._hands, self._wanted = match, {}, []
            self._reached, self._seat, self._over = 1, None, False
        number = min(number, _MOST_HANDS)
        self._wanted += [n for n in range(self._reached, number) if n not in self._hands]
        self._reached = max(self._reached, number)

    def next_missing(self) -> int | None:
        """A hand that ended while the player was away. Each is named once."""
        return self._wanted.pop() if self._wanted else None

    def ask_again(self) -> None:
        self._wanted = [n for n in range(1, self._reached) if n not in self._hands]

    def add(self, hand: HandRecord, seat: int | None = None) -> None:
        """`seat` says where the player sat, if they took part. Raises Failure."""
        self._hands[hand.dealt.number] = hand
        self._seat = self._seat if seat is None else seat
        self._over |= isinstance(hand.events[-1], MatchOver)
        if not self._over or self._match is None or self._seat is None:
            return
        # It is kept at once, in case the player quits, and again when the last gap is filled.
        if hand.dealt.number == self._reached or len(self._hands) == self._reached:
            hands = [self._hands[number] for number in sorted(self._hands)]
            try:
                match = MatchRecord(
                    match=self._match, finished_at=time.time(), seat=self._seat, hands=hands
                )
            except ValidationError:
                message = "This match is not in your history: its hands do not fit together."
                raise Failure("bad_update", message) from None
            self._history.keep(match)
