"""The client of a person at this computer: with files, discovery and servers of its own."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit

from eights_client.history.store import History
from eights_client.net.address import parse_server, parse_where
from eights_client.net.claim import Claim, is_of
from eights_client.net.client import Client, ask_review, only_table
from eights_client.net.discovery import find_table, follow_lan
from eights_client.net.failure import Failure
from eights_client.net.local import LocalServer, new_id
from eights_client.net.route import NOT_THERE, Arrival, Route
from eights_client.net.seats import SavedSeat, SeatFiles
from eights_client.net.session import Session, enter
from eights_client.net.tables import FoundTable, follow_server
from eights_protocol.record import HandRecord
from eights_protocol.requests import Create, Join, Watch
from eights_protocol.updates import Review


class Computer(Client):
    def __init__(
        self,
        password: str | None = None,
        early: LocalServer | None = None,
        port: int | None = None,
        advertise: str | None = None,
        ssh_port: int | None = None,
    ) -> None:
        """`early` is a solo server that is already starting. The rest is for hosting.

        `password` goes only to addresses that the player typed, and to a server hosted here.
        """
        self._files = SeatFiles()
        super().__init__(self._files)
        self.history = History()
        self.password = password
        self.port = port
        self.advertise = advertise or os.environ.get("EIGHTS_ADVERTISE")
        self.ssh_port = ssh_port
        self._early = early
        self._reviewer: LocalServer | None = None
        self._reviewer_lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._files.sweep()
        return self

    async def __aexit__(self, *_: object) -> None:
        await super().__aexit__()
        for server in filter(None, (self._early, self._reviewer)):
            await self._stop(server, wait=True)

    async def play(self, name: str, table: Create) -> Session:
        server, self._early = self._early or LocalServer.solo(), None
        return await self._create_on(server, name, table)

    async def host(self, name: str, table: Create, server: str | None = None) -> Session:
        if server:
            route = Route(parse_server(server), self.password)
            return await self._open(Claim(self._seats, route, name), table)
        own = LocalServer(
            new_id(),
            hosting=True,
            port=self.port,
            advertise=self.advertise,
            password=self.password,
            ssh_port=self.ssh_port,
        )
        return await self._create_on(own, name, table)

    async def join(self, name: str, where: str | FoundTable, watch: bool = False) -> Session:
        if isinstance(where, FoundTable):
            route = Route(where.url, self.password if where.typed else None)
            return await self._join(name, route, where.listing.code, watch=watch, typed=where.typed)
        url, code = parse_where(where)
        if url:
            route = Route(url, self.password)
            code = code or await only_table(route)
            return await self._join(name, route, code, watch=watch, typed=True)
        assert code
        for saved in [] if watch else self.saved():
            if saved.code == code and is_of(saved, name):
                with suppress(Failure):
                    return await self.resume(saved)
        return await self.join(name, await find_table(code), watch)

    async def resume(self, saved: SavedSeat) -> Session:
        password = saved.password and ((saved.kind == "joined" and self.password) or saved.password)
        route = Route(saved.url, password, identity=saved.identity, nodes=saved.nodes)
        server = None
        if saved.kind == "solo":
            server = LocalServer(saved.id)
        elif saved.kind == "hosted":
            server = LocalServer(
                saved.id,
                hosting=True,
                port=urlsplit(saved.url).port,  # where the others' saved seats lead
                advertise=saved.advertise,
                password=saved.password,
                ssh_port=saved.ssh_port,
            )
            server.any_port = True
        return await self._resume(Claim(self._seats, route, saved.name, server), saved)

    def forget(self, saved: SavedSeat) -> None:
        super().forget(saved)
        self._files.clear_game(saved.id)

    def tables(self, server: str | None = None) -> AsyncIterator[list[FoundTable]]:
        return follow_server(Route(parse_server(server), self.password)) if server else follow_lan()

    async def review(self, record: HandRecord, seat: int, session: Session | None = None) -> Review:
        if session in self._sessions:
            with suppress(Failure):
                return await ask_review(session.route, record, seat)
        async with self._reviewer_lock:
            self._reviewer = self._reviewer or LocalServer.solo()
            url = await asyncio.to_thread(self._reviewer.ensure_running)
        return await ask_review(Route(url), record, seat)

    async def _create_on(self, server: LocalServer, name: str, table: Create) -> Session:
        claim = Claim(self._seats, Route("", server.password), name, server)
        return await self._open(claim, table.model_copy(update={"key": server.owner_key}))

    async def _enter(self, claim: Claim, entry: Create | Join | Watch | None) -> Arrival:
        if not (server := claim.server):
            return await super()._enter(claim, entry)
        if server.hosting and claim.route.url:
            try:  # its server may have stayed up for the others
                return await enter(claim, entry)
            except Failure as failure:
                if failure.code not in NOT_THERE:
                    raise
        claim.route.url = await asyncio.to_thread(server.ensure_running)
        return await enter(claim, entry)

    async def _tidy(self, claim: Claim, *, alone: bool) -> None:
        if claim.server:
            await self._stop(claim.server, wait=alone or not claim.server.hosting)

    async def _stop(self, server: LocalServer, *, wait: bool) -> None:
        await asyncio.to_thread(server.stop, wait=wait)
        self._files.clear_game(server.game_id)
