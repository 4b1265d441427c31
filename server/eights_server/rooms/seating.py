"""Who is in a room, and where they sit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from eights_protocol.bot import Bot
from eights_protocol.errors import Refusal
from eights_protocol.fields import Level
from eights_server.bots.levels import NAMES
from eights_server.rooms.names import distinct_name

if TYPE_CHECKING:
    from eights_server.rooms.room import Room


class Link(Protocol):
    """The way to a guest. A room never uses it: it fills an outbox, sent after the commit."""

    def send(self, frame: bytes) -> None: ...

    def write(self, data: bytes) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(slots=True, eq=False)
class Guest:
    """One connected person. `key` is the hash of their token, and is what holds a seat."""

    link: Link
    name: str
    key: str
    room: Room | None = None
    seat: int | None = None
    # For spectators:
    queued: bool = False  # for a bot's seat at the next deal
    muted: bool = False  # came to a locked table
    entropy: str | None = None
    gone: bool = False  # the connection has closed


@dataclass(slots=True, eq=False)
class Seat:
    level: Level
    name: str = ""
    key: str | None = None
    covered: bool = False  # a bot plays until the owner is back
    entropy: str | None = None  # for the next deal
    missed_restore: bool = False  # the owner is yet to hear that the room came from a backup
    # The rest is not saved.
    guest: Guest | None = None
    away_since: float = 0.0  # when the owner dropped, or was last covered while connected
    timeouts: int = 0  # in a row
    ready: bool = False
    bot: Bot | None = None

    @property
    def kind(self) -> Literal["human", "bot", "empty"]:
        return "human" if self.key else "bot" if self.name else "empty"

    @property
    def status(self) -> Literal["here", "away", "covered"]:
        return "covered" if self.covered else "away" if self.key and not self.guest else "here"

    @property
    def present(self) -> bool:
        """Whether a connected human is playing this seat."""
        return self.guest is not None and not self.covered


@dataclass(slots=True)
class Seating:
    seats: list[Seat]
    owner: int = 0
    spectators: list[Guest] = field(default_factory=list)

    @property
    def host(self) -> int:
        """The owner, or while they are not present, the next human who is."""
        return next((at for at in self._from_owner() if self.seats[at].present), self.owner)

    def guests(self) -> list[Guest]:
        return [seat.guest for seat in self.seats if seat.guest] + self.spectators

    def of_kind(self, kind: str) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == kind]

    def held_by(self, key: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.key == key), None)

    def sit(self, guest: Guest, at: int) -> None:
        """Give an empty or a bot's seat to a newcomer or a spectator."""
        if guest in self.spectators:
            self.spectators.remove(guest)
        level = self.seats[at].level
        self.seats[at] = Seat(level)  # so that the bot's name is free
        guest.name = distinct_name(guest.name, self._names())
        self.seats[at] = Seat(level, guest.name, guest.key, entropy=guest.entropy, guest=guest)
        guest.seat, guest.queued, guest.muted, guest.entropy = at, False, False, None

    def add_spectator(self, guest: Guest) -> None:
        guest.name = distinct_name(guest.name, self._names())
        guest.seat = None
        self.spectators.append(guest)

    def vacate(self, at: int) -> None:
        self.seats[at] = Seat(self.seats[at].level)
        if at == self.owner:
            humans = (other for other in self._from_owner() if self.seats[other].key)
            self.owner = self.host if self.seats[self.host].present else next(humans, at)

    def fill_with_bots(self) -> None:
        for at in self.of_kind("empty"):
            taken = self._names()
            free = (name for name in NAMES if distinct_name(name, taken) == name)
            self.seats[at].name = next(free, None) or distinct_name(NAMES[0], taken)

    def seat_the_queue(self, kind: str) -> bool:
        """Give seats of this kind to the spectators who wait for one. Returns whether any sat."""
        queue = [guest for guest in self.spectators if guest.queued]
        pairs = list(zip(queue, self.of_kind(kind), strict=False))
        for guest, at in pairs:
            self.sit(guest, at)
        return bool(pairs)

    def resize(self, count: int) -> None:
        """Add or drop empty seats. People move up if theirs is past the new end."""
        humans = len(self.of_kind("human"))
        if count < humans:
            raise Refusal("room_full", f"{humans} people are seated: remove someone first.")
        owner = self.seats[self.owner]
        while len(self.seats) > count:
            del self.seats[self.of_kind("empty")[-1]]
        self.seats += [Seat(self.seats[-1].level) for _ in range(count - len(self.seats))]
        self.owner = self.seats.index(owner)
        for at, seat in enumerate(self.seats):
            if seat.guest:
                seat.guest.seat = at

    def _names(self) -> list[str]:
        return [seat.name for seat in self.seats] + [guest.name for guest in self.spectators]

    def _from_owner(self) -> Iterator[int]:
        count = len(self.seats)
        return ((self.owner + step) % count for step in range(count))
