"""Requests that no room answers: saying hello, finding a room, and looking things up."""

from __future__ import annotations

import asyncio
import logging
import secrets
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING

import msgpack
from pydantic import SecretStr

from eights_protocol.codes import LENGTH, is_code
from eights_protocol.errors import Refusal
from eights_protocol.handshake import CLOSE_FOR_GOOD
from eights_protocol.record import HandRecord
from eights_protocol.requests import AskReview, Create, Hello, Join, Request, Watch
from eights_protocol.updates import Record, Redirect, Welcome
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
            await _send_record(visit, guest, guest.room, request.number)
        case _:
            raise Refusal("not_in_room", "Create or join a room first.")


async def review(visit: Visit, request: AskReview) -> None:
    """One review at a time, in slices, so that waiting moves always go first."""
    from eights_server.bots import coach  # NumPy loads only when it is needed

    async with visit.gateway.reviewing:
        slices = coach.review(request)
        try:
            while True:
                next(slices)
                await asyncio.sleep(0)
        except StopIteration as finished:
            visit.tell(finished.value)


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
    elif visit.is_open:
        at = room.seating.held_by(key) if room else None
        token = hello.token if hello.token and at is not None else secrets.token_urlsafe(24)
        guest = visit.guest = Guest(visit, hello.name, _key_of(token))
        visit.heard_from(monotonic())
        url, nodes = _invitation(visit), gateway.hall.nodes
        visit.tell(Welcome(token=token, resumed=at is not None, url=url, nodes=nodes))
        if room and at is not None:
            gateway.hall.act(room, guest, door.resume, guest, at)


async def _create(visit: Visit, guest: Guest, request: Create) -> None:
    gateway = visit.gateway
    if not _knows(visit, gateway.settings.owner_key, request.key):
        raise Refusal("not_owner", "Only the person who started this server can open a table.")
    if not gateway.new_rooms.allows(visit.address, monotonic()):
        raise Refusal("too_fast", "Too many tables were opened from your address. Try later.")
    gateway.new_rooms.spend(visit.address, monotonic())
    room = await gateway.hall.open_room(request)
    if visit.is_open:
        gateway.hall.board.unfollow(visit)
        gateway.hall.act(room, guest, door.join, guest)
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
    elif visit.is_open:
        gateway.hall.board.unfollow(visit)
        gateway.hall.act(room, guest, door.join if request.type == "join" else door.watch, guest)


async def _send_record(visit: Visit, guest: Guest, room: Room, number: int) -> None:
    hall, match_id = visit.gateway.hall, room.match_id
    # A commit that was given up on may have stored a record of the hand that is still in play.
    finished = room.match and number < room.match.number + (room.turn is None)
    stored = match_id and finished and await hall.store.record(match_id, number)
    if not stored or guest.room is not room:
        raise Refusal("no_such_record", f"There is no finished hand {number} in this match.")
    record = Record(record=HandRecord.model_validate(msgpack.unpackb(stored)))
    hall.act(room, guest, lambda room, _: room.tell(guest, record))  # after any unsaved last move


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
