"""What was said before a restart, read back from the table's log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mafia_irc.computer.hearing import may_claim
from mafia_irc.game.events import Event
from mafia_irc.words.catalogue import Text

# The latest, so that reading them holds no table up. A person's line takes far longer to read.
LINES_RECALLED = 1000
LINES_HEARD_AGAIN = 120
CLAIMS_HEARD_AGAIN = 30  # from before those


class Line(NamedTuple):
    after: int  # how many of the game's events came before it
    speaker: str
    person: int | None  # their seat, unless a computer said it
    is_aloud: bool  # and not in a team's channel
    text: Text


def in_order(events: Sequence[Event], lines: Sequence[Line]) -> Iterator[Event | Line]:
    told = 0
    for line in _worth_reading(lines):
        yield from events[told : line.after]
        told = max(told, line.after)
        yield line
    yield from events[told:]


def _worth_reading(lines: Sequence[Line]) -> list[Line]:
    older = [n for n, line in enumerate(lines) if line.person is not None][:-LINES_HEARD_AGAIN]
    claims = [n for n in older if may_claim(lines[n].text.render("en"))][-CLAIMS_HEARD_AGAIN:]
    passed_over = {*older} - {*claims}
    return [line for n, line in enumerate(lines) if n not in passed_over]
