"""Notices that the server itself stood still: stopped, starved, or on a computer that slept."""

import logging
from collections.abc import Callable
from time import time
from typing import Final

log = logging.getLogger(__name__)

_FROZEN_SECONDS: Final = 4.0  # after about this long, clients give up on a silent connection


class FreezeDetector:
    """Tells its listeners when a long time has passed between two checks.

    It reads the wall clock, since the monotonic one stands still while a computer sleeps.
    """

    def __init__(self) -> None:
        self._listeners: list[Callable[[], None]] = []
        self._last_seen = time()

    def on_thaw(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def check(self) -> None:
        """Call each second, and before acting on a timer, which may run first after a freeze."""
        now = time()
        gap, self._last_seen = now - self._last_seen, now
        if gap > _FROZEN_SECONDS:
            log.warning("The server stood still, so timers restart", extra={"seconds": round(gap)})
            for listener in self._listeners:
                listener()
