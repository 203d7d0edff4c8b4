"""Which of this computer's addresses the players' phones are given."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

from keelbook.domain.errors import BadValue, Option, Refusal, quoted

# Home routers mostly use the first, and containers the last.
_LOCAL_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def local_addresses() -> list[str]:
    """The likeliest comes first. They are read from the system, so nothing is sent."""
    own = {
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    found = [str(each) for network in _LOCAL_NETWORKS for each in sorted(own) if each in network]
    if not found:
        raise Refusal(
            "This computer has no address on a local network, so no phone could reach it.",
            "Join the players' Wi-Fi, or name the address with ",
            Option("host"),
            ".",
        )
    # A computer is usually number 1 only in a network of its own virtual machines.
    return sorted(found, key=lambda address: address.endswith(".1"))


def checked_address(host: str) -> str:
    remedy = "Give this computer's address on the local network, such as 192.168.1.20."
    try:
        address = IPv4Address(host.strip())
    except ValueError:
        raise BadValue(f"{quoted(host)} is not an IPv4 address.", remedy) from None
    if address.is_unspecified or address.is_multicast or address.is_reserved:
        raise BadValue(f"{address} is not the address of one computer.", remedy)
    if address.is_global:
        raise BadValue(f"{address} is on the internet, and the link is not encrypted.", remedy)
    return str(address)
