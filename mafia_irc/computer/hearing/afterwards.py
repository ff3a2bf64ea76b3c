"""What is made of a line once the game is over, when it often has a word for each of several."""

import re
from collections.abc import Sequence

from mafia_irc.computer.hearing.learned.features import Reading
from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.steps import read
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import SEAT, mark_names, seats_in
from mafia_irc.computer.hearing.topics import Topic

_BEFORE_A_CALL = re.compile(rf" (?={SEAT}[아야] )")


def hear_afterwards(text: str, names: Sequence[str]) -> list[tuple[Topic | None, int | None]]:
    """Each topic, and to whom it is said. The main one comes first."""
    whole = read(Line(tidied(mark_names(text, names))), "afterwards")
    parts = [part for clause in whole.line.clauses for part in _BEFORE_A_CALL.split(clause.text)]
    parts.sort(key=lambda part: part not in whole.main.text)
    each = [read(Line(part, whole.line.language), "afterwards") for part in parts if seats_in(part)]
    # A later name is more often spoken of, as in "why did you trust Bo?".
    each = [one for one in each if one.called or one.line.names[:1] == whole.line.names[:1]]
    each = each if len(set(map(_listener, each))) > 1 else [whole]
    return [(next((Topic[kind] for kind in one.topics), None), _listener(one)) for one in each]


def _listener(reading: Reading) -> int | None:
    return next(iter(seats_in("".join(reading.called or reading.line.names))), None)
