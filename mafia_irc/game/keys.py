"""The rule keys as a host writes them, in the settings file or at the table."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, get_args, get_type_hints
from unicodedata import normalize

from mafia_irc.game.roles import ROLES
from mafia_irc.game.rows import Row, standard_row
from mafia_irc.game.rules import MAX_SEATS, MIN_SEATS, Rules, Unplayable, check_playable
from mafia_irc.game.spec import N_
from mafia_irc.game.terms import Role

STANDARD = "standard"
"""As the value of `deck`: deal by the rows."""

_FIELDS = {"seats": "given_seats", "deck": "fixed_deck"}
_HINTS = get_type_hints(Rules)

KEYS: Mapping[str, object] = {
    **{key: hint for key, hint in _HINTS.items() if key not in ("name", *_FIELDS.values())},
    "seats": int,
    "deck": Row,
}
"""Each key, and the type of its value."""


def lay(rules: Rules, values: Mapping[str, object]) -> Rules:
    """Those keys over `rules`, all at once. Raises `Unplayable`."""
    changes = {_FIELDS.get(key, key): _read(rules, key, given) for key, given in values.items()}
    laid = replace(rules, **changes)
    check_playable(laid)
    return laid


def as_keys(rules: Rules) -> dict[str, object]:
    """JSON that `lay` turns back into these rules, over any others that have no more rows."""
    values = {key: getattr(rules, _FIELDS.get(key, key)) for key in KEYS}
    values["roles"] = {str(players): dict(row) for players, row in rules.roles.items()}
    values["deck"] = values["deck"] or STANDARD
    return {key: value for key, value in values.items() if value is not None}


def _read(rules: Rules, key: str, given: object) -> Any:
    if key not in KEYS:
        raise _unknown(key, key, KEYS)
    if key == "roles":
        return _rows(rules, given)
    if key == "deck":
        return None if _word(given) == STANDARD else _row(key, given)
    hint = KEYS[key]
    if hint is bool:
        return _typed(key, given, N_("expected true or false, not {given}"), bool)
    if hint is int:
        return _typed(key, given, N_("expected a whole number, not {given}"), int)
    if hint is float:
        return _typed(key, given, N_("expected seconds, not {given}"), int, float)
    if (word := _word(given)) not in get_args(hint):
        first, second = map(_shown, get_args(hint))
        reason = N_("expected {first} or {second}, not {given}")
        raise Unplayable(key, reason, first=first, second=second, given=_shown(given))
    return word


def _rows(rules: Rules, given: object) -> dict[int, Row]:
    rows = dict(rules.roles)
    for written, row in _table("roles", given).items():
        if not (written.strip().isdecimal() and len(written) < 10):
            reason = N_("expected a number of players, not {given}")
            raise Unplayable("roles", reason, given=_shown(written))
        rows[int(written)] = {**dict.fromkeys(Role, 0), **_row(f"roles.{written}", row)}
    gaps = range(MIN_SEATS, min(max(rows), MAX_SEATS))
    return {**{players: standard_row(players) for players in gaps}, **rows}


def _row(key: str, given: object) -> dict[str, int]:
    row = {}
    for role, count in _table(key, given).items():
        if role not in ROLES:
            raise _unknown(f"{key}.{role}", role, ROLES)
        reason = N_("expected a whole number, not {given}")
        row[ROLES[role].id] = _typed(f"{key}.{role}", count, reason, int)
    return row


def _table(key: str, given: object) -> dict[str, object]:
    table: dict[str, object] = _typed(key, given, N_("expected a table, not {given}"), dict)
    return table


def _typed(key: str, given: Any, otherwise: str, *types: type) -> Any:
    # Not isinstance: true is no number. And a larger whole number would overflow a float.
    if type(given) not in types or (type(given) is int and abs(given) >= 2**63):
        raise Unplayable(key, otherwise, given=_shown(given))
    return given


def _unknown(path: str, word: str, known: Collection[str]) -> Unplayable:
    if nearest := get_close_matches(word.casefold(), known, n=1):
        return Unplayable(path, N_("unknown key; did you mean {nearest}?"), nearest=nearest[0])
    return Unplayable(path, N_("unknown key; expected one of {known}"), known=", ".join(known))


def _word(given: object) -> str | None:
    return normalize("NFKC", given).strip().lower() if isinstance(given, str) else None


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
