"""Some topics make little sense as the game stands, so a line must be plain to be heard as one."""

from collections.abc import Iterator
from dataclasses import replace

from mafia_irc.computer.hearing.heard import Context
from mafia_irc.computer.hearing.learned.reading import Reading
from mafia_irc.computer.hearing.marks import seats_in
from mafia_irc.computer.hearing.topics import Topic

UNLIKELY = 0.12  # a factor

_TO_A_CLAIMANT = (Topic.WHY_CHOSE, Topic.PROVE, Topic.SURVIVED, Topic.CAUGHT, Topic.KNEW_IT)
_OF_THE_DEAD = (Topic.MOURN, Topic.WHY_KILLED, Topic.KILLED)
_OF_A_SUSPICION = (Topic.GRUDGE, Topic.WHY_SWITCHED)


def in_the_game(reading: Reading, context: Context) -> Reading:
    unlikely = {topic.name for topic in _unlikely(reading, context)}
    chances = {
        kind: p * (UNLIKELY if kind in unlikely else 1) for kind, p in reading.topics.items()
    }
    total = 1 - sum(reading.topics.values()) + sum(chances.values())
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    return replace(reading, topics={kind: chances[kind] / total for kind in ranked})


def _unlikely(reading: Reading, context: Context) -> Iterator[Topic]:
    if context.claimants is None:
        return
    named, called = seats_in(reading.line.text), seats_in("".join(reading.called))
    if not set(context.claimants).intersection(called or context.claimants):
        yield from _TO_A_CLAIMANT
    if not context.dead or (named and not any(seat in context.dead for seat in named)):
        yield from _OF_THE_DEAD
    if called and not context.dead and not any(seat in context.suspects for seat in called):
        yield from _OF_A_SUSPICION
