"""The labelled examples from which the computer players' hearing is learned."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import count
from pathlib import Path
from zlib import crc32

from mafia_irc.computer.hearing.learned.line import LANGUAGES_HEARD, ME, THEM, YOU, Line
from mafia_irc.computer.hearing.learned.pieces import Pieces
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import fold, mark_of
from mafia_irc.computer.hearing.themes import NO_THEME
from mafia_irc.computer.hearing.topics import OF_SOMEONE, QUESTIONS, SMALL_TALK

FOLDER = Path(__file__).parent / "examples"
PARTS = ("lines", "plain", "clauses", "team", "afterwards")
SAMPLED = 150  # one example in so many shows whether lines are cut as they were

_OF_SOMEONE = {topic.name for topic in OF_SOMEONE}
_PUT_TO_SOMEONE = {topic.name for topic in QUESTIONS | SMALL_TALK}
_OF_ME = ("WHY", "OPINION", "GUARD", "CHECK")
_CALLS = {"en": ("@9, ", "@9 "), "ko": ("@9 ", "@9님 ", "@9아 ", "@9, ")}
_UNNAMED = {"me": ME, "you": YOU, "her": THEM}
_STANDS = {"AGAINST": "sus", "VOTE_FOR": "sus", "PAIR": "sus", "FOR": "ok", "SPARE": "ok"}


@dataclass
class Example:
    language: str
    topic: str
    text: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    theme: str = NO_THEME

    @cached_property
    def line(self) -> Line:
        return Line(_marked(re.sub("[{}]", "", self.text)), self.language)

    @cached_property
    def main(self) -> int | None:
        """The place of the clause that has most in common with the part in braces."""
        clauses, part = self.line.clauses, re.search("{(.*)}", self.text)
        if part is None or len(clauses) == 1:
            return None
        shared = [len(_triples(_marked(part[1])) & _triples(one.text)) for one in clauses]
        return shared.index(max(shared))

    def has(self, key: str, person: str) -> bool:
        return person in self.fields.get(key, ())


def _marked(text: str) -> str:
    return tidied(re.sub(r"@(\d)", lambda name: mark_of(int(name[1])), fold(text)))


def _triples(text: str) -> set[str]:
    return {text[at : at + 3] for at in range(len(text))}


def examples(language: str, part: str) -> Iterator[Example]:
    text = (FOLDER / f"{language}_{part}.txt").read_text(encoding="utf-8")
    for topic, body in re.findall(r"^\[(.+)\]\n((?:(?!\[).*\n)*)", text, re.MULTILINE):
        for row in filter(None, body.splitlines()):
            if part in ("lines", "plain", "afterwards"):
                yield _whole_line(language, topic, row)
            else:
                yield from (_clause(language, topic, one) for one in row.split(" | "))


def _whole_line(language: str, topic: str, row: str) -> Example:
    labels, text = row.split("|", 1)
    given = dict(label.split(":") for label in labels.split())
    theme = given.pop("theme", NO_THEME)
    fields = {
        key: [_UNNAMED.get(one) or _marked(f"@{one}") for one in people.split(",")]
        for key, people in given.items()
    }
    return Example(language, topic, text.strip(), fields, theme)


def _clause(language: str, topic: str, text: str) -> Example:
    """Some are put to a listener, or a call would be a sign of the topics of long lines."""
    numbers = count(1)
    text = re.sub("@", lambda _at: f"@{next(numbers)}", text)
    calls = _CALLS[language]
    if topic in _PUT_TO_SOMEONE and (lot := crc32(text.encode()) % (2 * len(calls))) < len(calls):
        return Example(language, topic, calls[lot] + text, {"to": [mark_of(9)]})
    return Example(language, topic, text)


def with_its_people(example: Example) -> Example | None:
    """A clause is about the one whom it speaks of. None if that is unclear."""
    line = example.line
    words = [word for clause in line.clauses for word in clause.words]
    names = [name for name in line.names if not example.has("to", name)]
    people = names or [one for one in (THEM, YOU, ME) if one in words][:1]
    if len(people) != 1 or (not names and example.topic not in (*_STANDS, *_OF_ME)):
        return None
    if example.topic in _STANDS:
        example.fields[_STANDS[example.topic]] = people
    if example.topic in _OF_SOMEONE and people != [YOU]:
        example.fields["of"] = people
    return example


def source(pieces: Pieces) -> str:
    """A digest of the examples, and of how a sample of them is cut."""
    digest = sha256()
    for language in LANGUAGES_HEARD:
        for part in PARTS:
            digest.update((FOLDER / f"{language}_{part}.txt").read_text(encoding="utf-8").encode())
        for example in [*examples(language, "lines")][::SAMPLED]:
            digest.update(repr(pieces.cut(example.line).pieces).encode())
    return digest.hexdigest()
