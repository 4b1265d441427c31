"""An SSH user name, which gives a guest's name and the key to their seat."""

import secrets
from typing import Final, NamedTuple

from eights_protocol import codes
from eights_protocol.text import MAX_NAME, clean

SEAT_KEY_LENGTH: Final = 10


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
