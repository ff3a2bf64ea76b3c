"""Every key of the settings file but the rule sets'."""

import re
from collections.abc import Mapping
from ipaddress import ip_network
from pathlib import Path

from mafia_irc.calls.origins import read_origin
from mafia_irc.config.values import (
    NAME,
    TABLE,
    YES_OR_NO,
    Kind,
    Source,
    list_of,
    lowered,
    matching,
    number,
    one_of,
    only,
    visible,
)
from mafia_irc.game.rules import MAX_SEATS
from mafia_irc.limits import CHANNEL_BYTES
from mafia_irc.people.passwords import is_password_hash
from mafia_irc.table.log import HIDDEN_CHANNELS
from mafia_irc.words.catalogue import LANGUAGES, find_language
from mafia_irc.words.reading.text import bare
from mafia_irc.words.reading.times import read_seconds

DEFAULT_PORTS = {"tls": 6697, "plain": 6667, "https": 8697, "http": 8667}
LISTENERS = (*DEFAULT_PORTS, "metrics")
LONGEST_WAIT = 86_400
LONGEST_KEEP = 3650 * 86_400
_LOBBY_NUMBER_DIGITS = 6
HOST_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}"
URL_BYTES = 200


def _address(given: int | str) -> int | str:
    text = str(given).strip()
    if text.isdecimal():
        return only(int(text), if_=int(text) <= 65535)
    return "off" if lowered(text) == "off" else only(text, if_=re.match(r"[A-Za-z]\w*:.", text))


def _path(text: str) -> Path:
    try:
        return Path(only(text, if_=text and "\0" not in text)).expanduser()
    except RuntimeError as error:  # ~nobody-here
        raise ValueError(text) from error


def _lobby(text: str) -> str:
    name = matching(r"(#[^\s,\x00-\x1f]+)?")(text)
    fits = len(name.encode()) <= CHANNEL_BYTES - _LOBBY_NUMBER_DIGITS
    return only(name, if_=fits and lowered(name) not in HIDDEN_CHANNELS)


def _language(text: str) -> str | None:
    code = find_language(bare(lowered(text)))
    return only(code, if_=code)


def _origin(text: str) -> str:
    return matching(r"https?://[^/\s]+")(text.lower().removesuffix("/"))


def _url(text: str) -> str:
    """It ends in a slash, as the page's own addresses are relative to it."""
    scheme, _, rest = visible(text.strip()).partition("://")
    url = matching(r"https?://[^/\s#?@]+(/[^\s#?]*)?")(f"{scheme.lower()}://{rest}")
    return only(url.removesuffix("/") + "/", if_=len(url.encode()) <= URL_BYTES)


_PATH = Kind("a path", (str,), _path)
_COUNT = number("a whole number", 1, 1_000_000, (int,))
_WAIT = number("seconds", 0, LONGEST_WAIT, in_words=read_seconds)
_KEEP = number("seconds", 0, LONGEST_KEEP, in_words=read_seconds)
_ADDRESS = Kind('a port number, an endpoint such as "tcp:6667", or "off"', (int, str), _address)
_NETWORKS = list_of(
    'addresses or networks such as "10.0.0.0/8"', lambda net: ip_network(net, strict=False)
)
KEYS: Mapping[str, Mapping[str, Kind]] = {
    "server": {
        "name": Kind('a host name such as "irc.example.org"', (str,), matching(HOST_NAME)),
        "data_dir": _PATH,
        "password": Kind(
            "one line of text in quotes, 100 characters at most",
            (str,),
            lambda text: visible(matching(r".{0,100}")(text)),
            is_secret=True,
        ),
        "language": one_of(LANGUAGES)._replace(read=_language),
        "url": Kind('the page\'s address, such as "https://mafia.example.org"', (str,), _url),
        "registration": YES_OR_NO,
        "notify_origins": list_of('origins such as "https://discord.com"', read_origin)._replace(
            is_secret=True  # someone may put a whole webhook there
        ),
    },
    "listen": {
        **dict.fromkeys(LISTENERS, _ADDRESS),
        "certificate": _PATH,
        "private_key": _PATH,
        "origins": list_of('origins such as "https://example.org"', _origin),
        "proxies": _NETWORKS,
    },
    "rooms": {
        "lobby": Kind(
            f'a short channel name other than {", ".join(HIDDEN_CHANNELS)}, or ""',
            (str,),
            _lobby,
        ),
        "hosted": Kind('a pattern such as "#*", or ""', (str,), matching(r"([#*][^\s,]*)?")),
        "rules": Kind("the name of a rule set", (str,)),
        "rejoin_grace": _WAIT,
        "idle_seat": _WAIT,
        "keep_talk": _KEEP,
        "capacity": number("a whole number", MAX_SEATS, 1_000_000, (int,)),
    },
    "limits": {
        "connections": _COUNT,
        "connections_per_address": _COUNT,
        "lines_per_second": number("a number", 0.1, 1_000_000),
        "exempt": _NETWORKS,
    },
}
SECTIONS = dict.fromkeys([*KEYS, "operators", "rules"], TABLE)

_HASH = Kind(
    "a hash from `twistd mafia --hash-password`",
    (str,),
    lambda text: only(text.strip(), if_=is_password_hash(text.strip())),
    is_secret=True,
)


def read_operators(file: Source, given: Mapping[str, object]) -> dict[str, str]:
    return {
        file.value("operators", name, NAME): file.value(f"operators.{name}", hashed, _HASH)
        for name, hashed in given.items()
    }
