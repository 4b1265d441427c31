"""The screens answer `wrong_password` by setting `client.password` and trying again."""

import pytest

from eights_client.failure import Failure
from eights_client.net.local_client import LocalClient
from tests.support.relays import relayed
from tests.support.servers import running
from tests.support.sessions import table


def passwords_heard(relay):
    return {message["password"] for message in relay.heard if message["type"] == "hello"}


async def test_a_password_goes_only_to_the_server_that_asked_for_it(tmp_path, server, client):
    async with running(tmp_path / "locked", password="sesame") as locked, relayed(server) as relay:
        with pytest.raises(Failure, match="needs a password"):
            await client.host("Ada", table(), locked.url)
        client.password = "sesame"
        await client.host("Ada", table(), locked.url)

        await client.host("Ada", table(), relay.url)

    assert passwords_heard(relay) == {None}


async def test_a_saved_seat_uses_its_own_password(tmp_path):
    async with running(tmp_path, password="sesame") as server, relayed(server) as relay:
        async with LocalClient("sesame") as client:
            await client.host("Ada", table(), relay.url)

        async with LocalClient("for another server") as client:
            await client.resume(client.saved()[0])

    assert passwords_heard(relay) == {"sesame"}


async def test_a_seat_is_continued_at_a_server_that_has_since_got_a_password(tmp_path, client):
    async with running(tmp_path) as server:
        await (await client.host("Ada", table(), server.url)).close()
    [saved] = client.saved()

    async with running(tmp_path, port=server.pool.port, password="sesame"):
        with pytest.raises(Failure, match="needs a password"):
            await client.resume(saved)
        client.password = "sesame"

        assert (await client.resume(saved)).room.you == 0
