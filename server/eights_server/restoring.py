"""The operator's orders for a server that is stopped: going back to a backup."""

import asyncio
import sys
from pathlib import Path
from typing import Final

from eights_server.settings import ServerSettings
from eights_server.store import folder
from eights_server.store.base import FolderInUse, StoreError
from eights_server.store.optional import redis_store

# Each order's argument and purpose.
ORDERS: Final = {
    "restore": ("FILE", "With the server stopped: go back to a backup (- is standard input)."),
    "mark-restored": (None, "With all nodes stopped: say that Redis has gone back to a backup."),
}


def restore(settings: ServerSettings, file: str) -> str:
    """Returns what to tell the operator, or raises StoreError."""
    if settings.redis:
        raise StoreError("The games are in Redis: restore that, and then give `mark-restored`.")
    data_dir = settings.data_dir
    try:
        if file == "-":
            replaced = folder.restore(data_dir, sys.stdin.buffer)
        else:
            path = Path(file).expanduser()
            with path.open("rb") as backup:
                replaced = folder.restore(data_dir, backup, log=Path(f"{path}-wal"))
    except FolderInUse:
        raise StoreError(f"A server is running from {data_dir}: stop it first.") from None
    except OSError as error:
        raise StoreError(f"Cannot read {file}: {error.strerror}.") from None
    kept = f" What was there before is in {replaced}." if replaced else ""
    return f"Restored into {data_dir}.{kept} Start the server."


def mark_restored(settings: ServerSettings) -> str:
    """Returns what to tell the operator, or raises StoreError."""
    if not settings.redis:
        raise StoreError("This order is for a cluster: give its --redis URL.")
    rooms = asyncio.run(redis_store(settings.redis.get_secret_value()).mark_restored())
    return f"Rooms marked as restored: {rooms}. Start the nodes."
