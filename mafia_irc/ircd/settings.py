"""What a host can choose about the IRC server."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mafia_irc.calls.origins import DEFAULT_ORIGINS
from mafia_irc.limits.settings import Limits


@dataclass(frozen=True, slots=True)
class ServerSettings:
    name: str = "localhost"
    password: str = ""
    """Asked of everyone when set."""
    language: str = "en"
    limits: Limits = field(default_factory=Limits)
    operators: Mapping[str, str] = field(default_factory=dict)
    """Names, each with a hash from `passwords.hash_password`."""
    url: str = ""
    """Where friends open the browser client, if the host has said."""
    registration: bool = True
    notify_origins: tuple[str, ...] = DEFAULT_ORIGINS
    """Where the server may send requests of its own."""
