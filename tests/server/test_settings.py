"""Settings as people type them, in a shell, a unit file or Windows' `set`."""

import os
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
from pydantic import ValidationError

from eights_client import folders
from eights_server.settings import ServerSettings


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *(("discovery", word, "off") for word in ("false", "0", " No ", "OFF", '"off"')),
        *(("discovery", word, "on") for word in ("true", "1", "Yes", "enabled", " ")),
        ("public", " True\r", True),
        ("no_limits", "'off'", False),
        ("port", ' "9000" ', 9000),
        ("port", "  ", 8808),
        ("pace", "0,5", 0.5),
        ("max_rooms", "10,000", 10_000),
        ("log_level", " WARNING ", "warning"),
        ("host", "[::1] ", "::1"),
        ("host", "*", ""),
        ("advertise", "HTTPS://cards.example/eights", "wss://cards.example/eights"),
        ("published_on", " 192.168.1.20 ", ip_address("192.168.1.20")),
        ("trusted_proxies", "172.17.0.1/16", [ip_network("172.17.0.0/16")]),
        ("trusted_proxies", '["10.0.0.1", "::1"]', [ip_network("10.0.0.1"), ip_network("::1")]),
        ("allowed_origins", "https://Cards.example:443/play/;", ["https://cards.example"]),
        ("data_dir", " ~/games ", Path.home() / "games"),
    ],
)
def test_a_variable_works_like_its_clean_form(monkeypatch, name, typed, value):
    monkeypatch.setenv(f"EIGHTS_{name.upper()}", typed)

    assert getattr(ServerSettings(), name) == value


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("discovery", "maybe", "give on or off"),
        ("grace", "30s", "a number, with no unit"),
        ("pace", "nan", "a number"),
        ("port", "80.5", "integer"),
        ("host", "0.0.0.0:8808", "the port is another setting"),
        ("log_level", "debug", "one of info, warning, error"),
        ("trusted_proxies", "proxy", "a network as 10.0.0.0/24"),
        ("allowed_origins", "cards.example", "with its scheme"),
        ("advertise", "ftp://cards.example", "ws:// or wss://"),
        ("tls_cert", "~/no-such.pem", "no-such.pem is not a file"),
        ("password", " ", "at least 1"),
    ],
)
def test_a_mistake_says_what_to_give(name, typed, advice):
    with pytest.raises(ValidationError, match=advice):
        ServerSettings(**{name: typed})


@pytest.mark.skipif(os.name != "posix", reason="SQLite's limit is higher on Windows")
def test_a_folder_that_is_too_deep_for_sqlite_says_so():
    with pytest.raises(ValidationError, match="Choose a shorter one"):
        ServerSettings(data_dir="/deep" * 100)


def test_the_clients_home_may_begin_with_a_tilde_or_have_stray_spaces(monkeypatch):
    monkeypatch.setenv("EIGHTS_HOME", " ~/cards ")

    assert folders.data_dir() == Path.home() / "cards" / "data"
