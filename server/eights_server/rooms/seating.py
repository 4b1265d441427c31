"""Who is in a room, and where they sit."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from eights_protocol.errors import Refusal
from eights_protocol.fields import Level
from eights_server.bots.levels import NAMES
from eights_server.rooms.member import Member
from eights_server.rooms.names import distinct_name

SeatKind: TypeAlias = Literal["human", "bot", "empty"]


@dataclass(slots=True, eq=False)
class Seat:
    """One place at the table. A person holds it by their token, whether connected or not."""

    level: Level  # of the bot that sits here, or would
    name: str = ""
    token_hash: str | None = None
    covered: bool = False  # a bot plays until the holder is back
    entropy: str | None = None  # for the next deal
    missed_restore: bool = False  # the holder is yet to hear that the room came from a backup
    # The rest is not saved.
    member: Member | None = None  # the holder, while connected
    away_since: float = 0.0  # when the holder dropped, or was last covered while connected
    timeouts: int = 0  # in a row
    timed_out: bool = False  # in this turn, which a bot is finishing
    ready: bool = False  # for the next deal

    @property
    def kind(self) -> SeatKind:
        return "human" if self.token_hash else "bot" if self.name else "empty"

    @property
    def status(self) -> Literal["here", "away", "covered"]:
        if self.covered:
            return "covered"
        return "away" if self.token_hash and not self.member else "here"

    @property
    def present(self) -> bool:
        """Whether a connected human is playing this seat."""
        return self.member is not None and not self.covered

    def end_cover(self) -> bool:
        """Stop any bot from playing for the holder. Returns whether one was."""
        was_played_for = self.covered or self.timed_out
        if self.covered:
            self.timeouts = 0
        self.covered = self.timed_out = False
        return was_played_for


@dataclass(slots=True)
class Seating:
    """Owns a room's seats and spectators, and keeps their names distinct."""

    seats: list[Seat]
    owner: int = 0  # the seat of the host, even while someone stands in for them
    spectators: list[Member] = field(default_factory=list)

    @property
    def host(self) -> int:
        """The owner, or while they are not present, the next human who is."""
        return next((at for at in self._from_owner() if self.seats[at].present), self.owner)

    def members(self) -> list[Member]:
        return [seat.member for seat in self.seats if seat.member] + self.spectators

    def of_kind(self, kind: SeatKind) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == kind]

    def held_by(self, token_hash: str) -> int | None:
        held = (at for at, seat in enumerate(self.seats) if seat.token_hash == token_hash)
        return next(held, None)

    def sit(self, member: Member, at: int) -> None:
        """Give an empty or a bot's seat to a newcomer or a spectator."""
        if member in self.spectators:
            self.spectators.remove(member)
        seat = self.seats[at] = Seat(self.seats[at].level)  # first, so that a bot's name is free
        seat.name = distinct_name(member.name, self._names())
        seat.token_hash, seat.entropy = member.token_hash, member.entropy
        member.queued, member.muted, member.entropy = False, False, None
        self.connect(member, at)

    def connect(self, member: Member, at: int) -> None:
        """Put the holder of a seat in it."""
        seat = self.seats[at]
        seat.member, member.seat, member.name = member, at, seat.name

    def add_spectator(self, member: Member) -> None:
        member.name = distinct_name(member.name, self._names())
        member.seat = None
        self.spectators.append(member)

    def disconnect(self, member: Member, now: float) -> None:
        """Take someone out of the room. Any seat stays theirs."""
        if member.seat is None:
            self.spectators.remove(member)
        else:
            seat = self.seats[member.seat]
            seat.member, seat.away_since = None, now
        member.room_code = member.seat = None

    def vacate(self, at: int) -> None:
        self.seats[at] = Seat(self.seats[at].level)
        if at == self.owner:
            humans = (other for other in self._from_owner() if self.seats[other].token_hash)
            self.owner = self.host if self.seats[self.host].present else next(humans, at)

    def fill_with_bots(self) -> None:
        for at in self.of_kind("empty"):
            taken = self._names()
            free = (name for name in NAMES if distinct_name(name, taken) == name)
            self.seats[at].name = next(free, None) or distinct_name(NAMES[0], taken)

    def seat_the_queue(self, kind: SeatKind) -> bool:
        """Give seats of this kind to the spectators who wait for one. Returns whether any sat."""
        queue = [member for member in self.spectators if member.queued]
        pairs = list(zip(queue, self.of_kind(kind), strict=False))
        for member, at in pairs:
            self.sit(member, at)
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
            if seat.member:
                seat.member.seat = at

    def restart_grace(self, now: float) -> None:
        """Count everyone's absence from now."""
        for seat in self.seats:
            seat.away_since = now

    def _names(self) -> list[str]:
        return [seat.name for seat in self.seats] + [member.name for member in self.spectators]

    def _from_owner(self) -> Iterator[int]:
        count = len(self.seats)
        return ((self.owner + step) % count for step in range(count))
