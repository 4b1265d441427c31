"""The list of open tables, pushed to whoever follows it."""

import asyncio
from collections.abc import Collection
from itertools import islice
from typing import Final

from eights_protocol.codec import encode
from eights_protocol.updates import Tables
from eights_server.rooms.member import Channel
from eights_server.rooms.room import Room
from eights_server.rooms.views import listing

MAX_LISTED: Final = 100
_REFRESH_SECONDS: Final = 0.25


class TableList:
    """Owns the followers, and sends them the list at most four times a second."""

    def __init__(self, rooms: Collection[Room]) -> None:
        self._rooms = rooms
        self._followers: set[Channel] = set()
        self._frame = b""  # as last sent
        self._stale = True
        self._refresh: asyncio.TimerHandle | None = None

    def follow(self, channel: Channel) -> None:
        if self._stale:
            self._push()
        self._followers.add(channel)
        channel.send(self._frame)

    def unfollow(self, channel: Channel) -> None:
        self._followers.discard(channel)

    def may_have_changed(self) -> None:
        self._stale = True
        if self._followers and not self._refresh:
            self._refresh = asyncio.get_running_loop().call_later(_REFRESH_SECONDS, self._push)

    def _push(self) -> None:
        if self._refresh:
            self._refresh.cancel()
            self._refresh = None
        self._stale = False
        if (frame := self._current()) != self._frame:
            self._frame = frame
            for channel in list(self._followers):
                channel.send(frame)

    def _current(self) -> bytes:
        listed = (room for room in self._rooms if room.options.listed and not room.deserted)
        return encode(Tables(tables=[listing(room) for room in islice(listed, MAX_LISTED)]))
