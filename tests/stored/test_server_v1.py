"""What a server of release 0.1.0 stored opens whole."""

import asyncio
import json
import time

import pytest

from eights_server.store.base import Retention
from eights_server.store.sqlite import SqliteStore
from tests.support.peers import Peer
from tests.support.servers import running
from tests.support.services import RedisProcess


async def sit_down(url, table):
    peers = []
    for player in table["players"]:
        peer = await Peer.hello(url, player["name"], token=player["token"])
        room = await peer.expect("room")
        assert (room["code"], room["you"]) == (table["code"], player["seat"])
        assert room["rules"].items() >= table["rules"].items()
        peers.append(peer)
    return peers


async def check_records(peer, table):
    for number in range(1, table["finished"] + 1):
        await peer.send("ask_record", number=number)
        events = (await peer.expect("record"))["record"]["events"]
        assert [event["number"] for event in events if event["type"] == "dealt"] == [number]


async def check_whole(url, saved):
    """Everyone gets their seat and sees what they saw last, and each table plays a hand out."""
    for table in saved["tables"].values():
        peers = await sit_down(url, table)
        assert peers[0].socket.response.headers["Eights-Server"] == saved["identity"]
        assert peers[0].room["phase"] == table["phase"]
        if table["phase"] == "lobby":
            await peers[0].send("start")
        for peer, player in zip(peers, table["players"], strict=True):
            state = await peer.expect("state")
            if seen := player["state"]:
                assert state["table"].items() >= seen["table"].items()
                assert [state[part] for part in ("seq", "hand", "legal")] == [
                    seen[part] for part in ("seq", "hand", "legal")
                ]
        if peers[0].state["table"]["turn"] is None:
            for peer in peers:
                await peer.send("ready")
            for peer in peers:
                await peer.expect("state")
        await asyncio.gather(*(peer.play_until("hand_over") for peer in peers))
        await check_records(peers[0], table)


@pytest.mark.parametrize("folder", ["stopped", "killed"])
async def test_a_data_folder_resumes_every_table(v1, expected, folder):
    async with running(v1, data_dir=v1 / folder) as server:
        await check_whole(server.url, expected["server"])


async def test_a_backup_keeps_every_seat_and_finished_hand_and_is_known_as_one(v1, expected):
    (v1 / "server").mkdir()
    (v1 / "backup.sqlite").rename(v1 / "server" / "eights.sqlite")

    async with running(v1) as server:
        for table in expected["server"]["tables"].values():
            peers = await sit_down(server.url, table)
            await check_records(peers[0], table)
            assert peers[0].last.get("notice") or await peers[0].expect("notice")
            assert peers[0].last["notice"]["code"] == "restored"


async def test_old_data_does_not_count_as_abandoned_on_its_first_start(v1, expected):
    a_year_on = time.time() + 365 * 86_400
    store = SqliteStore(v1 / "stopped", clock=lambda: a_year_on)
    await store.open("ws://node")
    await store.sweep([], a_year_on, Retention(rooms=3600, records=3600, most_records=100))
    await store.close()

    async with running(v1, data_dir=v1 / "stopped") as server:
        table = expected["server"]["tables"]["second_hand"]
        await check_records((await sit_down(server.url, table))[0], table)


@pytest.mark.system
async def test_the_keys_in_redis_resume_every_table(v1, expected):
    library = pytest.importorskip("redis")
    with RedisProcess(v1) as redis, library.Redis.from_url(redis.url) as client:
        for key, dump in json.loads((v1 / "redis.json").read_bytes()).items():
            client.restore(key, 0, bytes.fromhex(dump))

        async with running(v1, redis=redis.url) as server:
            await check_whole(server.url, expected["redis"])
