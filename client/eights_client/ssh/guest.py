"""What a guest may do: enter the rooms of one server, and come back to their own seat."""

import secrets
import shutil
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from eights_client.failure import Failure
from eights_client.folders import data_dir
from eights_client.net.client import Client, ask_review
from eights_client.net.reservation import Reservation
from eights_client.net.route import Route
from eights_client.net.session import Session
from eights_client.net.tables import FoundTable, follow_server
from eights_client.saved.deal_log import sweep_logs
from eights_client.saved.seats import SavedSeat, SeatFiles
from eights_protocol import codes
from eights_protocol.record import HandRecord
from eights_protocol.requests import Create
from eights_protocol.text import MAX_NAME, clean
from eights_protocol.updates import Review

SEAT_KEY_LENGTH: Final = 10
KEPT_SECONDS: Final = 7 * 24 * 3600


class Login(NamedTuple):
    """An SSH user name: `ada`, or `ada+KEY` for one who returns. Only the key holds a seat."""

    name: str
    seat_key: str


def read_login(user: str) -> Login:
    name, plus, seat_key = user[: 8 * MAX_NAME].rpartition("+")
    seat_key = codes.normalize_code(seat_key)
    if not plus or len(seat_key) != SEAT_KEY_LENGTH:
        name, seat_key = user[: 8 * MAX_NAME], ""
    return Login(clean(name)[:MAX_NAME].strip() or "Guest", seat_key)


def new_seat_key() -> str:
    return "".join(secrets.choice(codes.ALPHABET) for _ in range(SEAT_KEY_LENGTH))


def has_seat(seat_key: str) -> bool:
    return any(_folder_of(seat_key).glob("*.json"))


def sweep_guests(now: float | None = None) -> None:
    """Forget the guests who have not come back."""
    sweep_logs(_deals_dir(), now or time.time())
    with suppress(OSError):
        for folder in _guests_dir().iterdir():
            if folder.stat().st_mtime < (now or time.time()) - KEPT_SECONDS:
                shutil.rmtree(folder)


def _guests_dir() -> Path:
    return data_dir() / "ssh" / "guests"


def _deals_dir() -> Path:
    return data_dir() / "ssh" / "deals"


def _folder_of(seat_key: str) -> Path:
    return _guests_dir() / sha256(seat_key.encode()).hexdigest()


class GuestClient(Client):
    """Owns one guest's seats. It connects only by `new_route`, so no guest picks an address."""

    guest = True

    def __init__(self, login: Login, new_route: Callable[[], Route], *, can_create: bool) -> None:
        self._folder = _folder_of(login.seat_key)
        super().__init__(SeatFiles(self._folder, _deals_dir()))
        self._new_route = new_route
        self.can_create = can_create
        self.note = f"To get your seat back, ssh in as {login.name}+{login.seat_key}"

    async def __aexit__(self, *_: object) -> None:
        await super().__aexit__()
        with suppress(OSError):
            self._folder.rmdir()  # if it is empty

    async def play(self, name: str, table: Create) -> Session:
        return await self.host(name, table)

    async def host(self, name: str, table: Create, server: str | None = None) -> Session:
        return await self._open(Reservation(self._seats, self._new_route(), name), table)

    async def join(self, name: str, where: str | FoundTable, watch: bool = False) -> Session:
        # Of a pasted `ADDRESS/CODE`, only the code counts.
        code = where.listing.code if isinstance(where, FoundTable) else where.strip("/ ")
        code = codes.normalize_code(code.rpartition("/")[2])
        if not codes.is_code(code):
            message = f"Type the table's code: {codes.LENGTH} letters and digits, like KM7X4P."
            raise Failure("no_such_room", message)
        return await self._join(name, self._new_route(), code, watch=watch, typed=True)

    async def resume(self, saved: SavedSeat) -> Session:
        route = self._new_route()
        route.identity = saved.identity
        return await self._resume(Reservation(self._seats, route, saved.name), saved)

    def tables(self, server: str | None = None) -> AsyncIterator[list[FoundTable]]:
        return follow_server(self._new_route())

    async def review(self, record: HandRecord, seat: int, session: Session | None = None) -> Review:
        return await ask_review(self._new_route(), record, seat)
