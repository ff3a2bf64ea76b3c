"""How like a clause is to the examples of each thing that a clause can do.

A clause is a bag of features, each weighted by how few kinds have it. A kind's likeness is a mean
of cosines, with its nearest example and with all of them together. It is less where few of them
have the clause's shape: whether it asks, names a player, or speaks of "you" or "me".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from importlib.resources import files
from itertools import pairwise, product
from math import hypot, log, prod

from mafia_irc.computer.hearing import english_topics, korean_features, korean_topics
from mafia_irc.computer.hearing.marks import SEAT
from mafia_irc.computer.hearing.topics import Lean, Topic

Kind = Topic | Lean
Features = dict[str, float]

NEAREST = 0.3  # its share of a likeness
SHAPE = 0.12  # the power of a kind's odds, given the shape

SENSE = 1.5  # the weight of a word's sense, where the word's own is 1
SENSES_IN_A_ROW = 0.8
SHORTEST_STEM = 4

_KINDS: Mapping[str, Kind] = {**Topic.__members__, **Lean.__members__}
_SHAPE = ("?", "=@", "=^ @", "=YOU", "=I")
_OPPOSITE = {"bad": "good", "good": "bad"}
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ly)\b")


def _english(plain: str) -> Features:
    words = ["^", *re.findall(r"[\w@®]+", _ENDING.sub("", plain))]
    return dict.fromkeys(words[1:], 1.0) | {f"{a} {b}": 0.6 for a, b in pairwise([*words, "$"])}


def _shape(features: Features) -> tuple[bool, ...]:
    return tuple(sign in features for sign in _SHAPE)


def _lists(name: str) -> dict[str, str]:
    """Under each heading, with a bar between entries."""
    text = (files(__package__) / "examples" / f"{name}.txt").read_text(encoding="utf-8")
    sections = re.findall(r"^\[(.+)\]\n([^[]*)", text, re.MULTILINE)
    return {heading: body.strip().replace("\n", " | ") for heading, body in sections}


def _senses_of(language: str) -> dict[str, str]:
    lists = _lists(f"{language}_senses").items()
    return {"@": "@", "®": "®"} | {w: sense for sense, words in lists for w in words.split(" | ")}


_ENGLISH_SENSES, _KOREAN_SENSES = _senses_of("en"), _senses_of("ko")


@lru_cache(maxsize=4096)
def _sense_of(word: str) -> str | None:
    stems = (word[:end] for end in range(len(word), min(len(word), SHORTEST_STEM) - 1, -1))
    return next(filter(None, map(_ENGLISH_SENSES.get, stems)), None)


def _english_senses(plain: str) -> list[str]:
    words = re.findall(r"[\w@®]+", plain)
    each = (_ENGLISH_SENSES.get(f"{a} {b}") or _sense_of(a) for a, b in pairwise([*words, ""]))
    return [sense for sense in each if sense]


class Examples:
    def __init__(
        self,
        language: str,
        plain: Callable[[str], str],
        spelling: Callable[[str], Features],
        senses: Callable[[str], list[str]],
    ) -> None:
        self._plain, self._spelling, self._senses = plain, spelling, senses
        self._learn(
            [
                (_KINDS[name], self._features(example.strip()))
                for name, body in _lists(language).items()
                for example in plain(body.replace("@", "\ue000")).split("|")
            ]
        )

    def likeness(self, clause: str) -> dict[Kind, float]:
        """From 0 to about 1. To be almost the same as an example counts twice."""
        to_each: defaultdict[int, float] = defaultdict(float)
        features = self._features(self._plain(clause))
        for feature, weight in self._vector(features).items():
            for example, theirs in self._index.get(feature, ()):
                to_each[example] += weight * theirs
        nearest, together = [0.0] * len(self._kinds), [0.0] * len(self._kinds)
        for example, cosine in to_each.items():
            place = self._places[example]
            together[place] += cosine
            if cosine > nearest[place]:
                nearest[place] = cosine
        each = zip(nearest, together, self._lengths, self._fits[_shape(features)], strict=True)
        scores = (
            fit * (NEAREST * (a + a**4) + (1 - NEAREST) * b / length) for a, b, length, fit in each
        )
        return dict(zip(self._kinds, scores, strict=True))

    def is_about_the_game(self, clause: str) -> bool:
        return any(sense.islower() or sense == "®" for sense in self._senses(self._plain(clause)))

    def _learn(self, examples: list[tuple[Kind, Features]]) -> None:
        self._kinds = list(dict.fromkeys(kind for kind, _features in examples))
        self._places = [self._kinds.index(kind) for kind, _features in examples]
        held = {(f, p) for p, (_, fs) in zip(self._places, examples, strict=True) for f in fs}
        spread = Counter(feature for feature, _place in held)
        self._rarity = {f: log(1 + len(self._kinds) / n) for f, n in spread.items()}
        self._unseen = log(len(self._kinds)) / 2
        self._index: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        sums: list[defaultdict[str, float]] = [defaultdict(float) for _kind in self._kinds]
        for example, (_kind, features) in enumerate(examples):
            for feature, weight in self._vector(features).items():
                self._index[feature].append((example, weight))
                sums[self._places[example]][feature] += weight
        self._lengths = [hypot(*one.values()) for one in sums]
        counts = Counter((kind, *sign) for kind, fs in examples for sign in enumerate(_shape(fs)))
        sizes = Counter(kind for kind, _features in examples)
        self._fits = {}
        for shape in product((False, True), repeat=len(_SHAPE)):
            odds = [
                size * prod((counts[kind, *sign] + 0.5) / (size + 1) for sign in enumerate(shape))
                for kind, size in sizes.items()
            ]
            best = max(odds)
            self._fits[shape] = [(one / best) ** SHAPE for one in odds]

    def _vector(self, features: Features) -> Features:
        vector = {f: weight * self._rarity.get(f, self._unseen) for f, weight in features.items()}
        length = hypot(*vector.values())
        return {feature: weight / length for feature, weight in vector.items()}

    def _features(self, plain: str) -> Features:
        plain = re.sub(SEAT, "@", plain)
        senses = self._senses(plain)
        for place, sense in enumerate(senses if "?" not in plain else ()):
            if sense in _OPPOSITE and "NOT" in senses[max(0, place - 2) : place + 3]:
                senses[place] = _OPPOSITE[sense]
        features = self._spelling(plain) | {f"={sense}": SENSE for sense in senses}
        features |= {f"={a} {b}": SENSES_IN_A_ROW for a, b in pairwise(["^", *senses])}
        return features | {"?": SENSE} if "?" in plain else features


ENGLISH = Examples("en", english_topics.plain, _english, _english_senses)
KOREAN = Examples(
    "ko",
    korean_topics.plain,
    korean_features.spelling,
    partial(korean_features.senses, _KOREAN_SENSES),
)
