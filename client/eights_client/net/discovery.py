"""Finding servers on the LAN by mDNS. Only their addresses come that way, and from strangers."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from ipaddress import IPv4Address, IPv4Interface
from typing import TYPE_CHECKING, Final

import ifaddr

from eights_client.failure import Failure
from eights_client.net.address import url_of
from eights_client.net.route import Arrival, Route
from eights_client.net.tables import FoundTable, TableFeed, ask_tables, follow_server
from eights_protocol.handshake import MDNS_SERVICE

if TYPE_CHECKING:
    from zeroconf import Zeroconf

NOTHING_FOUND: Final = (
    "No open tables found. Host one with `eights host`, or type the ADDRESS/CODE that your "
    "host's lobby shows: guest Wi-Fi and firewalls can hide tables."
)
LIST_SECONDS: Final = 1.5
STRAGGLER_SECONDS: Final = 0.3  # how much longer a list waits, after each table that it hears of
FIND_SECONDS: Final = 3.0
RECHECK_SECONDS: Final = 3.0
_MAX_ADDRESSES: Final = 8


async def list_tables(server: str | None = None, password: str | None = None) -> list[FoundTable]:
    """The open tables at the server with this URL, or else on the LAN."""
    if server:
        async with aclosing(follow_server(Route(server, password))) as lists:
            return await anext(lists)
    async with aclosing(follow_lan()) as lists:
        found = await anext(lists)
        with suppress(TimeoutError):
            async with asyncio.timeout(LIST_SECONDS), asyncio.timeout(None) as quiet:
                async for tables in lists:
                    found = tables
                    quiet.reschedule(asyncio.get_running_loop().time() + STRAGGLER_SECONDS)
    return found


async def find_table(code: str) -> FoundTable:
    """The listed table with this code. The code itself is sent nowhere."""
    with suppress(TimeoutError):
        async with asyncio.timeout(FIND_SECONDS), aclosing(follow_lan()) as lists:
            async for tables in lists:
                for found in tables:
                    if found.listing.code == code:
                        return found
    message = f"No table {code} is listed on this network: try ADDRESS/{code}, as its lobby shows."
    raise Failure("no_such_room", message)


async def follow_lan() -> AsyncGenerator[list[FoundTable]]:
    """The open tables on the LAN, now and as they change. With discovery off, one empty list."""
    if os.environ.get("EIGHTS_DISCOVERY", "").strip().lower() in ("off", "0", "false", "no"):
        yield []
        return
    feed = TableFeed(typed=False)
    # Only multicast hears a new server announce itself. But a server repeats a multicast answer
    # at most once a second, while a query from a port of our own is answered at once.
    browsers = [asyncio.create_task(_browse(feed, unicast=mode)) for mode in (True, False)]
    try:
        async for tables in feed.lists():
            yield tables
    finally:
        for browser in browsers:
            browser.cancel()
        await asyncio.gather(*browsers, feed.close(), return_exceptions=True)


async def _browse(feed: TableFeed, *, unicast: bool) -> None:
    """Browse on every interface, starting afresh when the machine changes networks."""
    from zeroconf import DNSQuestionType, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    def on_change(
        zeroconf: "Zeroconf", service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is not ServiceStateChange.Removed:
            if not feed.is_live(name):
                feed.add(name, lambda: _reach(zeroconf, name))
        elif not unicast:
            feed.remove(name)

    question = DNSQuestionType.QU if unicast else DNSQuestionType.QM
    while True:
        interfaces = _interfaces()
        addresses = [str(face.ip) for face in interfaces]
        with suppress(OSError, RuntimeError):  # no multicast here; typed addresses still work
            async with (
                AsyncZeroconf(addresses, unicast=unicast) as mdns,
                AsyncServiceBrowser(
                    mdns.zeroconf, MDNS_SERVICE, [on_change], question_type=question
                ),
            ):
                await _change_of(interfaces)
        await _change_of(interfaces)


async def _change_of(interfaces: list[IPv4Interface]) -> None:
    while _interfaces() == interfaces:
        await asyncio.sleep(RECHECK_SECONDS)


def _interfaces() -> list[IPv4Interface]:
    found = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    faces = [IPv4Interface((ip.ip, ip.network_prefix)) for ip in found]
    # With no network at all, two terminals on one computer still find each other.
    return [face for face in faces if not face.is_loopback] or faces


async def _reach(zeroconf: "Zeroconf", name: str) -> Arrival:
    """Ask an announced server for its tables, at the first of its addresses that answers."""
    from zeroconf import BadTypeInNameException, IPVersion
    from zeroconf.asyncio import AsyncServiceInfo

    with suppress(BadTypeInNameException):
        info = AsyncServiceInfo(MDNS_SERVICE, name)
        if await info.async_request(zeroconf, 2000) and info.port:
            tls = info.properties.get(b"tls") == b"1"
            for address in on_our_networks(info.parsed_addresses(IPVersion.V4Only), _interfaces()):
                with suppress(Failure):
                    return await ask_tables(Route(url_of(address, info.port, tls=tls)))
    raise Failure("unreachable", "The announced server does not answer.")


def on_our_networks(addresses: list[str], interfaces: list[IPv4Interface]) -> list[str]:
    """The announced addresses worth trying, best first. Nobody can send us beyond our own links.

    One that is also ours comes last: every machine with Docker has the same bridge address.
    """
    own = {str(face.ip) for face in interfaces}
    near = [at for at in addresses if any(IPv4Address(at) in face.network for face in interfaces)]
    return sorted(near, key=lambda at: (at in own, not at.startswith("192.168.")))[:_MAX_ADDRESSES]
