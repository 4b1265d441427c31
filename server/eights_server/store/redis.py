"""The store that several nodes share.

A node holds one lease, which it keeps renewing. A room names its owner and the epoch at which it
was claimed; it is free to claim once that owner's lease is gone. Every write checks the epoch in
the same script, so a node that was paused or cut off cannot write to a room that has moved on.
"""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, Final

import msgpack
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from eights_server.store.base import Change, Elsewhere, Lease, Retention, Saved, StoreError

SCHEMA_VERSION: Final = 1
LEASE_SECONDS: Final = 4.0
_TIMEOUT_SECONDS: Final = 2.0
_OUT_OF_STEP: Final = -1
_SCRIPT: Final = files(__package__).joinpath("redis.lua").read_text()


class RedisStore:
    def __init__(self, url: str, lease_seconds: float = LEASE_SECONDS) -> None:
        self._redis_url = url
        self._lease_ms = round(lease_seconds * 1000)
        self._node = secrets.token_hex(8)  # new with each run: a restarted node owns nothing
        self._url = ""
        self._held: dict[str, tuple[int, int]] = {}  # each room's epoch, and our last call for it
        self._calls = 0

    async def open(self, url: str) -> str:
        self._url = url
        try:
            pool = BlockingConnectionPool.from_url(
                self._redis_url,
                max_connections=8,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 0),  # the hall decides what to do about a failure
            )
        except ValueError:
            raise StoreError("--redis must be a redis://, rediss:// or unix:// URL.") from None
        self._redis = Redis.from_pool(pool)
        self._script = self._redis.register_script(_SCRIPT)
        try:
            identity, version = await self._call("open", secrets.token_hex(8), SCHEMA_VERSION)
            if int(version) > SCHEMA_VERSION:
                raise StoreError("A newer version of Crazy Eights uses this Redis: upgrade.")
            await self.renew()
        except StoreError:
            await self._redis.aclose()
            raise
        return str(identity.decode())

    async def claim(self, code: str, now: float) -> Saved | Elsewhere | None:
        call = self._calls + 1
        match await self._call("claim", code, now):
            case [url]:
                return Elsewhere(url.decode())
            case [epoch, snapshot, moves]:
                self._held[code] = epoch, call
                return Saved(snapshot, moves.decode(errors="replace").split())
        return None

    async def find(self, key: str) -> str | None:
        with _as_store_error():
            code = await self._redis.get(f"eights:seat:{key}")
        return code.decode() if isinstance(code, bytes) else None

    async def record(self, match: str, number: int) -> bytes | None:
        with _as_store_error():
            record = await self._redis.get(f"eights:record:{match}:{number}")
        return record if isinstance(record, bytes) else None

    async def commit(self, changes: Sequence[Change], now: float) -> Collection[str]:
        rows = [
            {
                "code": change.code,
                "epoch": epoch,
                "last_call": last_call,
                "moves": " ".join(change.moves),
                "snapshot": change.snapshot or False,
                "keys": change.keys,
                "delete": change.delete,
                "records": [(f"{match}:{number}", data) for match, number, data in change.records],
            }
            for change in changes
            for epoch, last_call in [self._held.get(change.code, (0, 0))]
        ]
        call = self._calls + 1
        epochs = await self._call("commit", now, rows)
        if _OUT_OF_STEP in epochs:
            raise StoreError("Redis has lost writes that it had acknowledged")
        outcomes = {change.code: epoch for change, epoch in zip(changes, epochs, strict=True)}
        self._held |= {code: (epoch, call) for code, epoch in outcomes.items() if epoch}
        return {code for code, epoch in outcomes.items() if not epoch}

    async def renew(self) -> Lease:
        held, *nodes = await self._call("renew")
        return Lease(sorted({node.decode() for node in nodes} - {self._url}), lapsed=not held)

    async def sweep(self, in_use: Collection[str], now: float, keep: Retention) -> None:
        self._held = {code: self._held[code] for code in in_use if code in self._held}
        await self._call("touch", now, list(in_use))
        while await self._call("sweep", now - keep.rooms, now - keep.records, keep.most_records):
            pass

    async def close(self) -> None:
        try:
            await self._call("close")
        finally:
            await self._redis.aclose()

    async def _call(self, name: str, *arguments: object) -> Any:
        self._calls += 1
        caller = {
            "node": self._node,
            "url": self._url,
            "lease": self._lease_ms,
            "call": self._calls,
        }
        # Redis's Lua reads the older MessagePack, in which bytes and text are one type.
        packed = msgpack.packb([name, caller, *arguments], use_bin_type=False)
        with _as_store_error():
            return await self._script(args=[packed])


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise StoreError(f"Cannot use Redis: {error}") from None
