"""One suite for every store."""

from contextlib import ExitStack

import pytest

from eights_server.store.base import Change, Retention, Saved
from eights_server.store.optional import redis_store
from eights_server.store.sqlite import SqliteStore
from tests.support.services import RedisProcess


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.system)])
def new_store(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "sqlite":
            yield lambda: SqliteStore(tmp_path)
        else:
            redis = stack.enter_context(RedisProcess(tmp_path))
            yield lambda: redis_store(redis.url)


@pytest.fixture
async def store(new_store):
    store = new_store()
    await store.open("ws://node")
    await store.commit(
        [Change("ROOM", snapshot=b"\x00\xffone", token_hashes=["ada", "bo"])], now=100
    )
    yield store
    await store.close()


async def test_a_room_is_its_snapshot_and_the_moves_since(store):
    await store.commit([Change("ROOM", moves=["7H", "draw"])], now=101)
    await store.commit([Change("ROOM", moves=["8H:S"], after=2)], now=102)

    assert await store.claim("ROOM", 200) == Saved(b"\x00\xffone", ["7H", "draw", "8H:S"])
    assert await store.claim("OTHER", 200) is None


async def test_a_snapshot_replaces_the_moves_and_the_seats(store):
    await store.commit([Change("ROOM", moves=["7H"])], now=101)
    await store.commit([Change("ROOM", snapshot=b"two", token_hashes=["bo", "cy"])], now=102)

    assert await store.claim("ROOM", 200) == Saved(b"two", [])
    assert [await store.find(key) for key in ("ada", "bo", "cy")] == [None, "ROOM", "ROOM"]


async def test_one_commit_holds_many_rooms(store):
    changes = [Change(f"R{number}", snapshot=b"%d" % number) for number in range(500)]

    assert not await store.commit([*changes, Change("ROOM", moves=["7H"])], now=101)
    assert (await store.claim("R499", 200)).snapshot == b"499"
    assert (await store.claim("ROOM", 200)).moves == ["7H"]


async def test_a_deleted_room_leaves_only_its_finished_hands(store):
    await store.commit([Change("ROOM", [("match", 1, b"\x93record")], ["7H"])], now=101)
    await store.commit([Change("ROOM", delete=True)], now=102)

    assert (await store.claim("ROOM", 200), await store.find("ada")) == (None, None)
    assert [await store.record("match", number) for number in (1, 2)] == [b"\x93record", None]


async def test_a_sweep_deletes_what_is_old_and_not_in_use(store):
    records = [("match", 1, b"old")]
    await store.commit([Change("BUSY", records, snapshot=b"busy")], now=100)
    await store.commit([Change("NEW", [("match", 2, b"new")], snapshot=b"new")], now=190)
    await store.sweep(["BUSY"], 200, Retention(rooms=150, records=150, most_records=2))
    assert await store.find("ada") and await store.record("match", 1)
    await store.sweep(["BUSY"], 200, Retention(rooms=50, records=50, most_records=2))

    assert [bool(await store.claim(code, 200)) for code in ("ROOM", "BUSY", "NEW")] == [0, 1, 1]
    assert [await store.record("match", number) for number in (1, 2)] == [None, b"new"]
    assert await store.find("ada") is None


async def test_past_the_most_records_the_oldest_go(store):
    for number in range(5):
        await store.commit([Change("ROOM", [("match", number, b"r")], snapshot=b"s")], 100 + number)
    await store.sweep([], 200, Retention(rooms=500, records=500, most_records=2))

    assert [bool(await store.record("match", number)) for number in range(5)] == [0, 0, 0, 1, 1]


async def test_rooms_and_identity_outlast_the_server(new_store):
    first, second = new_store(), new_store()
    identity = await first.open("ws://node")
    await first.commit([Change("ROOM", snapshot=b"one", token_hashes=["ada"])], now=100)
    await first.close()

    assert await second.open("ws://other") == identity
    assert await second.claim(await second.find("ada"), 200) == Saved(b"one", [])
    await second.close()


async def test_a_kept_room_outlasts_the_others_but_not_for_ever(store):
    keep = Retention(rooms=50, records=50, most_records=2, kept_rooms=200_000)
    await store.commit([Change("KEPT", snapshot=b"s", token_hashes=["cy"], kept=True)], now=100)
    await store.sweep([], 100_000, keep)
    assert (await store.find("ada"), await store.find("cy")) == (None, "KEPT")
    await store.sweep([], 300_000, keep)

    assert await store.find("cy") is None
