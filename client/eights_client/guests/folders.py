"""The files that a gateway keeps for its guests: a private folder for each guest's key."""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

from eights_client.folders import data_dir
from eights_client.saved.deal_log import sweep_logs

KEPT_SECONDS: Final = 7 * 24 * 3600


class GuestFolders:
    """Owns one kind of gateway's part of the data folder. It holds no key, only their hashes."""

    def __init__(self, kind: str) -> None:
        self.deals = data_dir() / kind / "deals"
        self._guests = data_dir() / kind / "guests"

    def of(self, key: str) -> Path:
        return self._guests / sha256(key.encode()).hexdigest()

    def has_seat(self, key: str) -> bool:
        return any(self.of(key).glob("*.json"))

    def sweep(self, now: float) -> None:
        """Forget the guests who have not come back."""
        sweep_logs(self.deals, now)
        with suppress(OSError):
            for folder in self._guests.iterdir():
                if folder.stat().st_mtime < now - KEPT_SECONDS:
                    shutil.rmtree(folder)
