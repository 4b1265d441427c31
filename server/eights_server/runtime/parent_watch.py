"""A server that `eights` started lives as long as it is wanted, and no longer."""

import asyncio
import os
import threading
from contextlib import suppress
from time import monotonic
from typing import Final

from eights_server.runtime.registry import Registry
from eights_server.settings import Settings

_LOOK_SECONDS: Final = 0.25


async def follow_parent(settings: Settings, registry: Registry, stop: asyncio.Event) -> None:
    await _input_closed()
    if settings.tether == "host":
        await asyncio.sleep(_LOOK_SECONDS)  # for the parent's own connection to close
        leave_at = 0.0
        while registry.rooms or monotonic() < leave_at:
            if registry.rooms:  # whoever drops out now gets the usual time to come back
                leave_at = monotonic() + settings.grace
            await asyncio.sleep(_LOOK_SECONDS)
    stop.set()


async def _input_closed() -> None:
    """The system closes the pipe however the parent ends. Only a thread reads it everywhere."""
    loop, closed = asyncio.get_running_loop(), asyncio.Event()

    def read_to_end() -> None:
        while os.read(0, 4096):
            pass
        with suppress(RuntimeError):  # the server has stopped already
            loop.call_soon_threadsafe(closed.set)

    threading.Thread(target=read_to_end, daemon=True).start()
    await closed.wait()
