"""A room as others see it. Nothing here reads a card that is still hidden."""

import msgpack

from eights_protocol.record import record_version
from eights_protocol.shuffle import commitment_to
from eights_protocol.updates import Listing, NextDeal, RoomInfo, SeatInfo, Spectator
from eights_server.game.match import Match
from eights_server.rooms.frames import with_events
from eights_server.rooms.seating import Seat
from eights_server.rooms.state import RoomState


def room_info(room: RoomState, you: int | None = None) -> RoomInfo:
    options, seating = room.options, room.seating
    return RoomInfo(
        code=room.code,
        host=seating.host,
        phase=room.phase,
        rules=options.rules.for_seats(len(seating.seats)),
        seats=[_seat_info(seat) for seat in seating.seats],
        spectators=[
            Spectator(name=one.name, queued=one.queued, claims=seating.claimed_by(one))
            for one in seating.spectators
        ],
        match=room.match_id,
        pace=options.pace,
        turn_timer=options.turn_timer,
        hints=room.hints_allowed,
        listed=options.listed,
        locked=options.locked,
        paused=room.halt,
        paused_by=room.paused_by,
        pause_asked_by=list(room.pause_asked_by),
        owner=seating.owner,
        title=options.title,
        runs_on=options.runs_on,
        kept=options.kept,
        default_target=options.rules.target is None,
        removed=room.removals.names,
        practice=options.practice,
        you=you,
    )


def next_deal(room: RoomState, now: float) -> NextDeal:
    seats = room.seating.seats if room.match else []
    return NextDeal(
        commitment=commitment_to(room.secret),
        waiting=[at for at, seat in enumerate(seats) if seat.present and not seat.ready],
        seconds=room.clock.countdown(now),
    )


def listing(room: RoomState) -> Listing:
    seating = room.seating
    return Listing(
        code=room.code,
        host=seating.seats[seating.host].name,
        seats=len(seating.seats),
        humans=len(seating.of_kind("human")),
        rules=room.options.rules.for_seats(len(seating.seats)),
        phase=room.phase,
        locked=room.options.locked,
        title=room.options.title,
    )


def record(room: RoomState, match: Match) -> bytes:
    """The finished hand, as an encoded `HandRecord`."""
    players = [_player(seat) for seat in room.seating.seats]
    rules = match.hand.rules
    fields = {"version": record_version(rules), "rules": rules.model_dump(), "players": players}
    return with_events(fields, match.events)


def sheet(room: RoomState) -> bytes:
    """An encoded `Sheet`."""
    return msgpack.packb({"type": "sheet", "rows": [row._asdict() for row in room.scorebook.sheet]})


def tally(room: RoomState) -> bytes:
    """An encoded `Tally`. One follows every hand, so no model is built for it."""
    return msgpack.packb({"type": "tally", "rows": [*map(vars, room.scorebook.tally)]})


def _seat_info(seat: Seat) -> SeatInfo:
    flags = {name: getattr(seat, name) for name in ("status", "stepped_away", "hints", "untimed")}
    return SeatInfo.model_validate(_player(seat) | flags | {"connected": seat.member is not None})


def _player(seat: Seat) -> dict[str, str | None]:
    return {"name": seat.name, "kind": seat.kind, "level": None if seat.token_hash else seat.level}
