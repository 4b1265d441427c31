"""Waking rooms when their clocks say so."""

import asyncio
from collections.abc import Callable

from eights_server.rooms.clock import NEVER
from eights_server.rooms.room import Room


class Alarms:
    """Owns the event loop's timers, at most one for each room."""

    def __init__(self, wake: Callable[[Room], None]) -> None:
        self._wake = wake
        self._set: dict[Room, tuple[float, asyncio.TimerHandle]] = {}

    def __len__(self) -> int:
        return len(self._set)

    def update(self, room: Room, now: float) -> None:
        """An alarm that would ring too early is left alone: setting one per move costs more."""
        wake_at, alarm = room.clock.wake_at, self._set.get(room)
        if wake_at < (alarm[0] if alarm else NEVER):
            self.cancel(room)
            loop = asyncio.get_running_loop()
            self._set[room] = wake_at, loop.call_later(wake_at - now, self._ring, room)

    def cancel(self, room: Room) -> None:
        if alarm := self._set.pop(room, None):
            alarm[1].cancel()

    def _ring(self, room: Room) -> None:
        del self._set[room]
        self._wake(room)
