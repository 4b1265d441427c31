"""What a client of release 0.1.0 stored opens whole."""

import json
import time

import pytest

from eights_client.net.local_client import LocalClient
from eights_client.saved.history.files import import_match
from eights_client.saved.history.store import History
from eights_client.saved.settings import Preferences, settings_path
from eights_protocol.rules import Rules
from tests.support.servers import running
from tests.support.sessions import finish_hand, my_turn


@pytest.fixture(autouse=True)
def home(v1, monkeypatch):
    """The sample is the user's home, a day after it was made: old joined seats are dropped."""
    monkeypatch.setenv("EIGHTS_HOME", str(v1 / "home"))
    seat = json.loads(next((v1 / "home/data/seats").glob("*.json")).read_bytes())
    real_time = time.time
    shift = seat["saved_at"] + 86_400 - real_time()
    monkeypatch.setattr(time, "time", lambda: real_time() + shift)


async def check_resumed(session, seen):
    state = await my_turn(session)

    assert (session.room.code, state.seq) == (seen["code"], seen["seq"])
    assert (state.hand, state.table.top) == (seen["hand"], seen["top"])
    assert (await finish_hand(session, state)).verdict == "fair"


@pytest.mark.parametrize("kind", ["solo", "hosted"])
async def test_a_game_on_this_computer_continues(expected, kind):
    async with LocalClient() as client:
        (saved,) = [seat for seat in client.saved() if seat.kind == kind]

        await check_resumed(await client.resume(saved), expected["client"][kind])


async def test_a_seat_on_another_server_is_taken_back(v1, expected):
    seen = expected["client"]["joined"]
    async with running(v1, data_dir=v1 / "stopped") as server, LocalClient() as client:
        (saved,) = [seat for seat in client.saved() if seat.kind == "joined"]

        assert (saved.name, saved.code) == ("Zoë", seen["code"])
        await check_resumed(await client.join("Zoë", f"{server.url}/{saved.code}"), seen)


def test_the_history_lists_and_loads_every_match(expected):
    history = History()

    for summary, seen in zip(history.matches(), expected["client"]["history"], strict=True):
        assert {name: getattr(summary, name) for name in seen} == seen
        match = history.load(summary.id)
        match.check()
        assert (len(match.hands), match.hands[-1].result.scores) == (seen["hands"], seen["scores"])
    assert sum(row.played for row in history.tally()) == 2


def test_a_match_file_passes_its_check(v1):
    assert import_match(v1 / "match.eights") == History().load(1)


def test_every_setting_keeps_its_value():
    preferences = Preferences(settings_path())
    now = preferences.now

    assert not preferences.problem
    assert (now.name, now.seats, now.level, now.pace, now.sort) == ("Zoë", 4, "hard", 0.5, "rank")
    assert (now.felt, now.mouse) == (False, False)
    assert (now.four_colour, now.ascii, now.bell) == (True, True, True)
    assert now.rules == Rules(
        preset="family", draw_limit=None, target=150, draw_two=True, skip="queen"
    )
