"""What a line is about in a team's channel, which is seldom what it would be in the room."""

from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.steps import read
from mafia_irc.computer.hearing.topics import Topic

# Chances
ENOUGH = 0.2
SURE = 0.8


def topic_of(line: str, is_korean: bool, least: float = ENOUGH) -> Topic | None:
    """None if the room's hearing knows better."""
    chances = read(Line(line, "ko" if is_korean else "en"), "team").topics
    kind = next((kind for kind in chances if chances[kind] >= least), Topic.RULE.name)
    return None if kind == Topic.RULE.name else Topic[kind]
