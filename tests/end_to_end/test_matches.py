"""Whole matches, against a server process, by clients that know only the protocol."""

import asyncio

import pytest

from tests.support.peers import table
from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("matches") / "data") as process:
        yield process


@pytest.mark.parametrize(
    ("humans", "seats", "preset", "level"),
    [(1, 2, "classic", "hard"), (3, 5, "party", "medium"), (7, 7, "family", "easy")],
)
async def test_people_finish_a_match_and_start_a_rematch(server, humans, seats, preset, level):
    peers = await table(server.url, humans, seats=seats, rules={"preset": preset}, level=level)
    endings = await asyncio.gather(*(peer.play_until("match_over") for peer in peers))

    result, ending = endings[0]["events"][-2:]
    best = min if preset == "family" else max
    assert all(state["events"] == endings[0]["events"] for state in endings)
    assert ending["winners"] == [result["scores"].index(best(result["scores"]))]
    assert [state["hand"] for state in endings] == result["hands"][:humans]

    for peer in peers:
        await peer.send("ready")
    rematch = await peers[0].expect("state")
    assert rematch["events"][-1]["scores"] == [0] * seats
    await asyncio.gather(*(peer.close() for peer in peers))


async def test_many_rooms_play_at_once(server):
    tables = [await table(server.url, 2, seats=3, rules={"hands": 1}) for _ in range(12)]
    peers = [peer for pair in tables for peer in pair]
    endings = await asyncio.gather(*(peer.play_until("match_over") for peer in peers))

    assert len({state["events"][-2]["secret"] for state in endings}) == 12
    await asyncio.gather(*(peer.close() for peer in peers))
