"""Events to and from the JSON that is stored."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import Rules
from mafia_irc.game.spec import Effect
from mafia_irc.game.terms import Cause, Phase, Role, Winner


def _role(stored: str) -> str:
    return ROLES[stored].id


def _roles(stored: list[str]) -> tuple[str, ...]:
    return tuple(map(_role, stored))


def _row(stored: dict[str, int]) -> dict[str, int]:
    return {_role(role): count for role, count in stored.items()}


def _rules(stored: dict[str, Any]) -> Rules:
    rows = {int(players): _row(row) for players, row in stored["roles"].items()}
    deck = stored.get("fixed_deck")
    return Rules(**{**stored, "roles": rows, "fixed_deck": deck and _row(deck)})


def _deeds(stored: list[dict[str, Any]]) -> tuple[e.Deed, ...]:
    return tuple(e.Deed(**{**deed, "effect": Effect(deed["effect"])}) for deed in stored)


def _winners_of_format_1(ending: Mapping[str, Any]) -> list[int]:
    """It stored none. The whole side won, those who had left included."""
    sides = (Winner.MAFIA if role == Role.MAFIA else Winner.TOWN for role in ending["roles"])
    return [seat for seat, side in enumerate(sides) if side == ending["winner"]]


# What JSON loses, by field name.
_REVIVERS: Mapping[str, Callable[[Any], object]] = {
    **dict.fromkeys(("names", "computers", "partners", "accused", "among"), tuple),
    **dict.fromkeys(("seen", "also_dead", "winners"), tuple),
    **dict.fromkeys(("role", "result", "why"), _role),
    **dict.fromkeys(("roles", "partner_roles"), _roles),
    "phase": Phase,
    "cause": Cause,
    "winner": lambda winner: Winner(winner) if winner in set(Winner) else _role(winner),
    "rules": _rules,
    "deck": _row,
    "deeds": _deeds,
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
        if kind == e.Ended.__name__ and "winners" not in fields:
            fields["winners"] = _winners_of_format_1(fields)
        for name in fields.keys() & _REVIVERS.keys():
            if fields[name] is not None:
                fields[name] = _REVIVERS[name](fields[name])
        return _TYPES[kind](**fields)
    except (AttributeError, KeyError, TypeError, ValueError):
        # The cause would quote the fields, and those can be secrets.
        raise ValueError("an event is not in the stored format") from None
