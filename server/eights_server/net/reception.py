"""Requests that no room answers: saying hello, finding a room, and looking things up."""

from __future__ import annotations

import logging
import secrets
from collections.abc import Generator
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING, Final

import msgpack
from pydantic import SecretStr

from eights_protocol.codes import LENGTH, is_code
from eights_protocol.errors import Refusal
from eights_protocol.handshake import CLOSE_FOR_GOOD
from eights_protocol.requests import AskRecord, AskReview, Create, Hello, Join, Request, Watch
from eights_protocol.updates import Redirect, Review, Welcome
from eights_server.net.admission import matches
from eights_server.net.announce import lan_addresses
from eights_server.net.limits import Quota
from eights_server.rooms import door
from eights_server.rooms.room import Room
from eights_server.rooms.seating import Guest
from eights_server.store.base import Elsewhere

if TYPE_CHECKING:
    from eights_server.net.visit import Visit

log = logging.getLogger(__name__)

# A `record` message up to its last value, so that a stored record can be sent as it is.
_RECORD_START: Final = msgpack.packb({"type": "record", "record": None}).removesuffix(
    msgpack.packb(None)
)


async def receive(visit: Visit, request: Request) -> None:
    guest = visit.guest
    if guest is None:
        if not isinstance(request, Hello):
            raise Refusal("bad_message", "Say hello first.")
        await _hello(visit, request)
        return
    match request.type:
        case "hello":
            raise Refusal("bad_message", "You have already said hello.")
        case "create":
            await _create(visit, guest, request)
        case "join" | "watch":
            await _enter(visit, guest, request)
        case "ask_tables":
            visit.gateway.hall.board.follow(visit)
        case "ask_record" if guest.room:
            await _send_record(visit, guest, guest.room, request)
        case _:
            raise Refusal("not_in_room", "Create or join a room first.")


def review(visit: Visit, request: AskReview) -> None:
    """Begin a review, which goes on beside the visit's later requests."""
    if visit.is_reviewing:
        visit.refuse(Refusal("too_fast", "One review at a time, please."))
        return
    from eights_server.bots import coach  # NumPy loads only when it is needed

    visit.is_reviewing = True
    _continue_review(visit, coach.review(request), steps_taken=0)


def _continue_review(visit: Visit, steps: Generator[None, None, Review], steps_taken: int) -> None:
    """The more steps a review has had, the later it ranks, so a short one overtakes long ones."""
    if not visit.is_open:
        return
    try:
        next(steps)
    except StopIteration as finished:
        visit.tell(finished.value)
    except Exception as error:
        visit.report(error)
    else:
        rank = steps_taken + 1
        visit.account.defer(lambda: _continue_review(visit, steps, rank), rank)
        return
    visit.is_reviewing = False


async def _hello(visit: Visit, hello: Hello) -> None:
    gateway = visit.gateway
    key = _key_of(hello.token or "")
    code = await gateway.hall.store.find(key) if hello.token else None
    if not _knows(visit, gateway.settings.password, hello.password, seated=code is not None):
        sentence = "That password is wrong." if hello.password else "This server needs a password."
        visit.refuse(Refusal("wrong_password", sentence))
        visit.close(CLOSE_FOR_GOOD)
        return
    room = await gateway.hall.fetch(code) if code else None
    if isinstance(room, Elsewhere):
        visit.tell(Redirect(url=room.url))
    elif visit.wants_a_room:
        at = room.seating.held_by(key) if room else None
        if room and at is not None and room.seating.seats[at].guest and not visit.is_open:
            visit.abort()  # an attempt that was given up must not replace the one that succeeded
            return
        token = hello.token if hello.token and at is not None else secrets.token_urlsafe(24)
        guest = visit.guest = Guest(visit, hello.name, _key_of(token))
        visit.heard_from(monotonic())
        url, nodes = _invitation(visit), gateway.hall.nodes
        visit.tell(Welcome(token=token, resumed=at is not None, url=url, nodes=nodes))
        if room and at is not None:
            visit.act(room, door.resume, guest, at)


async def _create(visit: Visit, guest: Guest, request: Create) -> None:
    gateway = visit.gateway
    if not _knows(visit, gateway.settings.owner_key, request.key):
        raise Refusal("not_owner", "Only the person who started this server can open a table.")
    if not gateway.new_rooms.allows(visit.address, monotonic()):
        raise Refusal("too_fast", "Too many tables were opened from your address. Try later.")
    gateway.new_rooms.spend(visit.address, monotonic())
    room = await gateway.hall.open_room(request)
    if visit.wants_a_room:
        gateway.hall.board.unfollow(visit)
        visit.act(room, door.join, guest)
        log.info("Room opened", extra={"room": room.code, "address": visit.address})


async def _enter(visit: Visit, guest: Guest, request: Join | Watch) -> None:
    gateway = visit.gateway
    _check_guesses(visit, gateway.wrong_codes)
    room = await gateway.hall.fetch(request.code) if is_code(request.code) else None
    if room is None:
        gateway.wrong_codes.spend(visit.address, monotonic())
        if is_code(request.code):
            raise Refusal("no_such_room", f"There is no table with the code {request.code}.")
        raise Refusal("no_such_room", f"That is not a table's {LENGTH}-character code.")
    if isinstance(room, Elsewhere):
        visit.tell(Redirect(url=room.url))
    elif visit.wants_a_room:
        gateway.hall.board.unfollow(visit)
        visit.act(room, door.join if request.type == "join" else door.watch, guest)


async def _send_record(visit: Visit, guest: Guest, room: Room, request: AskRecord) -> None:
    match_id, number = request.match or room.match_id, request.number
    # A commit that was given up on may have stored a record of the hand that is still in play.
    finished = match_id and room.has_finished(match_id, number)
    stored = match_id and finished and await visit.gateway.hall.store.record(match_id, number)
    if not stored or guest.room is not room:
        raise Refusal("no_such_record", f"There is no finished hand {number} in that match.")
    frame = _RECORD_START + stored
    visit.act(room, lambda room, _: room.send(guest, frame))  # after any unsaved last move


def _knows(visit: Visit, secret: SecretStr | None, given: str | None, seated: bool = False) -> bool:
    """Someone with a seat is not locked out by the wrong guesses of others at their address."""
    if secret is None:
        return True
    quota = visit.gateway.wrong_secrets
    if not seated:
        _check_guesses(visit, quota)
    known = matches(secret, given)
    if given and not known:
        quota.spend(visit.address, monotonic())
    return known


def _check_guesses(visit: Visit, quota: Quota) -> None:
    if not quota.allows(visit.address, monotonic()):
        raise Refusal("too_fast", "Too many wrong tries came from your address. Wait a minute.")


def _key_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _invitation(visit: Visit) -> str | None:
    """Where others can find this server, if that is not simply where the visitor found it."""
    settings = visit.gateway.settings
    address = settings.advertise
    if not address and settings.listens_everywhere and visit.on_this_machine:
        address = next(iter(lan_addresses()), None)
    return settings.url_of(address, visit.gateway.port) if address else None
