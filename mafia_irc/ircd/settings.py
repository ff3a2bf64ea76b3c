"""What a host can choose about the IRC server."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network


@dataclass(frozen=True, slots=True)
class Limits:
    connections: int = 20000
    connections_per_address: int = 32
    lines_per_second: float = 4
    exempt: tuple[IPv4Network | IPv6Network, ...] = ()
    """Networks with no per-address or rate limit."""


@dataclass(frozen=True, slots=True)
class ServerSettings:
    name: str = "localhost"
    password: str = ""
    """Asked of everyone when set."""
    language: str = "en"
    limits: Limits = Limits()
    operators: Mapping[str, str] = field(default_factory=dict)
    """Names, each with a hash from `passwords.hash_password`."""
    url: str = ""
    """Where friends open the browser client, if the host has said."""
    registration: bool = True
