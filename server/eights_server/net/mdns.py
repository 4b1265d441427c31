"""Tell the LAN, by mDNS, that a server is here. Its tables are asked for, never announced."""

import asyncio
import logging
from importlib import import_module
from ipaddress import ip_address
from typing import Final

from eights_protocol.handshake import MDNS_SERVICE
from eights_protocol.lan import lan_addresses as lan_addresses

log = logging.getLogger(__name__)

# A laptop changes networks, and a server can start before its network is up.
RECHECK_SECONDS: Final = 2.0


async def announce(identity: str, host: str, port: int, tls: bool) -> None:
    """Announce the server that listens on `host` until cancelled. Trouble is only logged."""
    if not _addresses_of(host):
        return
    await asyncio.to_thread(import_module, "zeroconf.asyncio")  # slow enough to delay a move
    while True:
        addresses = _addresses_of(host)
        try:
            await _announce_while_unchanged(identity, host, addresses, port, tls)
        except Exception as error:
            log.warning("Cannot announce on the LAN, so players must type the address: %r", error)
            await _change_of(host, addresses)


async def _announce_while_unchanged(
    identity: str, host: str, addresses: list[str], port: int, tls: bool
) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    if not addresses:
        await _change_of(host, addresses)
        return
    # The nodes of a cluster share an identity, so the name also has what tells them apart.
    name = f"eights-{identity[:16]}-{addresses[0].replace('.', '-')}-{port}"
    service = AsyncServiceInfo(
        MDNS_SERVICE,
        f"{name}.{MDNS_SERVICE}",
        server=f"{name}.local.",
        port=port,
        parsed_addresses=addresses,
        properties={"tls": "1" if tls else "0"},
    )
    async with AsyncZeroconf(interfaces=addresses) as zeroconf:
        # The name is ours alone, so the second that probing for a clash takes is skipped.
        await (await zeroconf.async_register_service(service, cooperating_responders=True))
        await _change_of(host, addresses)


async def _change_of(host: str, addresses: list[str]) -> None:
    while _addresses_of(host) == addresses:
        await asyncio.sleep(RECHECK_SECONDS)


def _addresses_of(host: str) -> list[str]:
    if _is_everywhere(host):
        return lan_addresses() or ["127.0.0.1"]  # with no network, for this computer's terminals
    return [host] if host in lan_addresses() else []


def _is_everywhere(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return not host
