"""News that a player must not miss, in both clients."""

import pytest

from eights_client.model.visit import Visit
from eights_client.plain.announcer import Announcer
from eights_client.plain.console import Console
from eights_client.saved.settings import Preferences
from eights_protocol.updates import Notice
from tests.support.screens import SIZES, Rigged, seated

NEWS = "The server went back, so later play is lost."


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("code", ["restored", "unfair"])
async def test_it_stays_on_the_screen_whatever_follows_until_a_key_is_pressed(code, size):
    table = Rigged("5S", ["3S QH", "KC 2C"])
    async with seated(table, size) as viewer:
        table.change_seat(0, status="covered")
        table.tell(Notice(code=code, message=NEWS))
        table.tell(Notice(code=code, message=NEWS))
        table.change_seat(0, status="here")
        table.play("3S")

        await viewer.sees("The server went back, so")
        assert "OK" in viewer.lines[-1]
        await viewer.press("enter")
        assert "OK" not in viewer.lines[-1]
        assert table.moves == []


def test_the_plain_client_says_it(capsys):
    table = Rigged("5S", ["3S QH", "KC 2C"])
    table.tell(Notice(code="restored", message=NEWS))

    table.hand_news_to(Announcer(Console(), Visit(table, Preferences(), lambda: 0)).hear)

    assert NEWS in capsys.readouterr().out
