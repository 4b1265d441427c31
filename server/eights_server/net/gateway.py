"""All connections: how many there may be, and which have gone quiet."""

import asyncio
from collections import Counter
from http import HTTPStatus
from math import inf
from time import monotonic
from typing import Final

from websockets.frames import CloseCode

from eights_protocol.scheduler import Account
from eights_server.net import limits
from eights_server.net.admission import TurnedAway
from eights_server.net.hall import Hall
from eights_server.net.limits import UNLIMITED, Quota, Rate
from eights_server.net.visit import Visit
from eights_server.settings import Settings

_PINGS_AT_A_TIME: Final = 50


class Gateway:
    """Owns the connections, and everything that is counted for each address."""

    def __init__(self, settings: Settings, hall: Hall) -> None:
        self.settings, self.hall = settings, hall
        self.identity = ""
        self.port = 0
        self.visits: set[Visit] = set()
        self.scheduler = hall.billing.scheduler
        lifted = settings.no_limits
        new_rooms = Rate(settings.max_rooms_per_address, settings.max_rooms_per_address / 3600)
        self.messages = UNLIMITED if lifted else limits.MESSAGES
        self.wrong_codes = Quota(UNLIMITED if lifted else limits.WRONG_GUESSES)
        self.wrong_secrets = Quota(UNLIMITED if lifted else limits.WRONG_GUESSES)
        self.new_rooms = Quota(UNLIMITED if lifted else new_rooms)
        self._most = inf if lifted else settings.max_connections
        self.most_per_address = inf if lifted else settings.max_connections_per_address
        self._per_address = Counter[str]()
        hall.on_thaw.append(self._after_freeze)

    def new_visit(self) -> Visit:
        self.hall.freezes.start()
        return Visit(self)

    def account_for(self, address: str | None) -> Account:
        """Who pays for work other than play. None is for a trusted proxy's unread handshake."""
        share = limits.OTHER_SHARE if address else limits.PROXY_SHARE
        return self.scheduler.account(address or "", share)

    def count(self, visit: Visit, address: str | None) -> None:
        """Count a connection against an address, instead of the one that it had."""
        if visit.address:
            self._per_address[visit.address] -= 1
            if not self._per_address[visit.address]:
                del self._per_address[visit.address]
        visit.address = address
        if address:
            self._per_address[address] += 1

    def is_flooding(self, visit: Visit) -> bool:
        """So far past a limit that the connection is not even worth a refusal."""
        mine = self._per_address[visit.address or ""]
        return mine > 2 * self.most_per_address or len(self.visits) > 1.1 * self._most + 10

    def check_space(self, visit: Visit) -> None:
        if self._per_address[visit.address or ""] > self.most_per_address:
            sentence = "There are too many connections from your address."
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, sentence)
        if len(self.visits) > self._most:
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "This server is full. Try later.")

    async def patrol(self, now: float) -> None:
        """Ping the quiet, which also keeps proxies from closing them, and drop the silent."""
        for quota in (self.wrong_codes, self.wrong_secrets, self.new_rooms):
            quota.forget_the_full(now)
        self.scheduler.forget_all_but(self._per_address)
        due = [visit for visit in self.visits if now >= visit.check_at]
        for number, visit in enumerate(due, 1):
            self.hall.freezes.check()
            visit.check(now)
            if number % _PINGS_AT_A_TIME == 0:
                await asyncio.sleep(0.001)

    def _after_freeze(self) -> None:
        now = monotonic()
        for visit in self.visits:
            visit.allow_time_to_answer(now)

    async def close(self, patience: float) -> None:
        """Tell every client to reconnect."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + patience
        for visit in list(self.visits):
            visit.close(CloseCode.SERVICE_RESTART)
        while self.visits and loop.time() < give_up:
            await asyncio.sleep(0.005)
        for visit in list(self.visits):
            visit.abort()
