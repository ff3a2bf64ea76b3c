"""What a line is about in a team's channel, which is seldom what it would be in the room."""

from mafia_irc.computer.hearing import likeness
from mafia_irc.computer.hearing.clauses import clauses
from mafia_irc.computer.hearing.topics import Topic

ENOUGH = 0.2  # a chance

ENGLISH, KOREAN = likeness.ENGLISH.of_a_team(), likeness.KOREAN.of_a_team()

_SLIGHT = {Topic.MUSING, Topic.PRAISE, Topic.SIGH, Topic.HELLO, Topic.LUCK}


def topic_of(line: str, is_korean: bool, in_the_room: Topic | None) -> Topic | None:
    """Of the whole line or of one of its clauses, whichever is clearer."""
    examples = KOREAN if is_korean else ENGLISH
    parts = {line.rstrip("?"), *(part.rstrip("?") for part in clauses(line, is_korean)[-3:])}
    chances = (
        (chance * (0.6 if topic in _SLIGHT and len(parts) > 1 else 1), topic)
        for part in sorted(parts)
        for topic, chance in examples.likeness(part.replace("?", "")).items()
    )
    chance, topic = max(chances, key=lambda one: one[0])
    is_its_own = isinstance(topic, Topic) and chance >= ENOUGH and topic is not Topic.RULE
    return topic if is_its_own and isinstance(topic, Topic) else in_the_room
