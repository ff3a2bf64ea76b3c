"""What a line is about in a team's channel, which is seldom what it would be in the room."""

from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.reading import TEAM, read
from mafia_irc.computer.hearing.topics import Topic

# Chances
ENOUGH = 0.2
SURE = 0.8


def topic_of(line: str, is_korean: bool, least: float = ENOUGH) -> Topic | None:
    chances = read(Line(line, "ko" if is_korean else "en"), TEAM).topics
    return next((Topic[kind] for kind in chances if chances[kind] >= least), None)
