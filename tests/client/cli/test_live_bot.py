"""`eights bot`, run as its own process from the folder that holds the bot."""

import asyncio
import sys

import pytest

from eights_client.cli import main
from eights_protocol.rules import Rules
from tests.support.peers import table

BOTS = """
class Keen:
    def choose(self, room, state):
        return state.legal[0]

    def hand_ended(self, room, state, result):
        print("told", room.you, result in state.events)

class Careless(Keen):
    def hand_ended(self, room, state, result):
        return 1 / 0
"""


async def run_bot(server, folder, *arguments):
    (folder / "mybot.py").write_text(BOTS)
    [host] = await table(server.url, 1, seats=2, start=False, rules=Rules(hands=2).model_dump())
    # With -P the current directory is not on the path, as with an installed command.
    command = ["-P", "-m", "eights_client", "bot", *arguments, f"{server.url}/{host.code}"]
    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        sys.executable, *command, cwd=folder, stdout=pipe, stderr=pipe
    )
    await host.expect("room", where=lambda room: room["seats"][1]["kind"] == "human")
    await host.send("start")
    await host.play_until("match_over")
    out, err = await bot.communicate()
    await host.close()
    return bot.returncode, out.decode().splitlines(), err.decode()


async def test_a_bot_in_the_current_folder_plays_a_match_and_hears_each_hand_end(server, tmp_path):
    code, lines, errors = await run_bot(server, tmp_path, "--name", "Robo", "mybot:Keen")

    assert (code, errors) == (0, "")
    assert lines.count("told 1 True") == sum("won the hand" in line for line in lines) >= 2
    assert lines[-1] in ("Robo won the match.", "Robo lost the match.")


@pytest.mark.system
async def test_a_bot_that_fails_gives_up_its_seat_and_is_shown_only_its_own_code(server, tmp_path):
    code, _, errors = await run_bot(server, tmp_path, "./mybot.py:Careless")

    assert code == 1
    assert errors.startswith("./mybot.py:Careless failed in hand_ended:")
    assert errors.count('File "') == 1
    assert "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Hard", "the host seats them in the lobby"),
        ("mybot", "Use module:Class"),
        ("nobot:Bot", "There is no module 'nobot'"),
        ("bots/mybot.py:Bot", "in the folder that holds the bot"),
        ("json:Bot", "json has no class 'Bot'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_before_any_table_is_looked_for(
    name, why, monkeypatch
):
    monkeypatch.setattr(sys, "path", sys.path.copy())

    with pytest.raises(SystemExit, match=why):
        main(["bot", name, "127.0.0.1:1/ACDEFH"])
