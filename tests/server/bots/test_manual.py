"""The bot in docs/bots.md, run as that page says."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.peers import table
from tests.support.servers import running

MANUAL = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def saved_as_told(tmp_path):
    for name, code in re.findall(r"Save this as `(\w+\.py)`.*?```python\n(.*?)```", MANUAL, re.S):
        (tmp_path / name).write_text(code, "utf-8")


def test_the_manuals_bot_beats_easy_in_the_arena(tmp_path):
    program, bot, *_ = shlex.split(re.search(r"^eights-arena mybot.*", MANUAL, re.M)[0])
    command = [Path(sys.executable).with_name(program), bot, "easy", "--hands=400", "--seed=1"]

    output = subprocess.check_output([*command, "--jobs=1", "--json"], cwd=tmp_path)

    assert json.loads(output)["interval"][0] > 0.5


async def test_the_manuals_bot_plays_a_match_at_a_live_table(tmp_path):
    async with running(tmp_path) as server:
        [host] = await table(server.url, 1, seats=3, start=False, level="hard", rules={"hands": 1})
        bot = await asyncio.create_subprocess_exec(
            sys.executable,
            "play.py",
            f"{server.url}/{host.code}",
            cwd=tmp_path,
            stdout=subprocess.PIPE,
        )
        await host.expect("room", where=lambda room: room["seats"][1]["name"] == "Robo")
        await host.send("start")
        *_, result, over = (await host.play_until("match_over"))["events"]
        output, _ = await bot.communicate()
        await host.close()

    verdict = "Won" if over["winners"] == [1] else "Lost"
    assert output.decode().strip() == f"{verdict} {result['scores']}"
