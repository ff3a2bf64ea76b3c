"""What a line is about in a team's channel, which is seldom what it would be in the room."""

from mafia_irc.computer.hearing import likeness
from mafia_irc.computer.hearing.clauses import clauses
from mafia_irc.computer.hearing.topics import Topic

ENOUGH = 0.2  # a chance
BESIDE_MORE = 0.6  # a factor, for a slight topic in a line of several clauses
CLAUSES_HEARD = 3

_SLIGHT = {Topic.MUSING, Topic.PRAISE, Topic.SIGH, Topic.HELLO, Topic.LUCK}


def topic_of(line: str, is_korean: bool) -> Topic | None:
    """Of the whole line or one of its clauses. None if the room's hearing knows better."""
    examples = likeness.KOREAN_TEAM if is_korean else likeness.ENGLISH_TEAM
    parts = {part.replace("?", "") for part in (line, *clauses(line, is_korean)[-CLAUSES_HEARD:])}
    chances = (
        (chance * (BESIDE_MORE if topic in _SLIGHT and len(parts) > 1 else 1), topic)
        for part in sorted(parts)
        for topic, chance in examples.likeness(part).items()
        if isinstance(topic, Topic)
    )
    chance, topic = max(chances, key=lambda one: one[0])
    return topic if chance >= ENOUGH and topic is not Topic.RULE else None
