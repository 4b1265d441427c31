"""The list of open tables, pushed to whoever follows it."""

import asyncio
from collections.abc import Collection
from itertools import islice
from time import monotonic
from typing import Final

from eights_protocol.codec import encode
from eights_protocol.handshake import REVISION
from eights_protocol.updates import Tables
from eights_server.rooms.member import Channel
from eights_server.rooms.room import Room
from eights_server.rooms.views import listing

MAX_LISTED: Final = 100
_REFRESH_SECONDS: Final = 0.25
_LEAST_WAIT_SECONDS: Final = 0.01  # opening a table takes a few steps, which then show as one


class TableList:
    """Owns the followers, and sends them the list at most four times a second.

    A client is not shown a table whose rules need a later revision of the protocol than it knows.
    """

    def __init__(self, rooms: Collection[Room]) -> None:
        self._rooms = rooms
        self._followers: dict[Channel, int] = {}  # each with its revision
        self._frames: dict[int, bytes] = {}  # as last sent, by revision
        self._stale = True
        self._refresh_is_due = False
        self._refresh_at = 0.0  # the time of that refresh, or else of the last one

    def follow(self, channel: Channel, revision: int) -> None:
        if self._stale:
            self._push()
        revision = self._followers[channel] = min(revision, REVISION)
        if revision not in self._frames:
            self._frames[revision] = self._current(revision)
        channel.send(self._frames[revision])

    def unfollow(self, channel: Channel) -> None:
        self._followers.pop(channel, None)

    def may_have_changed(self) -> None:
        self._stale = True
        if self._followers and not self._refresh_is_due:
            self._refresh_is_due = True
            now = monotonic()
            self._refresh_at = max(self._refresh_at + _REFRESH_SECONDS, now + _LEAST_WAIT_SECONDS)
            asyncio.get_running_loop().call_later(self._refresh_at - now, self._refresh)

    def _refresh(self) -> None:
        self._refresh_is_due = False
        self._push()

    def _push(self) -> None:
        self._stale = False
        sent = self._frames
        self._frames = {wanted: self._current(wanted) for wanted in {*self._followers.values()}}
        for channel, revision in list(self._followers.items()):
            if self._frames[revision] != sent[revision]:
                channel.send(self._frames[revision])

    def _current(self, revision: int) -> bytes:
        listed = (
            room
            for room in self._rooms
            if room.options.listed and not room.deserted and room.options.rules.revision <= revision
        )
        return encode(Tables(tables=[listing(room) for room in islice(listed, MAX_LISTED)]))
