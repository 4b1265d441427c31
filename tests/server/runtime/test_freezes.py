"""A server that stood still does not hold that time against its players."""

from time import time

from eights_server.runtime import freezes
from tests.support.peers import table


async def test_a_turn_that_was_about_to_run_out_gets_the_grace_period(server, monkeypatch):
    ada, _ = await table(server.url, 2, turn_timer=1)
    monkeypatch.setattr(freezes, "time", lambda: time() + 600)
    first = await ada.expect("timer", "state")

    assert (first["type"], round(first["seconds"])) == ("timer", 30)
