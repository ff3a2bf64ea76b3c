"""Reading a line, one step after another: its main clause, who is called, its topic, and people."""

from collections.abc import Mapping

from mafia_irc.computer.hearing.learned import features
from mafia_irc.computer.hearing.learned.features import Reading
from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.scorer import Scorer, learned

YES, NO, AGAINST, FOR = "yes", "no", "AGAINST", "FOR"
LIKELY = 0.03  # the least chance of a topic that the later steps are shown

Scorers = Mapping[str, Scorer]


def weigh_clauses(line: Line, scorers: Scorers) -> Reading:
    if len(line.clauses) == 1:
        return Reading(line, [1])
    each = (features.of_a_clause(line, place) for place in range(len(line.clauses)))
    odds = [chances[YES] / chances[NO] for chances in map(scorers["main"].chances, each)]
    return Reading(line, [one / sum(odds) for one in odds])


def find_calls(reading: Reading, scorers: Scorers) -> None:
    reading.calls = {
        name: scorers["call"].chances(features.of_a_call(reading, name))[YES]
        for name in reading.line.names
    }


def weigh_topics(reading: Reading, scorer: Scorer) -> None:
    chances = scorer.chances(features.of_the_topic(reading))
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    words = [f for f, strength in reading.main.bag.items() if strength == 1 and f[0] != "#"]
    reading.is_familiar = all(word in scorer.weights for word in words)
    reading.topics = {topic: chances[topic] for topic in ranked if chances[topic] > LIKELY}


def weigh_people(reading: Reading, scorers: Scorers) -> None:
    for person in reading.people:
        shown = features.of_a_person(reading, person)
        reading.subjects[person] = scorers["subject"].chances(shown)[YES]
        reading.stands[person] = scorers["stand"].chances(shown)


def read(line: Line, topics: str = "topic", scorers: Scorers | None = None) -> Reading:
    """`topics` names their scorer, which differs in a team's channel and after the game."""
    scorers = scorers or learned(line.language).scorers
    reading = weigh_clauses(line, scorers)
    find_calls(reading, scorers)
    weigh_topics(reading, scorers[topics])
    weigh_people(reading, scorers)
    return reading
