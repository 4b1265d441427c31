"""A connected person, as a room knows them."""

from dataclasses import dataclass
from typing import Protocol


class Channel(Protocol):
    """The way to a member's client. A room never uses it: its outbox is sent after the commit."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(slots=True, eq=False)
class Member:
    """One person, from their `hello` until their connection closes. Their token holds a seat."""

    channel: Channel
    name: str
    token_hash: str
    room_code: str | None = None  # of the room that they are in
    seat: int | None = None  # None for a spectator
    gone: bool = False  # the connection has closed
    # For spectators:
    queued: bool = False  # for a bot's seat at the next deal
    muted: bool = False  # came to a locked table
    entropy: str | None = None
