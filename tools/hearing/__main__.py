"""Learns the computer players' hearing from the examples. Run `make hearing`."""

import lzma
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from mafia_irc.computer.hearing.learned import features, steps
from mafia_irc.computer.hearing.learned.features import Reading
from mafia_irc.computer.hearing.learned.line import LANGUAGES_HEARD, Features
from mafia_irc.computer.hearing.learned.scorer import GRAIN, ZERO, Learned, Scorer
from mafia_irc.computer.hearing.learned.steps import AGAINST, FOR, NO, YES
from tools.hearing.examples import Example, examples, source, with_its_people

# Weights, where a whole line's is 1.
A_CLAUSE = 0.6
A_PLAIN_LINE = 4.0
COMMON = 150  # examples of a topic, with fewer than which each weighs more
FOLDS = 3
SLIGHT = 0.055  # a weight below this is dropped
SHARPNESS = 5.5  # makes a topic's margin about as sure as it is right, on lines held out


class Sample(NamedTuple):
    features: Features
    label: str
    weight: float = 1


def _fit(samples: Sequence[Sample], *, penalty: float, by_margin: bool = False) -> Scorer:
    uses = Counter(feature for sample in samples for feature in sample.features)
    least = 2 if len(samples) > 5000 else 1
    vectors = DictVectorizer()
    rows = vectors.fit_transform(
        {f: v for f, v in sample.features.items() if uses[f] >= least} for sample in samples
    )
    rows.indices, rows.indptr = rows.indices.astype("int32"), rows.indptr.astype("int32")
    if by_margin:
        model = LinearSVC(C=1 / penalty, dual=True, random_state=0)
    else:
        model = LogisticRegression(C=1 / penalty, max_iter=300)
    model.fit(rows, [sample.label for sample in samples], [sample.weight for sample in samples])
    weights, biases = model.coef_, model.intercept_
    if len(weights) == 1:
        weights, biases = numpy.vstack([0 * weights, weights]), [0, *biases]
    scale = max(1, abs(weights).max() * GRAIN / (ZERO - 1))  # so that each fits a byte
    packed = {}
    for feature, column in zip(vectors.feature_names_, weights.T, strict=True):
        if len(places := numpy.flatnonzero(abs(column) > SLIGHT)):
            sizes = (column[places] * GRAIN / scale).round() + ZERO
            packed[feature] = numpy.column_stack([places, sizes]).astype("uint8").tobytes()
    sharpness = scale * (SHARPNESS if by_margin else 1)
    labels = list(map(str, model.classes_))
    return Scorer(labels, [float(bias / scale) for bias in biases], packed, float(sharpness))


def _yes(is_so: bool) -> str:
    return YES if is_so else NO


def _topics(lessons: Sequence[tuple[Example, Reading, float]]) -> list[Sample]:
    counts = Counter(one.topic for one, _reading, _weight in lessons)
    more = {topic: max(1, COMMON / count) ** 0.5 for topic, count in counts.items()}
    return [Sample(features.of_the_topic(r), e.topic, w * more[e.topic]) for e, r, w in lessons]


def learn(language: str) -> dict[str, Scorer]:
    lines, plain, clauses = ([*examples(language, one)] for one in ("lines", "plain", "clauses"))
    scorers = {}
    scorers["main"] = _fit(
        [
            Sample(features.of_a_clause(one.line, place), _yes(place == one.main))
            for one in lines
            if one.main is not None
            for place in range(len(one.line.clauses))
        ],
        penalty=0.5,
    )
    lessons = [(one, steps.weigh_clauses(one.line, scorers), 1.0) for one in lines]
    lessons += [(one, steps.weigh_clauses(one.line, scorers), A_PLAIN_LINE) for one in plain]
    lessons += [(one, steps.weigh_clauses(one.line, scorers), A_CLAUSE) for one in clauses]
    scorers["call"] = _fit(
        [
            Sample(
                features.of_a_call(reading, name), _yes(one.has("to", name)), min(weight, weight**2)
            )
            for one, reading, weight in lessons
            for name in one.line.names
        ],
        penalty=1,
    )
    for _one, reading, _weight in lessons:
        steps.find_calls(reading, scorers)
    topics = _topics(lessons)
    scorers["topic"] = _fit(topics, penalty=2.5, by_margin=True)
    # The later steps must see topics as unsure as those of a line that was never learned.
    for fold in range(FOLDS):
        rest = _fit(
            [s for n, s in enumerate(topics) if n % FOLDS != fold], penalty=2.5, by_margin=True
        )
        for _one, reading, _weight in lessons[fold::FOLDS]:
            steps.weigh_topics(reading, rest)
    people = [
        (features.of_a_person(reading, person), one, person, weight)
        for one, reading, weight in lessons
        if weight != A_CLAUSE or with_its_people(one)
        for person in reading.people
    ]
    scorers["subject"] = _fit(
        [Sample(shown, _yes(one.has("of", who)), weight) for shown, one, who, weight in people],
        penalty=1,
    )
    scorers["stand"] = _fit(
        [
            Sample(shown, AGAINST if one.has("sus", who) else FOR if one.has("ok", who) else NO, w)
            for shown, one, who, w in people
        ],
        penalty=1,
    )
    for part in "team", "afterwards":
        others = [
            (one, steps.read(one.line, scorers=scorers), 1.0) for one in examples(language, part)
        ]
        scorers[part] = _fit(_topics(others), penalty=1, by_margin=True)
    return scorers


def _write(language: str) -> None:
    packed = msgspec.msgpack.encode(Learned(source(language), learn(language)))
    (Path(steps.__file__).parent / f"{language}.msgpack.xz").write_bytes(lzma.compress(packed))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(_write, sys.argv[1:] or LANGUAGES_HEARD))
