"""Write the manual's tables from the source: `make docs`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mafia_irc.bot.commands.dispatch import COMMANDS
from mafia_irc.bot.commands.request import Who
from mafia_irc.config import FLAG_SECTIONS
from mafia_irc.config.keys import KEYS as SETTINGS
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN, CHAOS, CLASSIC, INTRIGUE, PARTY
from mafia_irc.game.rules import KEYS, Key, Recipe
from mafia_irc.game.terms import Role
from mafia_irc.hosting.options import Options
from mafia_irc.words.catalogue import render
from mafia_irc.words.vocabulary import duration

DOCS = Path(__file__).parents[1] / "docs"
SAMPLE = DOCS.parent / "conf/mafia.toml"
MARKED = re.compile(r"(<!-- (\w+) -->\n)(?:\|.*\n)*")
PAGES = [path for path in sorted(DOCS.glob("*.md")) if MARKED.search(path.read_text("utf-8"))]

AT_ANY_TIME = {Who.ANYONE, Who.AT_A_TABLE}
BETWEEN_GAMES = {Who.FREE, Who.FREE_AT_A_TABLE, Who.BETWEEN_GAMES, Who.HOST}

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


def commands(users: set[Who]) -> Rows:
    yield "Command", "Also", "Does"
    for command in COMMANDS:
        if command.who in users:
            usage = command.usage.render("en").replace("|", r"\|")
            others = " ".join(f"`!{name}`" for name in command.names[1:])
            mark = "Host: " * (command.who is Who.HOST)
            yield f"`{usage}`", others, mark + command.summary.render("en")


def settings() -> Rows:
    """Each key is described once, in the sample file, whose defaults a test holds to the code."""
    sample = SAMPLE.read_text("utf-8")
    yield "Key", "Default", "Meaning"
    for section, names in SETTINGS.items():
        for name in names:
            found = re.search(rf"((?:^# .*\n)+)#( e\.g\. )?{name} = (.*)", sample, re.MULTILINE)
            if not found:
                raise SystemExit(f"{SAMPLE} needs a comment above {name}")
            comment, is_example, value = found.groups()
            meaning = " ".join(line.removeprefix("# ") for line in comment.splitlines())
            yield f"`{section}.{name}`", "" if is_example else f"`{value}`", meaning


def flags() -> Rows:
    yield "Flag", "Does"
    for name, *_, meaning in (*Options.optParameters, *Options.optFlags):
        if name not in FLAG_SECTIONS:
            yield f"`--{name}`", meaning
    yield " ".join(f"`--{name}`" for name in FLAG_SECTIONS), "Set the key of that name."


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
    tables = {
        table.__name__: table() for table in (roles, keys, rule_sets, rows, settings, flags)
    } | {
        "general_commands": commands(AT_ANY_TIME),
        "lobby_commands": commands(BETWEEN_GAMES),
        "game_commands": commands(set(Who) - AT_ANY_TIME - BETWEEN_GAMES - {Who.OPERATOR}),
        "operator_commands": commands({Who.OPERATOR}),
    }
    return MARKED.sub(lambda found: found[1] + _markdown(tables[found[2]]), page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(current(path.read_text("utf-8")), "utf-8")
