"""Turning encoded messages into WebSocket frames, and writing a room's mail to its members."""

from collections.abc import Iterable
from typing import Final

from websockets.protocol import State
from websockets.server import ServerProtocol

from eights_protocol.handshake import CLOSE_FOR_GOOD
from eights_server.rooms.outbox import Mail

# A server's data frames are not masked, and we take no extension, so they do not depend on the
# connection. One framer stays in the processor's cache, where thousands of them would not.
_FRAMER: Final = ServerProtocol(state=State.OPEN)


def for_the_wire(frames: Iterable[bytes]) -> list[bytes]:
    for frame in frames:
        _FRAMER.send_binary(frame)
    return _FRAMER.data_to_send()


def deliver(mail: Mail) -> None:
    # All the framing and then all the writing: taking turns with the kernel spoils the cache.
    framed = iter(for_the_wire([frame for _, frame in mail if frame]))
    for member, frame in mail:
        if frame:
            member.channel.write(next(framed))
        else:
            member.channel.close(CLOSE_FOR_GOOD)
