"""The manual against the code, and against itself."""

import re

import pytest

from mafia_irc.bot.commands.dispatch import COMMANDS
from mafia_irc.game.moves import Reason
from mafia_irc.people import answers
from mafia_irc.words.refusals import Code
from tools import event_schema, tables

ROOT = tables.DOCS.parent
PAGES = sorted([*ROOT.glob("*.md"), *tables.DOCS.glob("*.md")])


def prose(path):
    return re.sub(r"(?s)```.*?```", "", path.read_text("utf-8"))


def anchors(path):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """Each as a file, and an anchor or ""."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(path)):
        name, _, anchor = link.partition("#")
        yield (path.parent / name).resolve() if name else path, anchor


def broken_links(path):
    return [
        f"{path.name}: {target.name}#{anchor}"
        for target, anchor in links(path)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_leads_somewhere():
    assert [link for page in PAGES for link in broken_links(page)] == []


def test_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# A group's chat\n[1](#a-groups-chat) [2](a.md#chat) [3](b.md)\n")
    assert broken_links(page) == ["a.md: a.md#chat", "a.md: b.md#"]


def test_a_readme_leads_to_every_page():
    listed = {target for readme in ROOT.glob("README*.md") for target, _ in links(readme)}
    assert [page.name for page in tables.DOCS.glob("*.md") if page.resolve() not in listed] == []


@pytest.mark.parametrize("path", tables.PAGES, ids=lambda path: path.name)
def test_the_generated_tables_are_current(path):
    page = path.read_text("utf-8")
    assert page == tables.current(page), "run: make docs"
    stale = page.replace(" -->\n| ", " -->\n| Old ")
    assert tables.current(stale) == page != stale


def test_every_command_is_in_a_generated_table():
    generated = "".join(
        found[0] for path in tables.PAGES for found in tables.MARKED.finditer(prose(path))
    )
    listed = set(re.findall(r"`!(\w+)", generated))
    assert {name for command in COMMANDS for name in command.names} - listed == set()


def test_the_manual_names_no_command_that_is_gone():
    named = {
        name
        for page in tables.DOCS.glob("*.md")
        for name in re.findall(r"`!([^\WA-Z]+)", prose(page))
    }
    assert named - {name for command in COMMANDS for name in command.names} == set()


def test_every_event_and_error_code_is_explained():
    page = prose(tables.DOCS / "events.md")
    about_accounts = (a.event for a in vars(answers).values() if isinstance(a, answers.Answer))
    codes = [*Code, *Reason, *(event["code"] for event in about_accounts if "code" in event)]
    names = (*event_schema.EVENTS, *codes)
    assert [name for name in names if f"`{name}`" not in page] == []
