"""What was said before a restart, read back from the table's log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mafia_irc.game.events import Event
from mafia_irc.words.catalogue import Text

LINES_RECALLED = 1000  # the latest, so that reading them holds no table up


class Line(NamedTuple):
    after: int  # how many of the game's events came before it
    speaker: str
    person: int | None  # their seat, unless a computer said it
    is_aloud: bool  # and not in a team's channel
    text: Text


def in_order(events: Sequence[Event], lines: Sequence[Line]) -> Iterator[Event | Line]:
    told = 0
    for line in lines:
        yield from events[told : line.after]
        told = max(told, line.after)
        yield line
    yield from events[told:]
