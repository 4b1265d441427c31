"""A request from someone in a room: check who may ask for it, and do it."""

from eights_protocol.errors import Refusal
from eights_protocol.requests import Entropy, MakeMove, Request
from eights_protocol.shuffle import commitment_to
from eights_protocol.updates import Hint, Said
from eights_server.game.view import state_for
from eights_server.rooms import door, host, views
from eights_server.rooms.room import Room
from eights_server.rooms.seating import Guest


def handle(room: Room, guest: Guest, request: Request, now: float) -> None:
    """Raises Refusal, having changed nothing."""
    if request.type != "say":
        door.check_saving(room)
    # On the tag and not the class, since isinstance() on a pydantic model is slow when it fails.
    match request.type:
        case "move":
            _move(room, _seat_of(guest), request, now)
        case "ready":
            _ready(room, _seat_of(guest), now)
        case "back":
            door.come_back(room, _seat_of(guest), now)
        case "entropy":
            _contribute(room, guest, request)
        case "ask_hint":
            room.tell(guest, _hint(room, _seat_of(guest), request.seq))
        case "say":
            _say(room, guest, request.text)
        case "leave" if guest.seat is None:
            door.release_spectator(room, guest, None, now)
        case "leave":
            door.release_seat(room, _seat_of(guest), None, now)
        case "join" if guest.seat is None and request.code == room.code:
            door.join(room, guest, now)
        case "configure" | "start" | "reopen" | "remove" if guest.seat != room.seating.host:
            name = room.seating.seats[room.seating.host].name
            raise Refusal("not_host", f"Only the host, {name}, can do that.")
        case "configure":
            host.configure(room, request, now)
        case "start":
            host.start(room, now)
        case "reopen":
            host.reopen(room, now)
        case "remove":
            host.remove(room, guest, request.name, now)
        case _:
            raise Refusal("already_in_room", "You are already at a table.")


def _seat_of(guest: Guest) -> int:
    if guest.seat is None:
        raise Refusal("not_seated", "You are watching: only players can do that.")
    return guest.seat


def _move(room: Room, at: int, request: MakeMove, now: float) -> None:
    room.move(at, request.seq, request.move, now)
    if room.seating.seats[at].timeouts:  # as it is for any connected seat that a bot is playing
        door.come_back(room, at, now)


def _ready(room: Room, at: int, now: float) -> None:
    if not room.match:
        raise Refusal("wrong_phase", "The match has not started yet.")
    if room.turn is not None:
        raise Refusal("wrong_phase", "The hand is not over yet.")
    seq, seat = room.seq, room.seating.seats[at]
    door.come_back(room, at, now)
    if room.seq == seq:
        room.ask_for_deal(seat, now)


def _contribute(room: Room, guest: Guest, request: Entropy) -> None:
    if request.commitment != commitment_to(room.secret):
        return  # it crossed with the deal, which shows that it was not used
    if guest.seat is None:
        guest.entropy = request.value
    else:
        room.seating.seats[guest.seat].entropy = request.value
        room.unsaved.snapshot = True


def _hint(room: Room, at: int, seq: int) -> Hint:
    from eights_server.bots import coach, hard  # NumPy loads only when it is needed

    if not room.hints_allowed:
        raise Refusal("hints_off", "Hints are off at this table. The host can turn them on.")
    if not room.match or room.turn != at:
        raise Refusal("not_your_turn", "Hints are for your own turn.")
    if seq != room.seq:
        raise Refusal("stale_move", "The table has moved on since you asked.")
    room.coach = room.coach or hard.Hard()
    state = state_for(room.match, at, seq)
    move, reason = coach.hint(views.room_info(room, at), state, room.coach)
    return Hint(seq=seq, move=move, reason=reason)


def _say(room: Room, guest: Guest, text: str) -> None:
    if guest.muted and room.options.locked:
        raise Refusal("room_locked", "The host has locked this table, so you can only watch.")
    room.tell_all(Said(seat=guest.seat, name=guest.name, text=text))
