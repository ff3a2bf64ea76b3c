"""What each scorer is shown of a line. Each step sees what the steps before it made of the line."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt

from mafia_irc.computer.hearing.learned.line import ME, THEM, YOU, Clause, Features, Line
from mafia_irc.computer.hearing.marks import SEAT, seats_in

IN_PASSING = 0.3  # the weight of a clause that calls for no answer, where the main one's is 1
ORDER = 0.6  # the weight of the order of words, beside that of the words
CALLED = 0.5  # a chance
SHORT = 7  # words, in a clause whose patterns seldom err
NEAR = 3  # words on each side of a name


@dataclass(slots=True)
class Reading:
    line: Line
    weights: Sequence[float] = ()  # the chance that each clause is the main one
    calls: Mapping[str, float] = field(default_factory=dict)  # the chance that it is said to each
    topics: Mapping[str, float] = field(default_factory=dict)  # the chances of the likely ones
    is_familiar: bool = True  # the examples have each of its words
    subjects: dict[str, float] = field(default_factory=dict)  # the chance that it is about each
    stands: dict[str, Mapping[str, float]] = field(default_factory=dict)  # and of each stand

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

    @property
    def people(self) -> list[str]:
        """Whom it may be about."""
        names, is_of_me = self.line.names, any(one.speaks_of_me for one in self.line.clauses)
        unnamed = [YOU] * (not self.called), [THEM] * self.points_back, [ME] * is_of_me
        return [*names, *(one for some in unnamed for one in some)]


def _unit(features: Features) -> Features:
    length = sqrt(sum(value * value for value in features.values())) or 1
    return {feature: value / length for feature, value in features.items()}


def of_a_clause(line: Line, place: int) -> Features:
    """For whether it is the main one."""
    one, others = line.clauses[place], line.clauses[:place] + line.clauses[place + 1 :]
    shape = (
        f"from the start {min(place, 2)}",
        f"from the end {min(len(others) - place, 2)}",
        f"words {min(len(one.words) // 2, 5)}",
        f"asks {'?' in one.text} {any('?' in other.text for other in others)}",
        f"calls {bool(one.called)} {any(other.called for other in others)}",
        f"names {bool(one.names)} {any(other.names for other in others)}",
        f"longest {all(len(one.words) > len(other.words) for other in others)}",
        *(f"before {other.words[:1]}" for other in line.clauses[place + 1 : place + 2]),
    )
    return _unit(one.bag) | {f"%{feature}": 0.3 for feature in shape}


def of_the_topic(reading: Reading) -> Features:
    called, most = reading.called, max(reading.weights)
    others = len(set(reading.line.names) - set(called))
    bag: Features = {f"%called {bool(called)}": 1, f"%named {min(others, 2)}": 1}
    order: Features = {}
    for one, weight in zip(reading.line.clauses, reading.weights, strict=True):
        worth = IN_PASSING + (1 - IN_PASSING) * weight / most
        for feature, strength in one.bag.items():
            bag[feature] = max(bag.get(feature, 0), worth * strength)
        for feature in _in_order(one, called):
            order[feature] = max(order.get(feature, 0), worth)
    return _unit(bag) | {f"_{feature}": ORDER * value for feature, value in _unit(order).items()}


def _in_order(clause: Clause, called: Collection[str]) -> Iterator[str]:
    """Its words singly, in near pairs and in threes."""
    words = ["^", *(_forms(clause, word)[0] for word in _shown(clause, called)), "$"]
    for at, word in enumerate(words):
        yield word
        yield from (f"{word}_{later}" for later in words[at + 1 : at + 1 + NEAR])
        yield " ".join(words[at : at + 3])


def _shown(clause: Clause, marked: Collection[str]) -> list[str]:
    """Its words, with § for each of those `marked` and @ for any other name."""
    return ["§" if w in marked else "@" if re.match(SEAT, w) else w for w in clause.words]


def of_a_call(reading: Reading, name: str) -> Features:
    """For whether the line is said to them."""
    line, (seat,) = reading.line, seats_in(name)
    features = _surroundings(reading, name, {name})
    for one, weight in zip(line.clauses, reading.weights, strict=True):
        if name in one.names:
            is_called = seat in one.called
            features[f"%weight {is_called}"] = weight
            features[
                f"%called {is_called} {bool(one.called)} {'?' in one.text} {YOU in one.words}"
            ] = 1
    words = [word for one in line.clauses for word in one.words]
    rivals = any(set(one.called) - {seat} for one in line.clauses)
    features[f"%order {line.names.index(name)} {len(line.names)} {YOU in words} {rivals}"] = 1
    return features


def of_a_person(reading: Reading, person: str) -> Features:
    """For whether they are its subject, and for its stand on them."""
    line = reading.line
    others = [name for name in line.names if name not in reading.called]
    is_called = person == YOU or person in reading.called
    is_them = others[:1] == [person] and not reading.points_back
    words = {person, *[YOU] * is_called, *[THEM] * is_them}
    order = others.index(person) if person in others else None
    part = "called" if person in reading.called else "named" if person in others else person
    features = {f"{is_called} {f}": v for f, v in _surroundings(reading, person, words).items()}
    mine = [bool(words.intersection(one.words)) for one in line.clauses]
    weight = sum(w for w, is_mine in zip(reading.weights, mine, strict=True) if is_mine)
    places = {
        f"{part} {order == 0} {min(len(others), 2)}": 1.0,
        f"{part} weight": weight,
        f"{part} called {bool(reading.called)}": 0.5,
    }
    for topic, chance in {"": 0.5, **reading.topics}.items():
        features |= {f"%{topic} {place}": 2 * chance * value for place, value in places.items()}
    return features | dict.fromkeys(_cues(line, person, mine), 1.0)


def _cues(line: Line, person: str, mine: Sequence[bool]) -> Iterator[str]:
    """What the patterns say of them."""
    seats = seats_in(person)
    for one, is_mine in zip(line.clauses, mine, strict=True):
        for stand in one.stands:
            about = "them" if set(seats) & set(stand.seats) else "other" if stand.seats else "none"
            yield f"!stand {stand.accuses} {about} {is_mine} {bool(seats)}"
            if about == "them":
                shape = len(one.words) < SHORT, "?" in one.text
                yield f"!stand {stand.accuses} {stand.as_fact} {shape}"
        for found in one.topic, one.argument:
            if found and person in found.people:
                yield f"!{found.kind.name} {found.people.index(person)}"


def _surroundings(reading: Reading, person: str, words: Collection[str]) -> Features:
    """Of each of those `words`, which stand for the `person`."""
    clauses = reading.line.clauses
    near: set[str] = set()
    far: set[str] = set()
    for place, one in enumerate(clauses):
        shown = _shown(one, words)
        for at in (at for at, word in enumerate(shown) if word == "§"):
            near.update(_neighbours(one, ["^", *shown, "$"], at + 1))
            far.update(_reach(one, "<", shown[:at][::-1]), _reach(one, ">", shown[at + 1 :]))
            far.update(f"?{form}" for word in shown[-2:] for form in _forms(one, word))
            for after in clauses[place + 1 : place + 2]:
                far.update(f"then {sense}" for sense in after.senses if not after.names)
        if person in (YOU, THEM) and not one.names and "§" not in shown:
            far.update(f"unsaid {sense}" for sense in one.senses)
    return dict.fromkeys(near, 0.5) | dict.fromkeys(far, 0.3)


def _forms(clause: Clause, word: str) -> list[str]:
    return [word] if word in "§@^$,?IUH" else clause.forms_of(word)


def _neighbours(clause: Clause, words: Sequence[str], at: int) -> Iterator[str]:
    def forms(by: int) -> list[str]:
        return _forms(clause, words[at + by]) if 0 <= at + by < len(words) else [""]

    for by in range(-NEAR, NEAR + 1):
        yield from (f"{by} {form}" for form in forms(by) if by)
    for a, b in (-2, -1), (-1, 1), (1, 2):
        yield from (f"{a}{b} {one} {other}" for one in forms(a)[:2] for other in forms(b)[:2])


def _reach(clause: Clause, side: str, words: Iterable[str]) -> Iterator[str]:
    """The words on one side, marked once another name or a negation has come between."""
    for word in words:
        forms = _forms(clause, word)
        yield from (f"{side}{form}" for form in forms)
        if (word == "@" and "@" not in side) or ("NOT" in forms and "-" not in side):
            side += "@" if word == "@" else "-"
