from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eights_client.failure import Failure
from eights_client.net.address import is_nearby, join_command, parse_server, parse_where

ADDRESSES = {
    "den": "ws://den:8808",
    "Den.Local": "ws://den.local:8808",
    "den:9000": "ws://den:9000",
    "192.168.1.20": "ws://192.168.1.20:8808",
    "192.168.1.20 : 9000": "ws://192.168.1.20:9000",
    "fd00::20": "ws://[fd00::20]:8808",
    "[::1]": "ws://[::1]:8808",
    "[FD00::20]:9000": "ws://[fd00::20]:9000",
    "fe80::1%Eth0": "ws://[fe80::1%Eth0]:8808",
    "ws://den": "ws://den:8808",
    "WS://den:9000": "ws://den:9000",
    "wss://example.org": "wss://example.org",
    "wss://example.org/eights": "wss://example.org/eights",
    "https://example.org:8443/games/eights": "wss://example.org:8443/games/eights",
}


@pytest.mark.parametrize(("typed", "url"), ADDRESSES.items())
def test_an_address_is_read_with_or_without_a_code_a_slash_or_spaces(typed, url):
    for ending in ("", "/", "  \r\n"):
        assert parse_where(f"\ufeff {typed}{ending}") == (url, None)
        assert parse_server(f"{typed}{ending}") == url
        for code in ("/KM7X4P", " / km7x4p", "/km7 x4p", "/KM7-X4P"):
            assert parse_where(f"{typed}{code}{ending}") == (url, "KM7X4P")


@pytest.mark.parametrize("url", ADDRESSES.values())
def test_the_join_command_can_be_pasted_whole(url):
    assert parse_where(join_command(url, "KM7X4P")) == (url, "KM7X4P")


def test_the_join_command_leaves_out_what_goes_without_saying():
    assert join_command("ws://192.168.1.20:8808", "KM7X4P") == "eights join 192.168.1.20/KM7X4P"


@pytest.mark.parametrize("typed", ["KM7X4P", " km7 x4p ", "km7-x4p"])
def test_a_code_alone_has_no_address(typed):
    assert parse_where(typed) == (None, "KM7X4P")


def test_a_host_named_like_a_code_is_a_host_where_one_is_expected():
    assert parse_server("redhat") == "ws://redhat:8808"
    assert parse_where("redhat/KM7X4P") == ("ws://redhat:8808", "KM7X4P")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a table's code"),
        ("den:0", "a port is a number"),
        ("den:70000", "a port is a number"),
        ("den:http", "a port is a number"),
        ("ftp://den", "ws:// or wss://"),
        ("ada@den", "should look like"),
        ("[nonsense]", "should look like"),
        ("/KM7X4P", "should look like"),
        ("den/KM7?4P", "a code is 6 letters and digits"),
        ("x" * 301, "at most 300 characters"),
    ],
)
def test_a_bad_address_is_told_why(typed, cause):
    with pytest.raises(Failure, match=cause):
        parse_where(typed)


@given(st.text(st.sampled_from("ws:/[].%@ 18aK٣²é\x1b"), max_size=24))
def test_whatever_is_typed_is_read_or_refused(typed):
    with suppress(Failure):
        url, code = parse_where(typed)
        assert code or url.startswith(("ws://", "wss://"))


def test_nearby_means_this_machine_or_its_network():
    near = ["localhost", "den", "den.local", "127.0.0.1", "::1", "10.1.2.3", "::ffff:10.0.0.1"]
    assert all(map(is_nearby, near))
    assert not any(map(is_nearby, ["example.org", "8.8.8.8", "2600::1", "::ffff:8.8.8.8"]))
