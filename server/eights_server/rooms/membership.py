"""Entering and leaving a room. Dropping, resuming and leaving are three different things."""

from typing import Final

from eights_protocol.errors import Refusal
from eights_protocol.requests import Create
from eights_protocol.rules import Rules
from eights_protocol.updates import Error, Notice
from eights_server.rooms.member import Member
from eights_server.rooms.options import Options, Policy
from eights_server.rooms.room import Room
from eights_server.rooms.seating import Seat, Seating

_RESTORED: Final = (
    "The server went back to a backup, so later play is lost. "
    "Any hand that was in play has been dealt again."
)


def new_room(code: str, request: Create, pace: float, policy: Policy) -> Room:
    options = Options(Rules(), pace).with_choices(request)
    seats = [Seat(request.level or "medium") for _ in range(request.seats)]
    return Room(code, policy, options, Seating(seats), policy.new_secret())


def check_saving(room: Room) -> None:
    if room.stalled:
        raise Refusal("not_saved", "The table is paused until the server can save again.")


def end_stall(room: Room, now: float) -> None:
    """Saving works again. The state is sent afresh, for whoever had an answer to it refused."""
    room.set_stalled(stalled=False)
    _enter(room, room.seating.members(), now)


def join(room: Room, member: Member, now: float) -> None:
    """Seat a newcomer or a spectator, or once play has begun, queue them for a bot's seat."""
    seating = room.seating
    check_saving(room)
    if room.options.locked and seating.of_kind("human"):
        raise Refusal("room_locked", "The host has locked this table, but you can watch.")
    free = seating.of_kind("bot" if room.match else "empty")
    ahead = sum(other.queued for other in seating.spectators if other is not member)
    if len(free) <= ahead:
        raise Refusal("room_full", f"All {len(seating.seats)} seats are taken, but you can watch.")
    if not room.match:
        seating.sit(member, free[0])
        _enter(room, [member], now)
    elif member in seating.spectators:
        member.queued = True
        room.changed(now)
    else:
        watch(room, member, now, queued=True)


def watch(room: Room, member: Member, now: float, *, queued: bool = False) -> None:
    # Those who wait for a seat are limited by the seats, so watchers cannot keep them out.
    watching = sum(not other.queued for other in room.seating.spectators)
    if not queued and watching >= room.policy.max_spectators:
        raise Refusal("room_full", "This table has all the spectators that it can hold.")
    room.seating.add_spectator(member)
    member.queued, member.muted = queued, room.options.locked
    _enter(room, [member], now)


def resume(room: Room, member: Member, at: int, now: float) -> None:
    """Put a seat's holder back in it. The newest connection wins."""
    seat = room.seating.seats[at]
    if seat.member:
        reason = Refusal("replaced", "Your seat was taken over from another terminal.")
        _dismiss(room, seat.member, reason, now)
    room.seating.connect(member, at)
    seat.end_cover()
    _enter(room, [member], now)
    if seat.missed_restore:
        seat.missed_restore = False
        room.outbox.tell(member, Notice(code="restored", message=_RESTORED))


def readmit(room: Room, member: Member, was_watching: bool, now: float) -> None:
    """Put someone back where they were, in a room that has gone back to its last save."""
    if (at := room.seating.held_by(member.token_hash)) is not None:
        resume(room, member, at, now)
    elif was_watching:
        watch(room, member, now, queued=member.queued)


def come_back(room: Room, at: int, now: float) -> None:
    """A connected player shows that they are paying attention."""
    seat = room.seating.seats[at]
    seat.timeouts = 0
    if seat.end_cover():
        room.changed(now)


def drop(room: Room, member: Member, now: float) -> None:
    """The connection closed. A seat waits for its holder."""
    room.seating.disconnect(member, now)
    room.changed(now)


def release_seat(room: Room, at: int, reason: Refusal | None, now: float) -> None:
    """Take a seat from its holder for good. During a match a bot plays on in it."""
    seating = room.seating
    if member := seating.seats[at].member:
        _dismiss(room, member, reason, now)
    seating.vacate(at)
    if not seating.of_kind("human"):
        close(room, "Everyone has left this table.", now)
        return
    if room.match:
        seating.fill_with_bots()
    room.changed(now)


def release_spectator(room: Room, member: Member, reason: Refusal | None, now: float) -> None:
    _dismiss(room, member, reason, now)
    room.changed(now)


def close(room: Room, why: str, now: float) -> None:
    for member in room.seating.members():
        _dismiss(room, member, Refusal("room_closed", why), now)
    room.close(now)


def _enter(room: Room, members: list[Member], now: float) -> None:
    """Announce people who have just been placed in the seating, and show them the hand so far."""
    for member in members:
        member.room_code = room.code
    seq = room.seq
    room.changed(now)
    if room.match and room.seq == seq:  # or else that brought a new deal, which they have seen
        room.outbox.show(room, members, room.match.events, now)


def _dismiss(room: Room, member: Member, reason: Refusal | None, now: float) -> None:
    """Take someone out of the room, and close their connection for good."""
    if reason:
        room.outbox.tell(member, Error.of(reason))
    room.outbox.send(member, None)
    room.seating.disconnect(member, now)
