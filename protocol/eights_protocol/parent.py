"""How a server or gateway that `eights` started learns that its parent has gone."""

import asyncio
import os
import threading
from contextlib import suppress


async def input_closed() -> None:
    """Wait for the end of standard input, a pipe that the system closes however the parent ends."""
    loop, closed = asyncio.get_running_loop(), asyncio.Event()

    def read_to_end() -> None:  # on a thread, because not every system lets a loop read a pipe
        while os.read(0, 4096):
            pass
        with suppress(RuntimeError):  # the loop has stopped already
            loop.call_soon_threadsafe(closed.set)

    threading.Thread(target=read_to_end, daemon=True).start()
    await closed.wait()
