"""Who is connecting, and are they admitted? Decided from the handshake alone."""

from hmac import compare_digest
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final, NamedTuple, TypeAlias

from pydantic import SecretStr
from websockets.datastructures import Headers

from eights_protocol.handshake import (
    GATEWAY_HEADER,
    SUBPROTOCOL,
    VERSION,
    version_advice,
    versions_in,
)
from eights_protocol.lan import is_neighbour, unmapped
from eights_server.settings import ServerSettings

Address: TypeAlias = IPv4Address | IPv6Address

_FORWARDING_HEADERS: Final = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Proto")


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class Caller(NamedTuple):
    address: str  # what the limits count against
    on_this_machine: bool


def parse_address(text: str) -> Address:
    return unmapped(ip_address(text.partition("%")[0]))


def counted_as(address: Address) -> str:
    """One internet subscriber has a whole IPv6 /64, so it counts as one address."""
    if address.version == 6 and address.is_global:
        return str(ip_network((address, 64), strict=False))
    return str(address)


def matches(secret: SecretStr, given: str | None) -> bool:
    expected = secret.get_secret_value().encode()
    return compare_digest(expected, (given or "").strip().encode(errors="replace"))


def is_trusted(peer: Address, settings: ServerSettings) -> bool:
    return any(peer in network for network in settings.trusted_proxies)


def admit(peer: Address, headers: Headers, settings: ServerSettings) -> Caller:
    """Raises TurnedAway."""
    key = settings.gateway_key
    by_gateway = bool(key and matches(key, "".join(headers.get_all(GATEWAY_HEADER))))
    real = _real_address(peer, headers, settings, by_gateway)
    if not settings.admits_everyone:
        if real is None:
            raise TurnedAway(
                HTTPStatus.FORBIDDEN,
                "This server admits only its own network, and a proxy hides your address. "
                "Its operator can set --trusted-proxies or a password.",
            )
        if not is_neighbour(real):
            raise TurnedAway(
                HTTPStatus.FORBIDDEN,
                "This server admits only its own network. Its operator can set a password.",
            )
    if not set(headers.get_all("Origin")) <= set(settings.allowed_origins):
        raise TurnedAway(HTTPStatus.FORBIDDEN, "This server does not admit that web page.")
    _check_version(headers)
    local = peer.is_loopback and (by_gateway or real == peer)
    return Caller(counted_as(real or peer), local)


def _real_address(
    peer: Address, headers: Headers, settings: ServerSettings, by_gateway: bool
) -> Address | None:
    """None if a proxy is in the way and does not say, or cannot be believed."""
    if not by_gateway and not is_trusted(peer, settings):
        return None if any(name in headers for name in _FORWARDING_HEADERS) else peer
    # Each proxy appends its caller, so only the entries from the right up to a stranger are true.
    address = None
    for hop in reversed(",".join(headers.get_all("X-Forwarded-For")).split(",")):
        try:
            address = parse_address(hop.strip())
        except ValueError:
            return None
        if not is_trusted(address, settings):
            break
    return address


def _check_version(headers: Headers) -> None:
    offered = versions_in(",".join(headers.get_all("Sec-WebSocket-Protocol")).split(","))
    if not offered:
        raise TurnedAway(
            HTTPStatus.BAD_REQUEST,
            f"This is a Crazy Eights server. Join it with `eights join`, or speak {SUBPROTOCOL}.",
        )
    if VERSION not in offered:
        advice = version_advice(client=max(offered), server=VERSION)
        raise TurnedAway(HTTPStatus.BAD_REQUEST, advice)
