"""The host's own rule sets: the `[rules.NAME]` tables."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from mafia_irc.config.values import NAME, Kind, Source, lowered, one_of
from mafia_irc.game.keys import lay
from mafia_irc.game.rule_sets import BUILT_IN, CLASSIC
from mafia_irc.game.rules import KEYS, Rules, Unplayable
from mafia_irc.words.reading.rules import key_named, read_value

# `lay` judges their values, for the file as for the table.
_ANYTHING = (bool, int, float, str, list, dict)
_RULE_KEYS = {key: Kind("a rule", _ANYTHING, partial(read_value, key)) for key in KEYS}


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
        values = file.table(section, written[name], keys, key_named)
        base_name = values.pop("base", name if name in BUILT_IN else CLASSIC.name)
        alters_built_in = base_name == name and name in BUILT_IN
        base = BUILT_IN[name] if alters_built_in else build(base_name, (*derived, name))
        try:
            return lay(replace(base, name=name), values)
        except Unplayable as error:
            raise file.mistake(f"{section}.{error.key}", error.reason) from error

    return {name: build(name) for name in names}
