"""wss://, served directly and through nginx as docs/hosting.md sets it up."""

import asyncio
import re
from pathlib import Path

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from eights_client.net.sdk import play_at
from eights_server.bots.levels import make_bot
from eights_server.net import limits
from tests.support.peers import Peer, table
from tests.support.servers import running
from tests.support.services import free_port, nginx

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A file with a key and a certificate for localhost, which this process trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    issued = authority.issue_cert("localhost", "127.0.0.1")
    issued.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    return tmp_path / "server.pem"


async def play_a_match(url, host):
    guest = asyncio.create_task(play_at(make_bot("easy"), f"{url}/{host.code}", name="Bo"))
    await host.expect("room", where=lambda room: room["seats"][1]["name"] == "Bo")
    await host.send("start")
    ending = await host.play_until("match_over")

    assert (await guest).winners == ending["events"][-1]["winners"]


def documented_proxy(port, server, certificate):
    block = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace(":8808", f":{server.pool.port}")
    return re.sub(r"/etc/\S+\.pem", str(certificate), block)


async def test_a_match_over_the_servers_own_tls(tmp_path, certificate):
    async with running(tmp_path, tls_cert=certificate) as server:
        (ada,) = await table(server.url, 1, start=False, rules={"hands": 1})

        assert server.url.startswith("wss://")
        await play_a_match(server.url, ada)


async def test_connections_that_never_begin_their_tls_are_limited_too(tmp_path, certificate):
    async with running(tmp_path, tls_cert=certificate, max_connections_per_address=2) as server:
        silent = [await asyncio.open_connection("127.0.0.1", server.pool.port) for _ in range(3)]

        assert await asyncio.wait_for(silent[2][0].read(), 5) == b""
        assert not silent[0][0].at_eof()
        for _, writer in silent:
            writer.close()


@pytest.mark.system
async def test_a_match_through_nginx_after_idling_past_its_time_out(
    tmp_path, certificate, monkeypatch
):
    monkeypatch.setattr(limits, "PING_AFTER_SECONDS", 0.2)
    port = free_port()
    url = f"wss://localhost:{port}/eights"
    async with running(tmp_path, trusted_proxies="127.0.0.1") as server:
        block = documented_proxy(port, server, certificate)
        with nginx(tmp_path, port, f"proxy_read_timeout 3s;\n{block}"):
            quiet = {"ping_interval": None, "local_addr": ("127.0.0.7", 0)}
            (ada,) = await table(url, 1, start=False, rules={"hands": 1}, connect=quiet)
            await asyncio.sleep(4.5)  # on nginx's clock, which cannot be injected

            assert [connection.address for connection in server.pool.connections] == ["127.0.0.7"]
            await play_a_match(url, ada)


@pytest.mark.system
async def test_a_proxy_that_nobody_named_admits_no_one(tmp_path, certificate):
    port = free_port()
    async with running(tmp_path) as server:
        with (
            nginx(tmp_path, port, documented_proxy(port, server, certificate)),
            pytest.raises(InvalidStatus, match="403"),
        ):
            await Peer.connect(f"wss://localhost:{port}/eights")
