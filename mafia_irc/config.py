"""The settings file and the flags, checked and turned into frozen dataclasses."""

import json
import re
import socket
import tomllib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints
from unicodedata import normalize

from platformdirs import user_data_path

from mafia_irc.bot.settings import DEAD_CHANNEL, MAFIA_CHANNEL, RoomSettings
from mafia_irc.bot.words import LANGUAGES
from mafia_irc.game.rules import BUILT_IN, CLASSIC, Role, Rules, Unplayable, check_playable
from mafia_irc.ircd.limits import CHANNEL_BYTES
from mafia_irc.ircd.passwords import is_password_hash
from mafia_irc.ircd.settings import Limits, ServerSettings

DEFAULT_PORTS = {"tls": 6697, "plain": 6667, "https": 8697, "http": 8667}
FLAG_SECTIONS = {
    **dict.fromkeys([*DEFAULT_PORTS, "certificate", "private-key"], "listen"),
    "data-dir": "server",
    "language": "server",
    "rules": "rooms",
}
LONGEST_WAIT = 86_400
_LOBBY_NUMBER_DIGITS = 6
_HOST_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}"
_T = TypeVar("_T")


class Mistake(Exception):
    """Something for the host to put right. The message is one line that says what."""


@dataclass(frozen=True)
class Listener:
    name: str
    address: int | str
    """A port number, or a Twisted server endpoint."""
    is_default: bool = False

    @property
    def is_encrypted(self) -> bool:
        return self.name in ("tls", "https")


@dataclass(frozen=True)
class Config:
    server: ServerSettings
    rooms: RoomSettings
    data_dir: Path
    listeners: tuple[Listener, ...]
    certificate: Path | None = None
    private_key: Path | None = None
    origins: tuple[str, ...] = ()


def machine_name() -> str:
    name = socket.gethostname()
    return name if re.fullmatch(_HOST_NAME, name) else "localhost"


