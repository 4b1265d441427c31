"""What only the Redis store does: leases, and coping with a Redis that forgets or fills up."""

import time

import pytest
from redis import Redis

from eights_server.store.base import Change, Elsewhere, Retention, Saved, StoreError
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
    await one.commit([Change("ROOM", snapshot=b"cards", token_hashes=["ada"])], now=1)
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
    await one.commit([Change("ROOM", snapshot=b"cards", token_hashes=["ada"])], now=3)

    assert await one.claim(await one.find("ada"), 200) == Saved(b"cards", [])


async def test_moves_are_never_added_to_an_older_snapshot_than_their_own(nodes, redis):
    one, _ = nodes
    older = redis.dump("eights:room:ROOM")
    await one.commit([Change("ROOM", snapshot=b"next hand")], now=2)
    redis.restore("eights:room:ROOM", 0, older, replace=True)

    with pytest.raises(StoreError, match="lost writes"):
        await one.commit([Change("ROOM", moves=["7H"])], now=3)


async def restarted(redis):
    node = RedisStore(redis.url)
    await node.open("ws://new")
    return node


@pytest.mark.parametrize("first", ["renew", "commit", "newcomer"])
async def test_the_identity_outlasts_a_redis_that_loses_its_data(nodes, redis, first):
    one, _ = nodes
    identity = one.identity
    redis.flushall()
    if first == "commit":
        await one.commit([Change("ROOM", snapshot=b"cards")], now=2)
    elif first == "renew":
        await one.renew()
    node = await restarted(redis)
    if first == "newcomer":
        await one.renew()
        await node.renew()

    assert node.identity == one.identity == identity
    await node.close()


async def test_time_when_no_node_ran_is_not_abandonment(nodes, redis):
    one, _ = nodes
    day, now = 86_400, time.time()
    keep = Retention(rooms=7 * day, records=7 * day, most_records=10)
    await one.commit(
        [Change("OLD", [("m", 1, b"r")], snapshot=b"s", token_hashes=["bo"])], now - 41 * day
    )
    redis.hset("eights:meta", "last_running", int(now - 40 * day))

    await one.sweep([], now + 5 * day, keep)
    assert (await one.find("bo"), await one.record("m", 1)) == ("OLD", b"r")
    await one.sweep([], now + 7 * day, keep)
    assert (await one.find("bo"), await one.record("m", 1)) == (None, None)


async def test_at_maxmemory_a_node_starts_and_its_sweep_makes_space(nodes, redis):
    one, _ = nodes
    for number in range(40):
        await one.commit([Change(f"R{number}", snapshot=bytes(100_000))], now=1)
    redis.config_set("maxmemory", redis.info("memory")["used_memory"] - 2_000_000)
    node = await restarted(redis)
    with pytest.raises(StoreError, match="maxmemory"):
        await node.commit([Change("NEW", snapshot=b"cards")], now=100)
    with pytest.raises(StoreError, match="maxmemory"):
        await node.renew()

    await node.sweep(["ROOM"], 100, Retention(rooms=50, records=50, most_records=10))

    await node.renew()
    assert not await node.commit([Change("NEW", snapshot=b"cards")], now=100)
    assert await node.find("ada") == "ROOM"
    await node.close()


async def test_rooms_marked_as_restored_say_so_until_their_next_snapshot(nodes, redis):
    one, _ = nodes
    assert await RedisStore(redis.url).mark_restored() == 1

    for _ in range(2):
        assert await one.claim("ROOM", 200) == Saved(b"cards", [], from_backup=True)
    await one.commit([Change("ROOM", snapshot=b"new cards")], now=201)
    assert await one.claim("ROOM", 202) == Saved(b"new cards", [])
