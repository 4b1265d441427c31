"""One client's connection, from the handshake to the close: its limits, and the order of its
requests. What a request does is up to its room or, outside one, to `reception`."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Coroutine
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, Any, Final

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from eights_protocol.codec import MAX_REQUEST_BYTES, decode_request, encode
from eights_protocol.errors import Refusal
from eights_protocol.fields import Model
from eights_protocol.handshake import IDENTITY_HEADER, PROTOCOL_HEADER, SUBPROTOCOL
from eights_protocol.updates import Error
from eights_server.net import admission, limits, reception
from eights_server.net.limits import Bucket
from eights_server.net.websocket import WebSocket
from eights_server.rooms import door
from eights_server.rooms.dispatch import handle
from eights_server.rooms.seating import Guest
from eights_server.store.base import StoreError

if TYPE_CHECKING:
    from eights_server.net.gateway import Gateway

log = logging.getLogger(__name__)

_SUBPROTOCOLS: Final = [Subprotocol(SUBPROTOCOL)]
_NOT_FOR_THE_ROOM: Final = frozenset({"ask_review", "ask_record"})


class Visit(WebSocket):
    __slots__ = (
        *("_allowance", "_backlog", "_busy", "_peer", "_pinged", "_review"),
        *("address", "check_at", "gateway", "guest", "on_this_machine"),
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
        self._busy: asyncio.Task[None] | None = None  # a request that waits for the store
        self._backlog: tuple[bytes, ...] = ()  # what came in meanwhile
        self._review: asyncio.Task[None] | None = None

    # The connection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        gateway, peer = self.gateway, transport.get_extra_info("peername")
        gateway.visits.add(self)
        if peer:
            self._peer = admission.parse_address(peer[0])
            if not admission.is_trusted(self._peer, gateway.settings):
                gateway.count(self, admission.counted_as(self._peer))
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
            gateway.check_space(self)
            response = self.protocol.accept(request)
            response.headers[IDENTITY_HEADER] = gateway.identity
        except admission.TurnedAway as refusal:
            gateway.hall.stats.refusals[f"http_{refusal.status.value}"] += 1
            response = self.protocol.reject(refusal.status, f"{refusal}\n")
        response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
        return response

    def heard_from(self, now: float) -> None:
        self.check_at, self._pinged = now + limits.PING_AFTER_SECONDS, False

    def check(self, now: float) -> None:
        """Nothing has been heard for a while."""
        if now < self.check_at:
            return
        if self._pinged or not self.guest or not self.is_open:
            self.close(CloseCode.POLICY_VIOLATION, "no answer" if self.guest else "no hello")
            self.abort()
        else:
            self._pinged = True
            self.check_at = now + limits.DROP_AFTER_SECONDS - limits.PING_AFTER_SECONDS
            self.ping()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        gateway = self.gateway
        gateway.visits.discard(self)
        gateway.count(self, None)
        gateway.hall.board.unfollow(self)
        if self._review:
            self._review.cancel()
        guest, self.guest = self.guest, None
        if guest:
            guest.gone = True
            if guest.room:
                gateway.hall.act(guest.room, guest, door.drop, guest)

    # Requests

    def admit_frame(self) -> bool:
        if not self.is_open:
            return False
        now, allowance = monotonic(), self._allowance
        if self.guest:
            self.heard_from(now)
        allowance.left = allowance.level(now) - 1
        if allowance.left >= 0:
            return True
        if allowance.left < -allowance.rate.burst:
            self.close(CloseCode.POLICY_VIOLATION, "too many messages")
            self.abort()
        else:
            self.refuse(Refusal("too_fast", "You are sending too fast. Wait a moment."))
        return False

    def receive(self, message: bytes) -> None:
        if self._busy:
            self._backlog += (message,)
            return
        try:
            request = decode_request(message)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        guest, kind = self.guest, request.type
        if kind in limits.WEIGHTS:
            self._allowance.left -= limits.WEIGHTS[kind] - 1
        if guest and guest.room and kind not in _NOT_FOR_THE_ROOM:
            room = guest.room
            seq = room.seq
            self.gateway.hall.act(room, guest, handle, guest, request)
            if room.seq != seq:
                self._allowance.left += 1  # playing, however fast, is not flooding
        elif guest and request.type == "ask_review":
            if self._review and not self._review.done():
                self.refuse(Refusal("too_fast", "One review at a time, please."))
            else:
                self._review = self._begin(reception.review(self, request))
        else:
            self._busy = self._begin(reception.receive(self, request))
            self._busy.add_done_callback(self._work_off_backlog)

    def tell(self, message: Model) -> None:
        self.send(encode(message))

    def refuse(self, refusal: Refusal) -> None:
        self.gateway.hall.stats.refusals[refusal.code] += 1
        self.tell(Error.of(refusal))

    def _begin(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        task.add_done_callback(self._report_failure)
        return task

    def _report_failure(self, task: asyncio.Task[None]) -> None:
        match None if task.cancelled() else task.exception():
            case Refusal() as refusal:
                self.refuse(refusal)
            case StoreError():
                self.refuse(Refusal("not_saved", "The server cannot reach its saved games."))
            case BaseException() as error:
                log.error("A request failed", exc_info=error)
                self.refuse(Refusal("server_error", "Something went wrong on the server."))

    def _work_off_backlog(self, _: object) -> None:
        backlog, self._backlog, self._busy = self._backlog, (), None
        for message in backlog:
            if self.is_open:
                self.receive(message)
