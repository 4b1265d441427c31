"""The rooms that this server is running.

A room is in memory only while someone is in it. Otherwise it lies in the store until somebody
knocks, so a restart has nothing to load and an abandoned room costs nothing but disk.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic, time
from typing import TypeVarTuple

from websockets.frames import CloseCode

from eights_protocol.codec import encode
from eights_protocol.codes import new_code
from eights_protocol.errors import Refusal
from eights_protocol.requests import Create
from eights_protocol.updates import Error
from eights_server.net.billing import Billing
from eights_server.net.board import Board
from eights_server.net.committer import Committer, deliver
from eights_server.net.freezes import FreezeDetector
from eights_server.net.long_hands import LongHands
from eights_server.net.stats import Stats
from eights_server.rooms import door, snapshot
from eights_server.rooms.clock import NEVER
from eights_server.rooms.options import Policy
from eights_server.rooms.room import Outbox, Room
from eights_server.rooms.seating import Guest
from eights_server.settings import Settings
from eights_server.store.base import Elsewhere, Saved, Store, StoreError

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")


class Hall:
    """Owns the rooms in memory and their timers, and is the only way to act in one."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self.nodes: list[str] = []
        self.stats = Stats()
        self.board = Board(self.rooms.values())
        self.billing = Billing(limited=not settings.no_limits)
        self.committer = Committer(store, self.stats, self, self.billing)
        self.alarms: dict[Room, tuple[float, asyncio.TimerHandle]] = {}
        self._policy = Policy(grace=settings.grace)
        self._pace = settings.pace
        self._most_rooms = inf if settings.no_limits else settings.max_rooms
        self._loading: dict[str, asyncio.Event] = {}
        self._stalled: set[Room] = set()
        self._leased = True
        self._stopped = False
        self._long_hands = LongHands()
        self.freezes = FreezeDetector(self._after_freeze)
        self.on_thaw: list[Callable[[], None]] = []  # for others who keep time

    @property
    def healthy(self) -> bool:
        return self._leased and (self.committer.working or not self._stalled)

    # Finding a room

    async def open_room(self, request: Create) -> Room:
        if len(self.rooms) >= self._most_rooms:
            raise Refusal("server_full", "This server has no space for another table. Try later.")
        while await self.store.claim(code := new_code(), time()) or code in self.rooms:
            pass
        return self._add(door.new_room(code, request, self._pace, self._policy))

    async def fetch(self, code: str) -> Room | Elsewhere | None:
        while loading := self._loading.get(code):
            await loading.wait()
        if room := self.rooms.get(code):
            return None if room.closed else room
        self._loading[code] = asyncio.Event()
        try:
            saved = await self.store.claim(code, time())
        finally:
            self._loading.pop(code).set()
        if saved is None or isinstance(saved, Elsewhere):
            return saved
        return self._restore(code, saved)

    def _restore(self, code: str, saved: Saved) -> Room:
        try:
            room = self._long_hands.take(code, saved) or snapshot.restore(
                code, saved.snapshot, saved.moves, self._policy
            )
        except snapshot.Damaged as error:
            log.error("A saved room cannot be read", extra={"room": code, "reason": str(error)})
            raise Refusal("room_damaged", f"This table cannot be opened: {error}.") from None
        if saved.from_backup:
            room.replace_secrets()
        self.committer.saved[code] = saved
        return self._add(room)

    def _add(self, room: Room) -> Room:
        self.freezes.start()
        self.rooms[room.code] = room
        self.committer.submit(room, monotonic())  # which puts it away again if nobody comes in
        return room

    # Acting in it

    def act(
        self,
        room: Room,
        guest: Guest | None,
        action: Callable[[Room, *Args, float], None],
        *args: *Args,
    ) -> None:
        """Run `action(room, *args, now)`, then see to its saving, its frames and its timer."""
        if self._stopped:
            return
        now = monotonic()
        try:
            action(room, *args, now)
        except Refusal as refusal:
            self.stats.refusals[refusal.code] += 1
            room.tell(guest, Error.of(refusal))
            if guest is None:
                facts = {"room": room.code, "code": refusal.code}
                log.error("A timed action was refused, so its room goes back", extra=facts)
                room.broken = True
        except Exception:
            log.exception(
                "A room failed, and goes back to its last save", extra={"room": room.code}
            )
            room.broken = True
        self.committer.submit(room, now)
        if room.options.listed:
            self.board.may_have_changed()
        # An alarm that would ring too early is left alone: setting one for each move costs more.
        wake_at, alarm = room.clock.wake_at, self.alarms.get(room)
        if wake_at < (alarm[0] if alarm else NEVER) and not room.broken:
            if alarm:
                alarm[1].cancel()
            loop = asyncio.get_running_loop()
            self.alarms[room] = wake_at, loop.call_later(wake_at - now, self._ring, room)

    def _ring(self, room: Room) -> None:
        del self.alarms[room]
        self.freezes.check()
        self.billing.run_timer(room, lambda: self.act(room, None, Room.tick))

    def _after_freeze(self) -> None:
        for room in list(self.rooms.values()):
            self.act(room, None, Room.allow_time_to_return)
        for listener in self.on_thaw:
            listener()

    # What became of a commit

    def settled(self, room: Room) -> None:
        self.board.may_have_changed()
        if room.deserted:
            if room not in self.committer.waiting:
                if not (room.closed or room.stalled) and room.code in self.committer.saved:
                    self._long_hands.keep(room, self.committer.saved[room.code])
                self._put_away(room)
        elif room.stalled:
            self._stalled.discard(room)
            self.act(room, None, door.carry_on)

    def failed(self, room: Room, unsent: Outbox) -> None:
        """Go back to the last save, and pause there until saving works again."""
        if room.stalled and not (room.broken or room.closed or room.deserted):
            deliver(unsent)  # a paused room shows nothing that is not saved
            return
        refusal = Refusal("not_saved", "The server cannot save just now. Nothing shown is lost.")
        if room.broken:
            refusal = Refusal("server_error", "Something went wrong, so that did not happen.")
        self.stats.refusals[refusal.code] += 1
        saved = self.committer.saved.get(room.code)
        guests = self._empty(room, unsent)
        for guest in guests:
            guest.link.send(encode(Error.of(refusal)))
        # A room from a backup has nothing that it may show until its new deal is saved.
        if saved and not saved.from_backup and guests and not self._stopped:
            with suppress(Refusal):
                restored = self._restore(room.code, saved)
                restored.stalled = True
                self._stalled.add(restored)
                for guest, was_watching in guests.items():
                    self.act(restored, guest, door.readmit, guest, was_watching)
        for guest in guests:
            if not guest.room:  # their coming in was undone, so they have to knock again
                guest.link.close(CloseCode.TRY_AGAIN_LATER)

    def taken_away(self, room: Room, unsent: Outbox) -> None:
        log.warning("Another node has taken over a room", extra={"room": room.code})
        for guest in self._empty(room, unsent):
            guest.link.close(CloseCode.SERVICE_RESTART)

    def _empty(self, room: Room, unsent: Outbox) -> dict[Guest, bool]:
        """Put a room away unsaved. Returns who it concerns, and whether they were spectators."""
        told = [guest for guest, _ in unsent + room.take_outbox()]
        concerned = {
            guest: guest in room.seating.spectators
            for guest in told + room.seating.guests()
            if not guest.gone and guest.room in (room, None)
        }
        for guest in concerned:
            guest.room = guest.seat = None
        self._put_away(room)
        return concerned

    def _put_away(self, room: Room) -> None:
        del self.rooms[room.code]
        self.committer.saved.pop(room.code, None)
        self.committer.waiting.pop(room, None)
        self._stalled.discard(room)
        self.billing.forget(room)
        if alarm := self.alarms.pop(room, None):
            alarm[1].cancel()
        self.board.may_have_changed()

    # Upkeep

    async def renew(self) -> None:
        """Keep the lease, and find out which rooms can be saved if that is in doubt."""
        try:
            self.nodes, lapsed = await self.store.renew()
            self._leased = True
        except StoreError:
            lapsed, self._leased = self._leased, False
        for room in list(self.rooms.values() if lapsed else self._stalled):
            self.save_whole(room)

    def save_whole(self, room: Room) -> None:
        room.unsaved.snapshot = True
        self.committer.submit(room, monotonic())

    def stop(self) -> None:
        """Take no more actions, and have every room saved whole."""
        self._stopped = True
        self.freezes.stop()
        for _, alarm in self.alarms.values():
            alarm.cancel()
        self.alarms.clear()
        for room in self.rooms.values():
            self.save_whole(room)
        self.committer.finish()
