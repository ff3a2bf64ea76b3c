"""The chances that the network gives each reading of a line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy

from mafia_irc.computer.hearing.learned.line import ME, THEM, YOU, Clause, Line
from mafia_irc.computer.hearing.learned.network import Array, network, softmax

AGAINST, FOR = "AGAINST", "FOR"
# What it labels a whole line with: its topic in each setting, and its theme.
ROOM, TEAM, AFTERWARDS, THEME = "room", "team", "afterwards", "theme"
UNNAMED = (ME, YOU, THEM)

# Chances
LIKELY = 0.02  # a label below this is left out
CALLED = 0.5


@dataclass(frozen=True, slots=True)
class Reading:
    line: Line
    weights: Sequence[float]  # the chance that each clause is the main one
    topics: Mapping[str, float]  # the likeliest first
    themes: Mapping[str, float]
    calls: Mapping[str, float]  # the chance that it is said to each name
    subjects: Mapping[str, float]  # and that it is about each person
    stands: Mapping[str, Mapping[str, float]]

    @property
    def called(self) -> list[str]:
        return [name for name, chance in self.calls.items() if chance > CALLED]

    @property
    def main(self) -> Clause:
        return self.line.clauses[self.weights.index(max(self.weights))]

    @property
    def points_back(self) -> bool:
        """Has it a "she" before any name that that could stand for?"""
        words = (word for clause in self.line.clauses for word in clause.words)
        others = set(self.line.names) - set(self.called)
        return next((word for word in words if word == THEM or word in others), THEM) == THEM


def read(line: Line, setting: str = ROOM) -> Reading:
    net = network()
    cut = net.pieces.cut(line)
    state = _encoded(tuple(cut.pieces))
    whole = state.mean(0)

    def likely(kind: str) -> dict[str, float]:
        chances = softmax(net.linear(f"labels.{kind}", whole)).tolist()
        ranked = sorted(zip(chances, net.notes.labels[kind], strict=True), reverse=True)
        return {label: chance for chance, label in ranked if chance > LIKELY}

    named = {name: net.linear("named", state[at].mean(0)) for name, at in cut.names.items()}
    unnamed = net.linear("unnamed", whole).reshape(len(UNNAMED), -1)
    people = named | dict(zip(UNNAMED, unnamed, strict=True))
    return Reading(
        line,
        weights=softmax(net.linear("main", state[cut.ends])[:, 0]).tolist(),
        topics=likely(setting),
        themes=likely(THEME),
        calls={name: _chances(scores[:1])[0] for name, scores in named.items()},
        subjects={one: _chances(scores[1:2])[0] for one, scores in people.items()},
        stands={
            one: dict(zip((AGAINST, FOR), _chances(scores[2:]), strict=True))
            for one, scores in people.items()
        },
    )


@lru_cache(maxsize=256)  # a line may be read for more than one setting
def _encoded(pieces: tuple[int, ...]) -> Array:
    return network().encode([*pieces])


def _chances(scores: Array) -> list[float]:
    """Of each, beside a no that scores nothing."""
    return [float(chance) for chance in softmax(numpy.append(scores, 0))[:-1]]
