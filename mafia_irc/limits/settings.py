"""The limits that a host can change."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

Subnet = IPv4Network | IPv6Network


@dataclass(frozen=True, slots=True)
class Limits:
    connections: int = 20000
    connections_per_address: int = 32
    lines_per_second: float = 4
    exempt: tuple[Subnet, ...] = ()
    """Networks with no per-address or rate limit."""
