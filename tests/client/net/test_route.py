import socket
import ssl
from http import HTTPStatus

import pytest
import trustme

from eights_client.failure import Failure
from eights_client.net.route import Route
from eights_protocol.codec import encode
from eights_protocol.requests import AskTables
from eights_protocol.updates import Notice, Tables
from tests.support.relays import Relay, Script, listening
from tests.support.servers import running
from tests.support.sessions import table, until


async def tables_at(url, **route):
    arrival = await Route(url, **route).enter("Ada", AskTables())
    await arrival.connection.close()
    return arrival.answer


async def failure_at(url, **route):
    with pytest.raises(Failure) as raised:
        await tables_at(url, **route)
    return raised.value


def redirecting(url):
    return Script(lambda message: {"type": "redirect", "url": url})


@pytest.fixture
def tls(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


async def test_a_server_that_is_not_running_is_named(closed_port):
    failure = await failure_at(f"ws://127.0.0.1:{closed_port}")

    assert str(failure).startswith(f"Cannot reach 127.0.0.1:{closed_port}")


async def test_a_proxy_does_not_capture_loopback(server, closed_port, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "")

    assert await tables_at(server.url) == Tables(tables=[])


async def test_another_version_is_told_which_side_to_upgrade():
    def speak_version_2(connection, request, response):
        response.headers["Eights-Protocol"] = "eights.v2"

    async with listening(None, subprotocols=["eights.v2"], process_response=speak_version_2) as url:
        failure = await failure_at(url)

    assert "version 1 and the server speaks version 2: upgrade the client" in str(failure)


async def test_some_other_websocket_server_is_not_ours():
    async with listening(Script(dict), subprotocols=None) as url:
        assert "is not a Crazy Eights server" in str(await failure_at(url))


async def test_a_refusal_is_shown_as_plain_text():
    def refuse(connection, request):
        return connection.respond(HTTPStatus.FORBIDDEN, "\x1b[2JNot today.\n")

    async with listening(None, process_request=refuse) as url:
        assert str(await failure_at(url)) == "[2JNot today."


async def test_a_password_is_asked_for_by_code(tmp_path):
    async with running(tmp_path, password="sesame") as server:
        assert (await failure_at(server.url)).code == "wrong_password"
        assert await tables_at(server.url, password="sesame") == Tables(tables=[])


async def test_a_redirect_is_followed_within_a_cluster(server):
    async with listening(redirecting(server.url), server.registry.store.identity) as url:
        assert await tables_at(url) == Tables(tables=[])


async def test_a_redirect_to_another_server_is_told_no_secret():
    stranger = Script(dict)
    async with listening(stranger, "stranger") as far, listening(redirecting(far)) as url:
        assert (await failure_at(url, password="sesame")).code == "other_server"

    assert stranger.heard == []


async def test_redirects_in_a_circle_end():
    circle = Script(lambda message: {"type": "redirect", "url": url})
    async with listening(circle) as url:
        assert "keeps redirecting" in str(await failure_at(url))

    assert len(circle.heard) == 5


async def test_a_redirect_never_leaves_tls(tls):
    plain = Script(dict)
    async with listening(plain) as far, listening(redirecting(far), ssl=tls) as url:
        assert "without TLS" in str(await failure_at(url))

    assert plain.heard == []


async def test_an_unknown_certificate_is_refused(tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    async with listening(Script(dict), ssl=tls) as url:
        assert "is not trusted" in str(await failure_at(url))


async def test_an_http_redirect_is_not_followed(server):
    def send_on(connection, request):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = server.url
        return response

    async with listening(None, process_request=send_on, process_response=None) as url:
        assert "HTTP 302" in str(await failure_at(url))


async def test_a_notice_that_comes_ahead_of_the_room_is_not_lost(server, client):
    async def warn_first(socket):
        await socket.send(encode(Notice(code="restored", message="Went back.")))
        await Relay(server.url)(socket)

    async with listening(warn_first) as url:
        session = await client.host("Ada", table(), url)

        assert (await until(session, Notice)).code == "restored"
        await session.leave()


async def test_a_node_is_remembered_although_a_later_welcome_leaves_it_out(server):
    route = Route(server.url, nodes=["ws://127.0.0.1:1"])

    await (await route.ask(AskTables())).connection.close()

    assert route.nodes == ["ws://127.0.0.1:1"]
