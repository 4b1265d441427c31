"""Coming and going. Dropping, resuming and leaving are three different things."""

from dataclasses import replace
from typing import Final

from eights_protocol.errors import Refusal
from eights_protocol.requests import Create, TableOptions
from eights_protocol.rules import Rules
from eights_protocol.updates import Notice
from eights_server.rooms.options import Options, Policy
from eights_server.rooms.room import Room
from eights_server.rooms.seating import Guest, Seat, Seating

_RESTORED: Final = (
    "The server went back to a backup, so later play is lost. "
    "Any hand that was in play has been dealt again."
)


def new_room(code: str, request: Create, pace: float, policy: Policy) -> Room:
    options = chosen_options(Options(Rules(), pace), request)
    seats = [Seat(request.level or "medium") for _ in range(request.seats)]
    return Room(code, policy, options, Seating(seats), policy.new_secret())


def chosen_options(options: Options, request: TableOptions) -> Options:
    asked = {name: getattr(request, name) for name in TableOptions.model_fields}
    return replace(options, **{name: value for name, value in asked.items() if value is not None})


def check_saving(room: Room) -> None:
    if room.stalled:
        raise Refusal("not_saved", "The table is paused until the server can save again.")


def carry_on(room: Room, now: float) -> None:
    """Saving works again. The state is sent afresh, for whoever had an answer to it refused."""
    room.stalled = False
    _refresh(room, room.seating.guests(), now)


def join(room: Room, guest: Guest, now: float) -> None:
    """Seat a newcomer or a spectator, or once play has begun, queue them for a bot's seat."""
    seating = room.seating
    check_saving(room)
    if room.options.locked and seating.of_kind("human"):
        raise Refusal("room_locked", "The host has locked this table, but you can watch.")
    free = seating.of_kind("bot" if room.match else "empty")
    ahead = sum(other.queued for other in seating.spectators if other is not guest)
    if len(free) <= ahead:
        raise Refusal("room_full", f"All {len(seating.seats)} seats are taken, but you can watch.")
    if not room.match:
        seating.sit(guest, free[0])
        guest.room = room
        room.unsaved.snapshot = True
        room.changed(now)
    elif guest.room is room:
        guest.queued = True
        room.changed(now)
    else:
        watch(room, guest, now, queued=True)


def watch(room: Room, guest: Guest, now: float, *, queued: bool = False) -> None:
    # Those who wait for a seat are limited by the seats, so watchers cannot keep them out.
    watching = sum(not other.queued for other in room.seating.spectators)
    if not queued and watching >= room.policy.max_spectators:
        raise Refusal("room_full", "This table has all the spectators that it can hold.")
    room.seating.add_spectator(guest)
    guest.queued, guest.muted = queued, room.options.locked
    _come_in(room, guest, now)


def resume(room: Room, guest: Guest, at: int, now: float) -> None:
    """Put a seat's owner back in it. The newest connection wins."""
    seat = room.seating.seats[at]
    if seat.guest:
        reason = Refusal("replaced", "Your seat was taken over from another terminal.")
        room.dismiss(seat.guest, reason)
    seat.guest, guest.seat, guest.name = guest, at, seat.name
    _end_cover(room, at)
    _come_in(room, guest, now)
    if seat.missed_restore:
        seat.missed_restore = False
        room.unsaved.snapshot = True
        room.tell(guest, Notice(code="restored", message=_RESTORED))


def readmit(room: Room, guest: Guest, was_watching: bool, now: float) -> None:
    """Put someone back where they were, in a room that has gone back to its last save."""
    if (at := room.seating.held_by(guest.key)) is not None:
        resume(room, guest, at, now)
    elif was_watching:
        watch(room, guest, now, queued=guest.queued)


def come_back(room: Room, at: int, now: float) -> None:
    """A connected player shows that they are paying attention."""
    room.seating.seats[at].timeouts = 0
    if _end_cover(room, at):
        room.changed(now)


def drop(room: Room, guest: Guest, now: float) -> None:
    """The connection closed. A seat waits for its owner."""
    if guest.seat is None:
        room.seating.spectators.remove(guest)
    else:
        seat = room.seating.seats[guest.seat]
        seat.guest, seat.away_since = None, now
    guest.room = guest.seat = None
    room.changed(now)


def release_seat(room: Room, at: int, reason: Refusal | None, now: float) -> None:
    """Take a seat from its owner for good. During a match a bot plays on in it."""
    seating = room.seating
    if guest := seating.seats[at].guest:
        room.dismiss(guest, reason)
    seating.vacate(at)
    room.unsaved.snapshot = True
    if not seating.of_kind("human"):
        close(room, "Everyone has left this table.", now)
        return
    if room.match:
        seating.fill_with_bots()
    room.changed(now)


def release_spectator(room: Room, guest: Guest, reason: Refusal | None, now: float) -> None:
    room.seating.spectators.remove(guest)
    room.dismiss(guest, reason)
    room.changed(now)


def close(room: Room, why: str, now: float) -> None:
    seating = room.seating
    for guest in seating.guests():
        room.dismiss(guest, Refusal("room_closed", why))
    seating.spectators.clear()
    for seat in seating.seats:
        seat.guest = None
    room.closed = True
    room.changed(now)


def _come_in(room: Room, guest: Guest, now: float) -> None:
    guest.room = room
    _refresh(room, [guest], now)


def _refresh(room: Room, guests: list[Guest], now: float) -> None:
    seq = room.seq
    room.changed(now)
    if room.seq == seq:  # or else the change completed the `ready`s, and they have the new deal
        room.catch_up(guests, now)


def _end_cover(room: Room, at: int) -> bool:
    seat = room.seating.seats[at]
    if automatic := room.automatic and room.turn == at:
        room.automatic = False
    if covered := seat.covered:
        seat.covered, seat.timeouts = False, 0
        room.unsaved.snapshot = True
    return automatic or covered
