"""A role is one file. tests/e2e/test_browser_roles.py adds a 24th."""

import ast
import re
from pathlib import Path

import mafia_irc
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import INTRIGUE, PARTY
from mafia_irc.game.terms import Role

PACKAGE = Path(mafia_irc.__file__).parent
RULE_SETS = PACKAGE / "game/rule_sets.py"
ADDED = set(ROLES) - set(Role)


def roles_named_in(path):
    """By a string that is its id, or by the name of its declaration or its module."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        return ADDED.intersection(re.findall(r"""(?:["'`]|\bas-)(\w+)\b(?! \w)""", text))
    named = set()
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Constant(str(word)):
                named.add(word)
            case ast.alias(name) | ast.ImportFrom(str(name)) if not name.istitle():  # not a class
                named.update(name.lower().split("."))
    return named & ADDED


def test_no_file_but_a_roles_own_names_it():
    sources = [p for p in PACKAGE.rglob("*") if p.suffix in (".py", ".js", ".css", ".html")]
    naming = {path: named for path in sources if (named := roles_named_in(path))}
    naming.pop(RULE_SETS, None)
    assert naming == {PACKAGE / f"game/roles/{role}.py": {role} for role in ADDED}


def test_the_docs_list_every_row():
    def written(row):
        return ", ".join(r + f" {n}" * (n > 1) for r, n in row.items() if r != "citizen")

    manual = (PACKAGE.parent / "docs/roles.md").read_text("utf-8")
    for players in PARTY.roles:
        party, intrigue = (written(rules.roles[players]) for rules in (PARTY, INTRIGUE))
        assert f"| {players} | {party} | {intrigue} |" in manual


def test_the_docs_list_every_role_with_its_card():
    manual = (PACKAGE.parent / "docs/roles.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(\w+)` \|.*\| (.+) \|$", manual, re.M))
    assert {role: rows.get(role) for role in ROLES} == {r: s.card for r, s in ROLES.items()}
