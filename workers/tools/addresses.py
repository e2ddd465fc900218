"""Which addresses `fetch` may connect to."""

import asyncio
import socket
from collections.abc import Sequence
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from workers.tools.context import ToolError

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python calls these global. They are protocol assignments, and Azure's service for its own machines.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


async def admitted(host: str, allow: Sequence[str]) -> list[str]:
    """The host's addresses, IPv4 first. One that is refused refuses them all."""
    try:
        addresses = {ip_address(address) for address in await resolve(host)}
    except (OSError, UnicodeError):
        raise ToolError(f"The name {host} was not found. Check its spelling.") from None
    ranges = [ip_network(entry) for entry in allow if "/" in entry]
    for address in () if is_named(host, allow) else map(_unwrapped, addresses):
        if not is_public(address) and not any(address in allowed for allowed in ranges):
            raise ToolError(
                f"{host} is refused: {address} is not a public address. "
                "An operator can add the host or its range to fetch.allow in the config."
            )
    return [
        str(address) for address in sorted(addresses, key=lambda address: (address.version, int(address)))
    ]


def is_named(host: str, allow: Sequence[str]) -> bool:
    return any(fnmatchcase(host.lower().rstrip("."), entry) for entry in allow if "/" not in entry)


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if isinstance(address, IPv6Address):
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not address.is_multicast and not any(address in net for net in _NOT_PUBLIC)


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
