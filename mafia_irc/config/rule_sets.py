"""The host's own rule sets: the `[rules.NAME]` tables."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args, get_type_hints

from mafia_irc.config.values import NAME, TABLE, YES_OR_NO, Kind, Source, lowered, one_of, only
from mafia_irc.game.rules import BUILT_IN, CLASSIC, Role, Rules, Unplayable, check_playable

# Their range is for `check_playable` to judge.
_SECONDS = Kind("seconds", (int, float), lambda given: only(given, if_=abs(given) < 2**63))


def _rule_kind(hint: object) -> Kind:
    if hint is bool:
        return YES_OR_NO
    return _SECONDS if hint is float else one_of(get_args(hint))


_RULE_KEYS = {
    key: TABLE if key == "roles" else _rule_kind(hint)
    for key, hint in get_type_hints(Rules).items()
    if key != "name"
}
_PLAYERS = Kind("a number of players", (str,), int)
_ROW_KEYS = {role.value: Kind("a whole number", (int,)) for role in Role}


def read_rule_sets(file: Source, given: Mapping[str, object]) -> dict[str, Rules]:
    written: dict[str, object] = {}
    for name, table in given.items():
        if written.setdefault(lowered(file.value("rules", name, NAME)), table) is not table:
            raise file.mistake(f"rules.{name}", "expected a name that differs by more than case")
    names = {**BUILT_IN, **written}
    keys = {"base": one_of(names), **_RULE_KEYS}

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
