"""How likely a clause is to do each thing that a clause can do, as learned from the examples.

A clause is a bag of features: its spelling, and the senses of its words, singly and in pairs.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.resources import files
from itertools import chain, combinations, pairwise

from mafia_irc.computer.hearing import (
    english_features,
    english_topics,
    korean_features,
    korean_topics,
)
from mafia_irc.computer.hearing.marks import SEAT
from mafia_irc.computer.hearing.regression import Regression
from mafia_irc.computer.hearing.topics import Lean, Topic

Kind = Topic | Lean
Features = dict[str, float]

# Strengths of features, where a word's own is 1.
SENSE = 1.1
SENSES_IN_A_ROW = 0.6
SENSES_APART = 0.4

SENSES_PAIRED = 12  # the first of a long clause

_KINDS: Mapping[str, Kind] = {**Topic.__members__, **Lean.__members__}


def _lists(name: str) -> list[tuple[str, str]]:
    """Each heading, and what is under it with a bar between entries."""
    text = (files(__package__) / "examples" / f"{name}.txt").read_text(encoding="utf-8")
    sections = re.findall(r"^\[(.+)\]\n([^[]*)", text, re.MULTILINE)
    return [(heading, body.strip().replace("\n", " | ")) for heading, body in sections]


def _senses_of(language: str) -> dict[str, str]:
    lists = _lists(f"{language.removesuffix('_team')}_senses")
    return {"@": "@", "®": "®"} | {w: sense for sense, words in lists for w in words.split(" | ")}


class Examples:
    """They take some seconds to learn, so that waits until someone may talk to a computer."""

    def __init__(
        self,
        language: str,
        plain: Callable[[str], str],
        spelling: Callable[[str], Features],
        senses: Callable[[Mapping[str, str], str], list[str]],
        negated: range,
    ) -> None:
        """`negated` gives the places, counted from a negation, of the senses that it bears on."""
        self._language, self._plain, self._spelling = language, plain, spelling
        self._senses, self._negated = partial(senses, _senses_of(language)), negated
        self._kinds: list[Kind] = []
        self._regression = Regression()
        self.lessons = self._study()

    def learned(self) -> tuple[list[Kind], Regression]:
        for _lesson in self.lessons:  # in a server, none is left by now
            pass
        return self._kinds, self._regression

    def likeness(self, clause: str) -> dict[Kind, float]:
        """Chances, which add up to 1."""
        kinds, regression = self.learned()
        features = self._features(self._plain(clause))
        is_familiar = any(regression.knows(f) for f in features if f[0] != "#")
        return dict(zip(kinds, regression.chances(features if is_familiar else {}), strict=True))

    def is_about_the_game(self, clause: str) -> bool:
        return any(sense.islower() or sense == "®" for sense in self._senses(self._plain(clause)))

    def is_foreign(self, clause: str) -> bool:
        """Has it a word that no example has, and none of the game?"""
        words = [f for f, strength in self._spelling(self._plain(clause)).items() if strength >= 1]
        is_new = not all(map(self.learned()[1].knows, words))
        return is_new and not self.is_about_the_game(clause)

    def _study(self) -> Iterator[None]:
        lists = _lists(self._language)
        self._kinds = [*dict.fromkeys(_KINDS[name] for name, _body in lists)]
        yield from self._regression.study(
            (self._kinds.index(_KINDS[name]), self._features(example.strip()))
            for name, body in lists
            for example in self._plain(body.replace("@", "\ue000")).split("|")
        )

    def _features(self, plain: str) -> Features:
        plain = re.sub(SEAT, "@", plain)
        senses = self._senses(plain)
        negated = {n + by for n, s in enumerate(senses) if s == "NOT" for by in self._negated}
        senses = [f"-{s}" if n in negated and s.islower() else s for n, s in enumerate(senses)]
        return (
            self._spelling(plain)
            | {f"={sense}": SENSE for sense in senses}
            | {f"={a} {b}": SENSES_IN_A_ROW for a, b in pairwise(["^", *senses])}
            | {f"={a}+{b}": SENSES_APART for a, b in combinations(senses[:SENSES_PAIRED], 2)}
            | {f"#{sign}{sign in plain}": 1 for sign in "?@"}
        )


_ENGLISH = (english_topics.plain, english_features.spelling, english_features.senses, range(1, 5))
_KOREAN = (korean_topics.plain, korean_features.spelling, korean_features.senses, range(-3, 2))
ENGLISH, ENGLISH_TEAM = Examples("en", *_ENGLISH), Examples("en_team", *_ENGLISH)
KOREAN, KOREAN_TEAM = Examples("ko", *_KOREAN), Examples("ko_team", *_KOREAN)


def lessons() -> Iterator[None]:
    """What is left to learn of the examples, a moment's work at a time."""
    return chain(ENGLISH.lessons, KOREAN.lessons, ENGLISH_TEAM.lessons, KOREAN_TEAM.lessons)
