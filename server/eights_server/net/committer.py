"""Nothing is shown before it is saved. Whatever is waiting goes to the store as one batch."""

import asyncio
import logging
from time import monotonic, time
from typing import Protocol

from eights_protocol.handshake import CLOSE_FOR_GOOD
from eights_server.net.billing import Billing
from eights_server.net.stats import Stats
from eights_server.net.websocket import for_the_wire
from eights_server.rooms import snapshot
from eights_server.rooms.room import Outbox, Room, Unsaved
from eights_server.store.base import Change, Saved, Store, StoreError

log = logging.getLogger(__name__)


class Outcomes(Protocol):
    """What can become of a room's changes. `unsent` is what they would have shown."""

    def settled(self, room: Room) -> None:
        """A snapshot of the room was saved, or the room was deleted."""

    def failed(self, room: Room, unsent: Outbox) -> None: ...

    def taken_away(self, room: Room, unsent: Outbox) -> None: ...


class Committer:
    def __init__(self, store: Store, stats: Stats, outcomes: Outcomes, billing: Billing) -> None:
        self.saved: dict[str, Saved] = {}  # what each room goes back to if a commit fails
        self.waiting: dict[Room, None] = {}  # a set, in the order of arrival
        self.working = True  # whether the last commit succeeded
        self._store, self._stats, self._outcomes = store, stats, outcomes
        self._billing = billing
        self._since = 0.0
        self._idle: asyncio.Future[None] | None = None
        self._finishing = False

    def submit(self, room: Room, now: float) -> None:
        if not self.waiting:
            self._since = now
            self._wake()
        self.waiting[room] = None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while self.waiting or not self._finishing:
            if self.waiting:
                await self._billing.run_commit(self.waiting, self._commit_batch())
            else:
                self._idle = loop.create_future()
                await self._idle

    def finish(self) -> None:
        """Make `run` return once nothing is waiting."""
        self._finishing = True
        self._wake()

    def _wake(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)

    async def _commit_batch(self) -> None:
        rooms, self.waiting, since = self.waiting, {}, self._since
        batch: list[tuple[Room, Change, Outbox]] = []
        now, moves = monotonic(), 0
        for room in rooms:
            moves += len(room.unsaved.moves)
            try:
                change = None if room.broken else self._take_change(room)
                outbox = room.drain(now) if change else []
            except Exception:
                log.exception("A room could not be saved", extra={"room": room.code})
                change, room.broken = None, True
            if not change:
                self._outcomes.failed(room, [])
            elif change.moves or change.snapshot or change.delete:
                batch.append((room, change, outbox))
            else:
                deliver(outbox)
        if not batch:
            return
        try:
            lost = await self._store.commit([change for _, change, _ in batch], time())
        except StoreError as error:
            if self.working:
                log.error("Saving fails, so tables pause", extra={"reason": str(error)})
                self.working = False
            for room, _, outbox in batch:
                self._outcomes.failed(room, outbox)
            return
        if not self.working:
            log.warning("Saving works again")
            self.working = True
        deliver([item for room, _, outbox in batch if room.code not in lost for item in outbox])
        for room, change, outbox in batch:
            if room.code in lost:
                self._outcomes.taken_away(room, outbox)
            elif change.moves:
                self.saved[room.code].moves += change.moves
            else:
                if change.snapshot:
                    self.saved[room.code] = Saved(change.snapshot, [])
                self._outcomes.settled(room)
        self._stats.move_latency.add(monotonic() - since, moves)

    def _take_change(self, room: Room) -> Change:
        unsaved, room.unsaved = room.unsaved, Unsaved()
        code, records = room.code, unsaved.records
        if room.closed or not (room.code in self.saved or room.seating.of_kind("human")):
            return Change(code, records, delete=True)
        if unsaved.snapshot or room.deserted:
            keys = [seat.key for seat in room.seating.seats if seat.key]
            return Change(code, records, snapshot=snapshot.save(room), keys=keys)
        return Change(code, records, unsaved.moves, len(self.saved[code].moves))


def deliver(outbox: Outbox) -> None:
    # All the framing and then all the writing: taking turns with the kernel spoils the cache.
    framed = iter(for_the_wire([frame for _, frame in outbox if frame]))
    for guest, frame in outbox:
        if frame:
            guest.link.write(next(framed))
        else:
            guest.link.close(CLOSE_FOR_GOOD)
