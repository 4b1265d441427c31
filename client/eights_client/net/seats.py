"""Saved seats: what it takes to sit down again, and the list behind "Continue"."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal, TypeAlias

from filelock import FileLock
from pydantic import Field, ValidationError

from eights_client.folders import data_dir, make_private, write_private
from eights_client.net.local import games_dir, is_served
from eights_protocol.fields import Hex32, Id, Model, Text

Kind: TypeAlias = Literal["solo", "hosted", "joined"]

# Other people's servers have long dropped a room by then. Our own games are kept until they end.
JOINED_SECONDS: Final = 30 * 24 * 3600
_STARTING_SECONDS: Final = 60


class SavedSeat(Model):
    """`id` also names the data folder of a solo or hosted game. `salt` yields our entropy."""

    version: Literal[1] = 1
    id: Id
    kind: Kind
    identity: str
    url: str
    nodes: list[str] = []
    code: Id
    name: Text
    token: str = Field(repr=False)
    salt: Hex32 = Field(repr=False)
    password: str | None = Field(default=None, repr=False)
    advertise: str | None = None
    ssh_port: int | None = None
    in_lobby: bool = False
    summary: Text
    saved_at: float


class Seats:
    """Seats kept in memory, for bots. One that is taken is hidden from others."""

    def __init__(self) -> None:
        self._saved: dict[str, SavedSeat] = {}
        self._taken: set[str] = set()

    def free(self) -> list[SavedSeat]:
        """The seats that no client is using, newest first."""
        seats = [seat for seat in self._all() if not self._in_use(seat.id)]
        return sorted(seats, key=lambda seat: -seat.saved_at)

    def take(self, seat_id: str) -> bool:
        if seat_id in self._taken:
            return False
        self._taken.add(seat_id)
        return True

    def release(self, seat_id: str) -> None:
        self._taken.discard(seat_id)

    def save(self, seat: SavedSeat) -> None:
        self._saved[seat.id] = seat

    def delete(self, seat_id: str) -> None:
        self._saved.pop(seat_id, None)

    def _all(self) -> list[SavedSeat]:
        return list(self._saved.values())

    def _in_use(self, seat_id: str) -> bool:
        return seat_id in self._taken


class SeatFiles(Seats):
    """One private file for each seat, under a lock that the system drops if its client dies."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder or data_dir() / "seats"
        self._locks: dict[str, FileLock] = {}

    def take(self, seat_id: str) -> bool:
        # Another client that is only listing the seats holds each lock for an instant.
        return self._lock(seat_id, timeout=0.1)

    def release(self, seat_id: str) -> None:
        if lock := self._locks.pop(seat_id, None):
            lock.release()
            if not self._path(seat_id).exists():
                with suppress(OSError):
                    Path(lock.lock_file).unlink()

    def save(self, seat: SavedSeat) -> None:
        write_private(self._path(seat.id), seat.model_dump_json().encode())

    def delete(self, seat_id: str) -> None:
        with suppress(OSError):  # at worst it is listed once more, and found to be gone
            self._path(seat_id).unlink()

    def sweep(self, now: float | None = None) -> None:
        """Delete stale seats, and the folders of games that have neither a seat nor a server."""
        now = now or time.time()
        with suppress(OSError):
            for seat in self._all():
                if seat.kind == "joined" and seat.saved_at < now - JOINED_SECONDS:
                    self.delete(seat.id)
            for folder in games_dir().iterdir():
                if folder.stat().st_mtime < now - _STARTING_SECONDS:
                    self.clear_game(folder.name)

    def clear_game(self, game_id: str) -> None:
        """Delete a game's folder, unless its seat is still saved or its server still runs."""
        folder = games_dir() / game_id
        if not self._path(game_id).exists() and not is_served(folder):
            shutil.rmtree(folder, ignore_errors=True)

    def _all(self) -> list[SavedSeat]:
        seats = []
        for path in self._folder.glob("*.json"):
            # A file that is damaged, or from a newer version, is left alone with its game.
            with suppress(OSError, ValidationError):
                seats.append(SavedSeat.model_validate_json(path.read_bytes()))
        return seats

    def _in_use(self, seat_id: str) -> bool:
        if not self._lock(seat_id, timeout=0):
            return True
        self.release(seat_id)
        return False

    def _lock(self, seat_id: str, timeout: float) -> bool:
        if seat_id in self._locks:
            return False
        lock = FileLock(self._folder / f"{seat_id}.lock", mode=0o600, thread_local=False)
        try:
            make_private(self._folder)
            lock.acquire(timeout, poll_interval=0.01)
        except OSError:  # a time-out is one
            return False
        self._locks[seat_id] = lock
        return True

    def _path(self, seat_id: str) -> Path:
        return self._folder / f"{seat_id}.json"
