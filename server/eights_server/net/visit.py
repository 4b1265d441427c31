"""One client's connection, from the handshake to the close: its limits, and the order of its
requests. What a request does is up to its room or, outside one, to `reception`.

All the work for a connection is paid for by its address: see `eights_protocol.scheduler`. A short
request to play goes from the socket to its room in one step. Any other waits for its turn.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, Final, TypeVarTuple

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from eights_protocol.codec import MAX_REQUEST_BYTES, decode_request, encode
from eights_protocol.errors import Refusal
from eights_protocol.fields import Model
from eights_protocol.handshake import IDENTITY_HEADER, PROTOCOL_HEADER, SUBPROTOCOL
from eights_protocol.requests import Request as ClientRequest
from eights_protocol.scheduler import Account
from eights_protocol.updates import Error
from eights_server.net import admission, limits, reception
from eights_server.net.limits import Bucket
from eights_server.net.websocket import WebSocket
from eights_server.rooms import door
from eights_server.rooms.dispatch import handle
from eights_server.rooms.room import Room
from eights_server.rooms.seating import Guest
from eights_server.store.base import StoreError

if TYPE_CHECKING:
    from eights_server.net.gateway import Gateway

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")

_SUBPROTOCOLS: Final = [Subprotocol(SUBPROTOCOL)]
_CATCH_UP_SECONDS: Final = 0.02
_NOT_FOR_THE_ROOM: Final = frozenset({"ask_review", "ask_record"})


class Visit(WebSocket):
    """Owns one connection's allowance of messages, and the requests that it has yet to have done.

    These are done one at a time and in order. The visit ends when the connection is lost and the
    last of them is done.
    """

    __slots__ = (
        *("_allowance", "_backlog", "_busy", "_lost", "_peer", "_pinged", "_play_account", "_task"),
        *("account", "address", "check_at", "gateway", "guest", "is_reviewing", "on_this_machine"),
    )

    def __init__(self, gateway: Gateway) -> None:
        super().__init__(ServerProtocol(subprotocols=_SUBPROTOCOLS, max_size=MAX_REQUEST_BYTES))
        now = monotonic()
        self.gateway = gateway
        self.guest: Guest | None = None  # from `hello` on
        self.address: str | None = None
        self.on_this_machine = False
        self.check_at = now + limits.HELLO_SECONDS
        self._peer: admission.Address
        self._pinged = False
        self._allowance = Bucket(gateway.messages, gateway.messages.burst, now)
        self.account: Account  # pays for everything but play
        self.is_reviewing = False
        self._play_account: Account
        self._busy = False  # a request is waiting for its turn, or for the store
        self._backlog: list[bytes] = []  # the requests behind it
        self._task: asyncio.Task[None] | None = None  # the event loop alone would not keep it
        self._lost = False

    @property
    def wants_a_room(self) -> bool:
        """Someone who has hung up enters a room only to have their last requests done there."""
        return self.is_open or (self.is_heard and bool(self._backlog or self._unread))

    # The connection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        gateway, peer = self.gateway, transport.get_extra_info("peername")
        gateway.visits.add(self)
        if peer:
            self._peer = admission.parse_address(peer[0])
            if not admission.is_trusted(self._peer, gateway.settings):
                gateway.count(self, admission.counted_as(self._peer))
        self._open_accounts()
        if not peer or gateway.is_flooding(self):
            self.abort()

    def answer(self, request: Request) -> Response:
        gateway = self.gateway
        if request.path.partition("?")[0].endswith("/healthz"):
            if gateway.hall.healthy:
                return self.protocol.reject(HTTPStatus.OK, "ok\n")
            return self.protocol.reject(HTTPStatus.SERVICE_UNAVAILABLE, "cannot save\n")
        try:
            caller = admission.admit(self._peer, request.headers, gateway.settings)
            self.on_this_machine = caller.on_this_machine
            gateway.count(self, caller.address)
            self._open_accounts()
            gateway.check_space(self)
            response = self.protocol.accept(request)
            response.headers[IDENTITY_HEADER] = gateway.identity
        except admission.TurnedAway as refusal:
            gateway.hall.stats.refusals[f"http_{refusal.status.value}"] += 1
            response = self.protocol.reject(refusal.status, f"{refusal}\n")
        response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
        return response

    def _open_accounts(self) -> None:
        self.account = self.gateway.account_for(self.address)
        self._play_account = self.gateway.scheduler.account(self.account.address, limits.PLAY_SHARE)

    def heard_from(self, now: float) -> None:
        self.check_at, self._pinged = now + limits.PING_AFTER_SECONDS, False

    def allow_time_to_answer(self, now: float) -> None:
        """The server stood still, so the silence so far was its own."""
        if self.guest:
            self.heard_from(now)
        else:
            self.check_at = now + limits.HELLO_SECONDS

    def check(self, now: float) -> None:
        """Nothing has been heard for a while."""
        if now < self.check_at:
            return
        if self.is_heard and (self._unread or self._busy) and not self.is_behind:
            return  # it is the peer who is waiting for us
        if self._pinged or not self.guest or not self.is_open:
            self.close(CloseCode.POLICY_VIOLATION, "no answer" if self.guest else "no hello")
            self.abort()
        else:
            self._pinged = True
            self.check_at = now + limits.DROP_AFTER_SECONDS - limits.PING_AFTER_SECONDS
            self.ping()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._lost = True
        self._end_if_done()

    def _end_if_done(self) -> None:
        if self._lost and not (self._busy or self._unread):
            self._lost = False
            self.account.run(self._end)

    def _end(self) -> None:
        gateway = self.gateway
        gateway.visits.discard(self)
        gateway.count(self, None)
        gateway.hall.board.unfollow(self)
        if guest := self.guest:
            guest.gone = True
            if guest.room:
                self.act(guest.room, door.drop, guest)
        self.guest = None

    # From bytes to requests

    def schedule_parsing(self, step: Callable[[], None], size: int, *, at_once: bool) -> None:
        if not at_once:
            self.account.defer(step)
        elif size <= limits.SHORT_BYTES and self.guest:
            self._play_account.run(step)
        else:
            self.account.run(step)

    def admit_frame(self) -> bool:
        now, allowance = monotonic(), self._allowance
        if self.guest:
            self.heard_from(now)
        allowance.left = allowance.level(now) - 1
        if allowance.left >= 0 and len(self._backlog) < allowance.rate.burst:
            return True
        if allowance.left < -allowance.rate.burst:
            self.close(CloseCode.POLICY_VIOLATION, "too many messages")
            self.abort()
        else:
            self.refuse(Refusal("too_fast", "You are sending too fast. Wait a moment."))
        return False

    def receive(self, messages: list[bytes]) -> None:
        self._backlog += messages
        if self._backlog and not self._busy:
            self._busy = True
            self._account_for(self._backlog[0]).run(self._decode_next)
        elif self._lost:
            self._end_if_done()

    def _account_for(self, message: bytes) -> Account:
        """Who pays for finding out what a message is."""
        return self._play_account if len(message) <= limits.SHORT_BYTES else self.account

    def _decode_next(self) -> None:
        try:
            request = decode_request(self._backlog.pop(0))
        except Exception as error:
            self.report(error)
            self._go_on()
            return
        account = self._play_account if request.type in limits.PLAY_REQUESTS else self.account
        account.run(partial(self._handle, request))

    def _handle(self, request: ClientRequest) -> None:
        guest, kind = self.guest, request.type
        if kind in limits.WEIGHTS:
            self._allowance.left -= limits.WEIGHTS[kind] - 1
        if not self.is_heard:
            self._backlog.clear()
        elif not self.is_open and kind.startswith("ask_"):
            pass  # it changes nothing, and nobody is there for the answer
        elif guest and guest.room and kind not in _NOT_FOR_THE_ROOM:
            room = guest.room
            seq = room.seq
            self.act(room, handle, guest, request)
            if room.seq != seq:
                self._allowance.left += 1  # playing, however fast, is not flooding
        elif guest and request.type == "ask_review":
            reception.review(self, request)
        else:
            self._task = asyncio.create_task(self._ask_reception(request))
            return
        self._go_on()

    async def _ask_reception(self, request: ClientRequest) -> None:
        while self.is_behind:  # a few long records more would pass the limit on unsent bytes
            await asyncio.sleep(_CATCH_UP_SECONDS)
        try:
            await self.gateway.scheduler.timed(reception.receive(self, request), [self.account])
        except Exception as error:
            self.report(error)
        self._task = None
        self._go_on()

    def _go_on(self) -> None:
        """A request is done. The next one waits its turn, so that no step holds many of them."""
        if self._backlog:
            self._account_for(self._backlog[0]).defer(self._decode_next)
        else:
            self._busy = False
            if self._lost:
                self._end_if_done()

    # What requests do

    def act(self, room: Room, action: Callable[[Room, *Args, float], None], *args: *Args) -> None:
        """Act in a room, and pay for the saving, the sending and the bots' moves that follow."""
        hall = self.gateway.hall
        hall.billing.note_payer(room, self.gateway.scheduler.running or self.account)
        hall.act(room, self.guest, action, *args)

    def tell(self, message: Model) -> None:
        self.send(encode(message))

    def refuse(self, refusal: Refusal) -> None:
        self.gateway.hall.stats.refusals[refusal.code] += 1
        self.tell(Error.of(refusal))

    def report(self, error: Exception) -> None:
        """Tell the client why its request was not done."""
        if isinstance(error, Refusal):
            self.refuse(error)
        elif isinstance(error, StoreError):
            self.refuse(Refusal("not_saved", "The server cannot reach its saved games."))
        else:
            log.error("A request failed", exc_info=error)
            self.refuse(Refusal("server_error", "Something went wrong on the server."))
