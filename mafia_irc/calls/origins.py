"""Where the server may send a request. It is decided from the text alone: no name is resolved."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from mafia_irc.limits import OUTGOING_URL_BYTES

DEFAULT_ORIGINS = (
    "https://discord.com",
    "https://*.discord.com",
    "https://discordapp.com",
    "https://hooks.slack.com",
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

# Narrower than any URL parser, so that no two of them could read a different host.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<wildcard>\*\.)?"
    r"(?P<host>(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<path>/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII | re.IGNORECASE,
)
_BEFORE_A_PATH = re.compile(
    r"(?<![a-z0-9.-])(?:[a-z0-9.-]++|\[[0-9a-f:]++\])(?::[0-9]++)?(?=/[\w?~%])", re.IGNORECASE
)
_USUAL_PORTS = {"http": 80, "https": 443}


class Url(NamedTuple):
    origin: str
    path: str
    """With its query. It is a secret: whoever knows it can post there."""

    @property
    def text(self) -> str:
        return self.origin + self.path

    def __repr__(self) -> str:
        return f"{self.origin}/…"


def read_url(text: str) -> Url:
    """Raises ValueError, which never quotes it."""
    origin, path = _split(text)
    if "*" in origin:
        raise ValueError("not a web address")
    return Url(origin, path or "/")


def read_origin(text: str) -> str:
    """An entry of the list, in which `*.` stands for any name under a domain. Raises ValueError."""
    origin, path = _split(text)
    if path not in ("", "/"):
        raise ValueError("not an origin")
    return origin


def sites_in(talk: str) -> Iterator[Url]:
    """Those that it gives a path at. People leave out the scheme, so each comes with both."""
    for host in _BEFORE_A_PATH.findall(talk):
        with suppress(ValueError):
            yield from (read_url(f"{scheme}://{host.strip('.')}") for scheme in _USUAL_PORTS)


def entry_for(url: Url, allowed: Iterable[str]) -> str | None:
    """The entry that lets it through."""
    for entry in allowed:
        start, wildcard, end = entry.partition("*")
        is_under = wildcard and url.origin.startswith(start) and url.origin.endswith(end)
        if is_under or entry == url.origin:
            return entry
    return None


def _split(text: str) -> tuple[str, str]:
    found = len(text) <= OUTGOING_URL_BYTES and _URL.fullmatch(text)
    if not found or int(found["port"] or 0) > 65535:
        raise ValueError("not a web address")
    scheme, host = found["scheme"].lower(), (found["wildcard"] or "") + found["host"].lower()
    port = int(found["port"] or _USUAL_PORTS[scheme])
    suffix = "" if port == _USUAL_PORTS[scheme] else f":{port}"
    return f"{scheme}://{host}{suffix}", found["path"] or ""