def load(path: Path | None, flags: Mapping[str, str], directory: Path) -> Config:
    """Lay `flags`, typed in `directory`, over the file. Raises `Mistake`."""
    file = _Source(f"{path}: ", path.parent if path else directory)
    document = file.table("", _read(path) if path else {}, _SECTIONS)
    found = {name: file.table(name, document.get(name, {}), keys) for name, keys in _KEYS.items()}
    rule_sets = _rule_sets(file, document.get("rules", {}))
    if "rules" in found["rooms"]:
        found["rooms"]["rules"] = file.value(
            "rooms.rules", found["rooms"]["rules"], _one_of(rule_sets)
        )
    for flag, text in flags.items():
        section, key = FLAG_SECTIONS[flag], flag.replace("-", "_")
        kind = _one_of(rule_sets) if flag == "rules" else _KEYS[section][key]
        found[section][key] = _Source("--", directory).value(flag, text, kind)

    server, listen = found["server"], found["listen"]
    if ("certificate" in listen) != ("private_key" in listen):
        raise Mistake(
            f"{file.label if path else ''}expected both listen.certificate (--certificate) and "
            "listen.private_key (--private-key), or neither"
        )
    server.setdefault("name", machine_name())
    data_dir = server.pop("data_dir", None) or user_data_path("mafia-irc")
    operators = _operators(file, document.get("operators", {}))
    return Config(
        server=ServerSettings(**server, limits=Limits(**found["limits"]), operators=operators),
        rooms=RoomSettings(**found["rooms"], rule_sets=rule_sets),
        data_dir=data_dir,
        listeners=_listeners(listen),
        **{key: value for key, value in listen.items() if key not in DEFAULT_PORTS},
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Mistake(f"cannot read the settings file {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Mistake(f"{path}: expected UTF-8 text; save the file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path}: expected TOML: {error}") from error


def _listeners(listen: Mapping[str, Any]) -> tuple[Listener, ...]:
    listeners = tuple(
        Listener(name, listen.get(name, port), is_default=name not in listen)
        for name, port in DEFAULT_PORTS.items()
        if listen.get(name) != "off"
    )
    if not listeners:
        raise Mistake("tls, plain, https and http are all off; expected at least one listener")
    return listeners


class _Kind(NamedTuple):
    """What a key may hold. `read` returns the value to keep, or raises ValueError."""

    expected: str
    types: tuple[type, ...]
    read: Callable[[Any], Any] = lambda value: value
    is_secret: bool = False


@dataclass(frozen=True)
class _Source:
    """Where values come from: what to call it in an error, and what its paths are relative to."""

    label: str
    directory: Path

    def mistake(self, key: str, reason: str) -> Mistake:
        return Mistake(f"{self.label}{key}: {reason}")

    def value(self, key: str, given: object, kind: _Kind) -> Any:
        if type(given) in kind.types:  # not isinstance: true is no number
            with suppress(ValueError):
                value = kind.read(given)
                return self.directory / value if isinstance(value, Path) else value
        shown = "" if kind.is_secret else f", not {_as_typed(given)}"
        raise self.mistake(key, f"expected {kind.expected}{shown}")

    def table(self, name: str, given: object, keys: Mapping[str, _Kind]) -> dict[str, Any]:
        values = {}
        for key, value in self.value(name, given, _TABLE).items():
            path = f"{name}.{key}" if name else key
            if key not in keys:
                raise self.mistake(path, f"unknown key; {_hint(key, keys)}")
            values[key] = self.value(path, value, keys[key])
        return values


def _as_typed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _hint(key: str, known: Collection[str]) -> str:
    for section, keys in _KEYS.items():
        if key in keys:
            return f"expected it under [{section}]"
    nearest = get_close_matches(key.casefold(), known, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"expected one of {', '.join(known)}"


def _only(value: _T, if_: object) -> _T:
    if not if_:
        raise ValueError(value)
    return value


def _matching(pattern: str) -> Callable[[str], str]:
    return lambda text: _only(text.strip(), if_=re.fullmatch(pattern, text.strip()))


def _fold(word: str) -> str:
    return normalize("NFKC", word).strip().lower()


def _one_of(words: Collection[str]) -> _Kind:
    choices = " or ".join(map(_as_typed, words))
    return _Kind(choices, (str,), lambda word: _only(_fold(word), if_=_fold(word) in words))


def _number(what: str, least: float, most: float, types: tuple[type, ...] = (int, float)) -> _Kind:
    expected = f"{what} from {least} to {most}"
    return _Kind(expected, types, lambda number: _only(number, if_=least <= number <= most))


def _list_of(what: str, read: Callable[[str], object]) -> _Kind:
    def read_all(items: list[Any]) -> tuple[object, ...]:
        return tuple(read(_only(item, if_=isinstance(item, str)).strip()) for item in items)

    return _Kind(f"a list of {what}", (list,), read_all)


def _address(given: int | str) -> int | str:
    text = str(given).strip()
    if text.isdecimal():
        return _only(int(text), if_=int(text) <= 65535)
    return "off" if _fold(text) == "off" else _only(text, if_=re.match(r"[A-Za-z]\w*:.", text))


def _path(text: str) -> Path:
    try:
        return Path(_only(text, if_=text and "\0" not in text)).expanduser()
    except RuntimeError as error:  # ~nobody-here
        raise ValueError(text) from error


def _lobby(text: str) -> str:
    name = _matching(r"(#[^\s,\x00-\x1f]+)?")(text)
    fits = len(name.encode()) <= CHANNEL_BYTES - _LOBBY_NUMBER_DIGITS
    return _only(name, if_=fits and _fold(name) not in (MAFIA_CHANNEL, DEAD_CHANNEL))


def _origin(text: str) -> str:
    return _matching(r"https?://[^/\s]+")(text.lower().removesuffix("/"))


_TABLE = _Kind("a table", (dict,))
_PATH = _Kind("a path", (str,), _path)
_COUNT = _number("a whole number", 1, 1_000_000, (int,))
_WAIT = _number("seconds", 0, LONGEST_WAIT)
_ADDRESS = _Kind('a port number, an endpoint such as "tcp:6667", or "off"', (int, str), _address)
_KEYS: Mapping[str, Mapping[str, _Kind]] = {
    "server": {
        "name": _Kind('a host name such as "irc.example.org"', (str,), _matching(_HOST_NAME)),
        "data_dir": _PATH,
        "password": _Kind(
            "one line of text in quotes, 100 characters at most",
            (str,),
            _matching(r"[^\x00-\x1f]{0,100}"),
            is_secret=True,
        ),
        "language": _one_of(LANGUAGES),
    },
    "listen": {
        **dict.fromkeys(DEFAULT_PORTS, _ADDRESS),
        "certificate": _PATH,
        "private_key": _PATH,
        "origins": _list_of('origins such as "https://example.org"', _origin),
    },
    "rooms": {
        "lobby": _Kind(
            f'a short channel name other than {MAFIA_CHANNEL} and {DEAD_CHANNEL}, or ""',
            (str,),
            _lobby,
        ),
        "hosted": _Kind('a pattern such as "#*", or ""', (str,), _matching(r"([#*][^\s,]*)?")),
        "rules": _Kind("the name of a rule set", (str,)),
        "rejoin_grace": _WAIT,
        "idle_seat": _WAIT,
    },
    "limits": {
        "connections": _COUNT,
        "connections_per_address": _COUNT,
        "lines_per_second": _number("a number", 0.1, 1_000_000),
        "exempt": _list_of(
            'addresses or networks such as "10.0.0.0/8"', lambda net: ip_network(net, strict=False)
        ),
    },
}
_SECTIONS = dict.fromkeys([*_KEYS, "operators", "rules"], _TABLE)

_NAME = _Kind("a name of one word", (str,), _matching(r"\w[\w-]{0,19}"))
_HASH = _Kind(
    "a hash from `twistd mafia --hash-password`",
    (str,),
    lambda text: _only(text.strip(), if_=is_password_hash(text.strip())),
    is_secret=True,
)


def _operators(file: _Source, given: Mapping[str, object]) -> dict[str, str]:
    return {
        file.value("operators", name, _NAME): file.value(f"operators.{name}", hashed, _HASH)
        for name, hashed in given.items()
    }


# Their range is for `check_playable` to judge.
_SECONDS = _Kind("seconds", (int, float), lambda number: _only(number, if_=abs(number) < 2**63))


def _rule_kind(hint: object) -> _Kind:
    if hint is bool:
        return _Kind("true or false", (bool,))
    return _SECONDS if hint is float else _one_of(get_args(hint))


_RULE_KEYS = {
    key: _TABLE if key == "roles" else _rule_kind(hint)
    for key, hint in get_type_hints(Rules).items()
    if key != "name"
}
_PLAYERS = _Kind("a number of players", (str,), int)
_ROW_KEYS = {role.value: _Kind("a whole number", (int,)) for role in Role}


def _rule_sets(file: _Source, given: Mapping[str, object]) -> dict[str, Rules]:
    written: dict[str, object] = {}
    for name, table in given.items():
        if written.setdefault(_fold(file.value("rules", name, _NAME)), table) is not table:
            raise file.mistake(f"rules.{name}", "expected a name that differs by more than case")
    names = {**BUILT_IN, **written}
    keys = {"base": _one_of(names), **_RULE_KEYS}

    def build(name: str, derived: tuple[str, ...] = ()) -> Rules:
        if name not in written:
            return BUILT_IN[name]
        section = f"rules.{name}"
        if name in derived:
            raise file.mistake(f"{section}.base", "expected a set that is not based on this one")
        values = file.table(section, written[name], keys)
        base_name = values.pop("base", name if name in BUILT_IN else CLASSIC.name)
        alters_built_in = base_name == name and name in BUILT_IN
        base = BUILT_IN[name] if alters_built_in else build(base_name, (*derived, name))
        roles = dict(base.roles)
        for players, row in values.pop("roles", {}).items():
            counts = file.table(f"{section}.roles.{players}", row, _ROW_KEYS)
            size = file.value(f"{section}.roles", players, _PLAYERS)
            roles[size] = {role: counts.get(role, 0) for role in Role}
        rules = replace(base, name=name, roles=roles, **values)
        try:
            check_playable(rules)
        except Unplayable as error:
            raise file.mistake(f"{section}.{error.key}", error.reason) from error
        return rules

    return {name: build(name) for name in names}
