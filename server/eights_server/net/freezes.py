"""Notices that the server itself stood still: stopped, starved, or on a computer that slept."""

import asyncio
import logging
from collections.abc import Callable
from time import time
from typing import Final

log = logging.getLogger(__name__)

_BEAT_SECONDS: Final = 1.0
_FROZEN_SECONDS: Final = 4.0  # after about this long, clients give up on a silent connection


class FreezeDetector:
    """Keeps a heartbeat, and calls `on_thaw` when it finds that beats were missed.

    It reads the wall clock, since the monotonic one stands still while a computer sleeps.
    """

    def __init__(self, on_thaw: Callable[[], None]) -> None:
        self._on_thaw = on_thaw
        self._last_seen = 0.0
        self._heartbeat: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if not self._heartbeat:
            self._last_seen = time()
            self._beat()

    def stop(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()

    def check(self) -> None:
        """Call before acting on a timer, which may be the first thing to run after a freeze."""
        now = time()
        gap, self._last_seen = now - self._last_seen, now
        if gap > _FROZEN_SECONDS:
            log.warning("The server stood still, so timers restart", extra={"seconds": round(gap)})
            self._on_thaw()

    def _beat(self) -> None:
        self._heartbeat = asyncio.get_running_loop().call_later(_BEAT_SECONDS, self._beat)
        self.check()
