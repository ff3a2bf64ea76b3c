"""A role is one file. tests/e2e/page/test_roles.py adds one more."""

import ast
import re
from pathlib import Path

import mafia_irc
from mafia_irc.game.roles import ROLES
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


def test_only_the_roles_own_files_and_the_rule_sets_name_a_role():
    sources = [p for p in PACKAGE.rglob("*") if p.suffix in (".py", ".js", ".css", ".html")]
    naming = {path for path in sources if roles_named_in(path)} - {RULE_SETS}
    assert naming == {PACKAGE / f"game/roles/{role}.py" for role in ADDED}
