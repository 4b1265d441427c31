"""Leases: a room has one owner."""

import pytest
from redis import Redis

from eights_server.store.base import Change, Elsewhere, Saved, StoreError
from eights_server.store.redis import RedisStore
from tests.support.services import RedisProcess

pytestmark = pytest.mark.system


@pytest.fixture
def redis(tmp_path):
    with RedisProcess(tmp_path) as process, Redis.from_url(process.url) as client:
        client.url = process.url
        yield client


@pytest.fixture
async def nodes(redis):
    one, two = (RedisStore(redis.url, lease_seconds=600) for _ in range(2))
    await one.open("ws://one")
    await two.open("ws://two")
    await one.commit([Change("ROOM", snapshot=b"cards", keys=["ada"])], now=1)
    yield one, two
    await one.close()
    await two.close()


def let_leases_lapse(redis):
    redis.delete(*redis.keys("eights:node:*"))


async def test_a_live_owner_keeps_its_room(nodes):
    one, two = nodes

    assert await two.claim("ROOM", 200) == Elsewhere("ws://one")
    assert await two.commit([Change("ROOM", snapshot=b"fork")], now=2) == {"ROOM"}
    assert await one.renew() == (["ws://two"], False)


@pytest.mark.parametrize("late", [{"moves": ["7H"]}, {"snapshot": b"fork"}, {"delete": True}])
async def test_a_former_owner_cannot_write(nodes, redis, late):
    one, two = nodes
    let_leases_lapse(redis)
    await two.claim("ROOM", 200)

    assert await one.commit([Change("ROOM", **late)], now=2) == {"ROOM"}
    assert await two.claim("ROOM", 200) == Saved(b"cards", [])
    assert (await one.renew()).lapsed


async def test_a_former_owner_cannot_bring_back_a_deleted_room(nodes, redis):
    one, two = nodes
    let_leases_lapse(redis)
    await two.claim("ROOM", 200)
    await two.commit([Change("ROOM", delete=True)], now=2)

    assert await one.commit([Change("ROOM", snapshot=b"ghost")], now=3) == {"ROOM"}
    assert await two.claim("ROOM", 200) is None


async def test_a_room_that_redis_has_forgotten_is_put_back_by_its_owner(nodes, redis):
    one, _ = nodes
    redis.flushall()
    with pytest.raises(StoreError, match="lost writes"):
        await one.commit([Change("ROOM", moves=["7H"])], now=2)
    await one.commit([Change("ROOM", snapshot=b"cards", keys=["ada"])], now=3)

    assert await one.claim(await one.find("ada"), 200) == Saved(b"cards", [])


async def test_moves_are_never_added_to_an_older_snapshot_than_their_own(nodes, redis):
    one, _ = nodes
    older = redis.dump("eights:room:ROOM")
    await one.commit([Change("ROOM", snapshot=b"next hand")], now=2)
    redis.restore("eights:room:ROOM", 0, older, replace=True)

    with pytest.raises(StoreError, match="lost writes"):
        await one.commit([Change("ROOM", moves=["7H"])], now=3)
