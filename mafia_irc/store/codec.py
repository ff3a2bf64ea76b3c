"""Events to and from the JSON that is stored."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from mafia_irc.game import events as e
from mafia_irc.game.rules import Cause, Phase, Role, Rules, Winner


def _rules(stored: dict[str, Any]) -> Rules:
    roles = {
        int(players): {Role(role): count for role, count in row.items()}
        for players, row in stored["roles"].items()
    }
    return Rules(**{**stored, "roles": roles})


# What JSON loses, by field name.
_REVIVERS: Mapping[str, Callable[[Any], object]] = {
    **dict.fromkeys(("names", "computers", "partners", "accused", "among"), tuple),
    "role": Role,
    "result": Role,
    "roles": lambda roles: tuple(map(Role, roles)),
    "phase": Phase,
    "cause": Cause,
    "winner": Winner,
    "rules": _rules,
}
_TYPES = {
    name: kind
    for name, kind in vars(e).items()
    if isinstance(kind, type) and issubclass(kind, e.Event)
}
_ENCODER = json.JSONEncoder(
    ensure_ascii=False,
    separators=(",", ":"),
    default=lambda record: {name: getattr(record, name) for name in record.__dataclass_fields__},
)


def encode(event: e.Event) -> tuple[str, str]:
    """Its type's name, and its fields."""
    return type(event).__name__, _ENCODER.encode(event)


def decode(kind: str, stored: str | bytes) -> e.Event:
    """Raises `ValueError` for anything that `encode` cannot have written."""
    try:
        fields = json.loads(stored)
        for name in fields.keys() & _REVIVERS.keys():
            if fields[name] is not None:
                fields[name] = _REVIVERS[name](fields[name])
        return _TYPES[kind](**fields)
    except (AttributeError, KeyError, TypeError, ValueError):
        # The cause would quote the fields, and those can be secrets.
        raise ValueError("an event is not in the stored format") from None
