"""Write the manual's tables of roles and rules from the source: `python -m tools.tables`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN, CHAOS, CLASSIC, INTRIGUE, PARTY
from mafia_irc.game.rules import KEYS, Key, Recipe
from mafia_irc.game.terms import Role
from mafia_irc.words.catalogue import render
from mafia_irc.words.vocabulary import duration

DOCS = Path(__file__).parents[1] / "docs"
PAGES = (DOCS / "roles.md", DOCS / "rules.md")

Rows = Iterator[Sequence[object]]


def roles() -> Rows:
    yield "Id", "Korean", "Side", "Card"
    for role, spec in ROLES.items():
        side = f"{spec.side}, {spec.kind}" if spec.kind else spec.side
        yield f"`{role}`", render("ko", spec.name), side, spec.card


def keys() -> Rows:
    yield "Key", "Default", "Meaning"
    for name, key in KEYS.items():
        said = (f"{_value(key, choice.value)}: {choice.says}" for choice in key.choices)
        yield f"`{name}`", _value(key, key.of(CLASSIC)), key.meaning or "<br>".join(said)


def rule_sets() -> Rows:
    yield "Set", "Seats", "Differences from `classic`"
    for name, rules in BUILT_IN.items():
        changed = (k for k in KEYS.values() if k.kind != "rows" and k.of(rules) != k.of(CLASSIC))
        said = (f"`{key.name}` {_value(key, key.of(rules)).strip('`')}" for key in changed)
        yield f"`{name}`", rules.seats, ", ".join(said)


def rows() -> Rows:
    sets = (PARTY, INTRIGUE, CHAOS)
    yield "Players", *(f"`{rules.name}`" for rules in sets)
    for players in PARTY.roles:
        yield players, *(_recipe(*rules.recipes(players)) for rules in sets)


def _value(key: Key, value: object) -> str:
    if key.kind == "seconds" and isinstance(value, int | float):
        return duration(value).render("en")
    return f"`{str(value).lower()}`" if key.kind == "choice" else ""


def _recipe(recipe: Recipe) -> str:
    slots = ((slot, count) for slot, count in recipe.items() if slot != Role.CITIZEN)
    return ", ".join(slot + f" {count}" * (count > 1) for slot, count in slots)


def _markdown(table: Iterable[Sequence[object]]) -> str:
    heading, *body = (f"| {' | '.join(map(str, row))} |\n" for row in table)
    return "".join([heading, "|---" * heading.count(" |") + "|\n", *body])


def current(page: str) -> str:
    """With each table that follows a comment such as `<!-- roles -->` written afresh."""
    tables = {table.__name__: table for table in (roles, keys, rule_sets, rows)}
    marked = re.compile(r"(<!-- (\w+) -->\n)(?:\|.*\n)*")
    return marked.sub(lambda found: found[1] + _markdown(tables[found[2]]()), page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(current(path.read_text("utf-8")), "utf-8")
