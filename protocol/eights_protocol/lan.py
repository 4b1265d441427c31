"""Which addresses count as a home or office network."""

from ipaddress import IPv4Address, IPv6Address, ip_network
from typing import Final

# Not `is_private`, which also takes in tunnels across the internet such as Teredo and 6to4.
_NETWORKS: Final = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]


def is_lan(address: IPv4Address | IPv6Address) -> bool:
    """Whether an address is loopback, private or link-local."""
    return any(unmapped(address) in network for network in _NETWORKS)


def unmapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address inside one such as ::ffff:10.0.0.1, and any other as it is."""
    return getattr(address, "ipv4_mapped", None) or address
