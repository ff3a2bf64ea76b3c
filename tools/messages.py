"""Bring the catalogues up to date with the source: `python -m tools.messages [NEW_CODE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from mafia_irc.words.catalogue import LOCALE

PACKAGE = LOCALE.parents[1]
SOURCES = [("**.py", "python"), ("**.js", "javascript")]


def extract() -> Catalog:
    """Every sentence that the moderator, plain mode and the browser client can show."""
    template = Catalog()
    options = {"**.js": {"parse_template_string": True}}
    found = extract_from_dir(PACKAGE, SOURCES, options, keywords={"_": None, "N_": None})
    for filename, _line, english, _comments, _context in found:
        template.add(english, locations=[(filename, 0)])
    return template


def update(path: Path, template: Catalog) -> None:
    catalog = Catalog(locale=path.stem, project="mafia-irc", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for entry in catalog:
        # `{name:이/가}` is not Python's format, and editors that think so report errors.
        entry.flags.difference_update({"python-brace-format", "python-format"})
    with path.open("wb") as file:
        write_po(file, catalog, width=100, include_lineno=False, ignore_obsolete=True)


if __name__ == "__main__":
    template = extract()
    for path in {*LOCALE.glob("*.po"), *(LOCALE / f"{code}.po" for code in sys.argv[1:])}:
        update(path, template)
