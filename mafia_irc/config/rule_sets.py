"""The host's own rule sets: the `[rules.NAME]` tables."""

from collections.abc import Mapping
from dataclasses import replace

from mafia_irc.config.values import NAME, Kind, Source, lowered, one_of
from mafia_irc.game.keys import KEYS, lay
from mafia_irc.game.rules import BUILT_IN, CLASSIC, TRIAL, Rules, Unplayable

# `lay` judges their values, for the file as for the table.
_RULE_KEYS = dict.fromkeys(KEYS, Kind("a rule", (bool, int, float, str, list, dict)))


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
        # A file may have had its own set under a name that was built in later.
        base_name = values.pop("base", name if name == TRIAL.name else CLASSIC.name)
        alters_built_in = base_name == name and name in BUILT_IN
        base = BUILT_IN[name] if alters_built_in else build(base_name, (*derived, name))
        try:
            return lay(replace(base, name=name), values)
        except Unplayable as error:
            raise file.mistake(f"{section}.{error.key}", error.reason) from error

    return {name: build(name) for name in names}
