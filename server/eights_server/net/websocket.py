"""One WebSocket connection: websockets' sans-I/O layer, driven straight from the transport.

There is no task, queue or timer per connection, which is what lets one process hold thousands.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Final, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

MAX_QUEUED_BYTES: Final = 1024 * 1024
_SLICE: Final = 2048

_BINARY: Final = Opcode.BINARY

# A server's data frames are not masked, and we take no extension, so they do not depend on the
# connection. One framer stays in the processor's cache, where thousands of them would not.
_FRAMER: Final = ServerProtocol(state=State.OPEN)


def for_the_wire(frames: Iterable[bytes]) -> list[bytes]:
    for frame in frames:
        _FRAMER.send_binary(frame)
    return _FRAMER.data_to_send()


class WebSocket(asyncio.Protocol, ABC):
    __slots__ = ("_fragments", "_transport", "is_open", "protocol")

    def __init__(self, protocol: ServerProtocol) -> None:
        self.protocol = protocol
        self.is_open = False
        self._transport: asyncio.Transport
        self._fragments = b""

    @abstractmethod
    def answer(self, request: Request) -> Response:
        """Accept or refuse the opening handshake."""

    @abstractmethod
    def admit_frame(self) -> bool:
        """Called for every frame, control frames too. False drops it."""

    @abstractmethod
    def receive(self, message: bytes) -> None: ...

    def send(self, frame: bytes) -> None:
        self.write(*for_the_wire([frame]))

    def write(self, data: bytes) -> None:
        """Send something that `for_the_wire` made."""
        if self.is_open:
            self._transport.write(data)

    def ping(self) -> None:
        if self.is_open:
            self.protocol.send_ping(b"")
            self._flush()

    def close(self, code: int, reason: str = "") -> None:
        """Begin the closing handshake. The gateway aborts a peer that never finishes it."""
        if self.is_open:
            self.protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self.is_open = False
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=MAX_QUEUED_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False

    def pause_writing(self) -> None:
        self.abort()  # the peer has stopped reading, and waiting for it would only cost memory

    def data_received(self, data: bytes) -> None:
        if len(data) > _SLICE:
            # One read can hold tens of thousands of frames. Let the limits stop it part way.
            for start in range(0, len(data), _SLICE):
                if not self._transport.is_closing():
                    self.data_received(data[start : start + _SLICE])
            return
        protocol = self.protocol
        protocol.receive_data(data)
        self._flush()
        for event in protocol.events_received():
            if not isinstance(event, Frame):
                self._shake_hands(cast(Request, event))
            elif not self.admit_frame():
                if not event.fin or event.opcode is Opcode.CONT:
                    self.close(CloseCode.POLICY_VIOLATION, "too many frames")
            elif event.opcode is _BINARY and event.fin:
                self.receive(bytes(event.data))
            elif event.opcode in (_BINARY, Opcode.CONT):
                self._fragments += event.data
                if event.fin:
                    message, self._fragments = self._fragments, b""
                    self.receive(message)
            elif event.opcode is Opcode.TEXT:
                self.close(CloseCode.UNSUPPORTED_DATA, "send MessagePack in binary frames")

    def _shake_hands(self, request: Request) -> None:
        response = self.answer(request)
        if request.method == "HEAD":
            response.body = b""
        request.headers.clear()  # the protocol keeps the request for as long as it lives
        if self.protocol.state is State.CONNECTING and not self._transport.is_closing():
            self.protocol.send_response(response)
            self._flush()

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            if not data:
                self._transport.close()
            elif not self._transport.is_closing():
                self._transport.write(data)
            # The protocol never changes its state without sending something.
            self.is_open = self.protocol.state is State.OPEN and not self._transport.is_closing()
