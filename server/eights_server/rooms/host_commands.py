"""What only the host may do."""

from eights_protocol.errors import Refusal
from eights_protocol.requests import Configure
from eights_server.rooms import membership
from eights_server.rooms.names import looks_the_same
from eights_server.rooms.room import Room


def configure(room: Room, request: Configure, now: float) -> None:
    seating = room.seating
    if room.match and (request.seats or request.rules or request.levels):
        raise Refusal("wrong_phase", "Seats, rules and bots are fixed once the match has started.")
    count = request.seats or len(seating.seats)
    if request.levels is not None and len(request.levels) != count:
        raise Refusal("bad_message", f"Give one level for each of the {count} seats.")
    seating.resize(count)
    for seat, level in zip(seating.seats, request.levels or (), strict=False):
        seat.level = level
    room.set_options(room.options.with_choices(request), now)


def start(room: Room, now: float) -> None:
    if room.phase == "playing":
        raise Refusal("wrong_phase", "The match has already started.")
    room.deal(now)


def reopen(room: Room, now: float) -> None:
    if room.phase != "over":
        raise Refusal("wrong_phase", "The lobby can be reopened only after a match.")
    seating = room.seating
    room.put_match_away()
    for at in seating.of_kind("bot"):
        seating.vacate(at)
    for seat in seating.seats:
        seat.ready = seat.covered = False
    room.changed(now)


def remove(room: Room, name: str, now: float) -> None:
    seating = room.seating
    reason = Refusal("removed", "The host removed you from the table.")
    for spectator in seating.spectators:
        if looks_the_same(spectator.name, name):
            membership.release_spectator(room, spectator, reason, now)
            return
    humans = seating.of_kind("human")
    at = next((at for at in humans if looks_the_same(seating.seats[at].name, name)), None)
    if at is None or at == seating.host:
        raise Refusal("no_such_player", "Nobody else at this table has that name.")
    if at == seating.owner and now < seating.seats[at].away_since + room.policy.grace:
        raise Refusal("not_host", "You are standing in for the host, who may be back any moment.")
    membership.release_seat(room, at, reason, now)
