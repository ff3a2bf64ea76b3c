"""What is made of a line once the game is over, when it often has a word for each of several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.reading import AFTERWARDS, Reading, read
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import SEAT, mark_names, seats_in
from mafia_irc.computer.hearing.roles import named_role
from mafia_irc.computer.hearing.topics import Topic

_BEFORE_A_CALL = re.compile(rf" (?={SEAT}[아야] )")


class Word(NamedTuple):
    topic: Topic | None
    to: int | None
    others: Sequence[int]  # whom it names
    role: str | None
    is_of_me: bool


def hear_afterwards(text: str, names: Sequence[str]) -> list[Word]:
    """The main one comes first."""
    whole = read(Line(tidied(mark_names(text, names))), AFTERWARDS)
    parts = [part for clause in whole.line.clauses for part in _BEFORE_A_CALL.split(clause.text)]
    parts.sort(key=lambda part: part not in whole.main.text)
    each = [read(Line(part, whole.line.language), AFTERWARDS) for part in parts if seats_in(part)]
    # A later name is more often spoken of, as in "why did you trust Bo?".
    each = [one for one in each if one.called or one.line.names[:1] == whole.line.names[:1]]
    each = each if len(set(map(_listener, each))) > 1 else [whole]
    return [*map(_word, each)]


def _word(reading: Reading) -> Word:
    topic, to, main = next(iter(reading.topics), None), _listener(reading), reading.main
    others = [seat for seat in seats_in(main.text + reading.line.text) if seat != to]
    role = named_role(main.text) or named_role(reading.line.text)
    return Word(Topic[topic] if topic else None, to, others, role, main.speaks_of_me)


def _listener(reading: Reading) -> int | None:
    return next(iter(seats_in("".join(reading.called or reading.line.names))), None)
