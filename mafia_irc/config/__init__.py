"""The settings file and the flags, checked and turned into frozen dataclasses."""

import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from mafia_irc.config.document import read_document
from mafia_irc.config.keys import (
    DEFAULT_PORTS,
    HOST_NAME,
    KEYS,
    LISTENERS,
    SECTIONS,
    read_operators,
)
from mafia_irc.config.rule_sets import read_rule_sets
from mafia_irc.config.values import Mistake, Source, one_of
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.limits.settings import Limits
from mafia_irc.table.room import RoomSettings

__all__ = [
    "DATABASE",
    "FLAG_SECTIONS",
    "Config",
    "Listener",
    "Mistake",
    "load",
    "machine_name",
]

DATABASE = "mafia.sqlite3"
FLAG_SECTIONS = {
    **dict.fromkeys([*LISTENERS, "certificate", "private-key"], "listen"),
    "data-dir": "server",
    "language": "server",
    "rules": "rooms",
}


@dataclass(frozen=True)
class Listener:
    name: str
    address: int | str
    """A port number, or a Twisted server endpoint."""
    is_default: bool = False

    @property
    def is_web(self) -> bool:
        return self.name in ("https", "http")

    @property
    def is_proxied(self) -> bool:
        return str(self.address).lower().startswith("haproxy:")

    @property
    def has_own_tls(self) -> bool:
        """Whether the endpoint encrypts by itself, with a certificate that it names."""
        return bool(re.match(r"(haproxy:)?(ssl|tls):", str(self.address), re.IGNORECASE))

    @property
    def is_encrypted(self) -> bool:
        return self.name in ("tls", "https") or self.has_own_tls


@dataclass(frozen=True)
class Config:
    server: ServerSettings
    rooms: RoomSettings
    data_dir: Path
    listeners: tuple[Listener, ...]
    certificate: Path | None = None
    private_key: Path | None = None
    origins: tuple[str, ...] = ()
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """Those whose X-Forwarded-For is believed."""

    @property
    def database(self) -> Path:
        return self.data_dir / DATABASE


def machine_name() -> str:
    name = socket.gethostname()
    return name if re.fullmatch(HOST_NAME, name) else "localhost"


def load(path: Path | None, flags: Mapping[str, str], directory: Path) -> Config:
    """Lay `flags`, typed in `directory`, over the file. Raises `Mistake`."""
    file = Source(f"{path}: ", path.parent if path else directory, KEYS)
    document = file.table("", read_document(path) if path else {}, SECTIONS)
    found = {name: file.table(name, document.get(name, {}), keys) for name, keys in KEYS.items()}
    rule_sets = read_rule_sets(file, document.get("rules", {}))
    if "rules" in found["rooms"]:
        found["rooms"]["rules"] = file.value(
            "rooms.rules", found["rooms"]["rules"], one_of(rule_sets)
        )
    for flag, text in flags.items():
        section, key = FLAG_SECTIONS[flag], flag.replace("-", "_")
        kind = one_of(rule_sets) if flag == "rules" else KEYS[section][key]
        found[section][key] = Source("--", directory, KEYS).value(flag, text, kind)

    server, listen = found["server"], found["listen"]
    if ("certificate" in listen) != ("private_key" in listen):
        raise Mistake(
            f"{file.label if path else ''}expected both listen.certificate (--certificate) and "
            "listen.private_key (--private-key), or neither"
        )
    server.setdefault("name", machine_name())
    data_dir = server.pop("data_dir", None) or user_data_path("mafia-irc")
    operators = read_operators(file, document.get("operators", {}))
    return Config(
        server=ServerSettings(**server, limits=Limits(**found["limits"]), operators=operators),
        rooms=RoomSettings(**found["rooms"], rule_sets=rule_sets),
        data_dir=data_dir,
        listeners=_listeners(listen),
        **{key: value for key, value in listen.items() if key not in LISTENERS},
    )


def _listeners(listen: Mapping[str, Any]) -> tuple[Listener, ...]:
    listeners = tuple(
        Listener(name, listen.get(name, port), is_default=name not in listen)
        for name, port in DEFAULT_PORTS.items()
        if listen.get(name) != "off"
    )
    if not listeners:
        raise Mistake("tls, plain, https and http are all off; expected at least one listener")
    metrics = listen.get("metrics", "off")
    return listeners if metrics == "off" else (*listeners, Listener("metrics", metrics))
