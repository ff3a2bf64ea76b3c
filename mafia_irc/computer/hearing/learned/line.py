"""A line taken apart into clauses and words, with whatever the patterns find in each clause."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import combinations, pairwise

from mafia_irc.computer.hearing import (
    english,
    english_features,
    english_topics,
    korean,
    korean_features,
    korean_topics,
)
from mafia_irc.computer.hearing.clauses import called, clauses, supposes, uncalled
from mafia_irc.computer.hearing.marks import HANGUL, SEAT
from mafia_irc.computer.hearing.roles import apart_from_a_claim, claimed_role

CLAUSES_HEARD = 6  # the last of a long line
WORDS_HEARD = 40  # the first of a long clause
SENSES_PAIRED = 12  # the first of a long clause

# Strengths of features, where a word's own is 1.
SENSE = 1.1
SENSES_IN_A_ROW = 0.6
SENSES_APART = 0.4
PATTERN = 1.5

# Whom a line may speak of, besides those whom it names.
ME, YOU, THEM = "I", "U", "H"

Features = dict[str, float]

_ENGLISH = re.compile("[^가-힣ㄱ-ㅣ]*[a-z]{3}[^가-힣ㄱ-ㅣ]*")  # a clause, though its line be Korean
_A_CHARGE = {"vote", "hang", "kill", "pick", "bad", "mafia", "think", "feel", "accuse"}
_LAUGH = re.compile(r" ?(?:\b(?:lol|lmao|(?:ha){2,})\b|[ㅋㅎ]{2,}(?![ㄱ-ㅣ]))")
LANGUAGES_HEARD = {
    "en": (english, english_topics, english_features),
    "ko": (korean, korean_topics, korean_features),
}


@cache
def _senses_of(language: str) -> Mapping[str, str]:
    text = (files(__package__) / f"{language}_senses.txt").read_text(encoding="utf-8")
    lists = re.findall(r"^\[(.+)\]\n([^[]*)", text, re.MULTILINE)
    return {"@": "@", "®": "®"} | {
        word: sense for sense, words in lists for word in re.split(r" \| |\n", words.strip())
    }


class Clause:
    def __init__(self, text: str, language: str) -> None:
        grammar, patterns, self._forms = LANGUAGES_HEARD[language]
        self.text, self._plain, self._sense_of = text, patterns.plain, _senses_of(language)
        self.words = self._forms.words(text)[:WORDS_HEARD]
        self.names = re.findall(SEAT, text)
        self.called = called(text)
        self.supposes = supposes(text)
        self.topic = patterns.TOPICS.find(text)
        self.argument = patterns.ARGUMENTS.find(text)
        self.stands = list(grammar.stands(apart_from_a_claim(text)))
        self.senses = self.senses_in(uncalled(text))
        self.bag = self._bag()

    @property
    def speaks_of_me(self) -> bool:
        return ME in self.words

    def senses_in(self, words: str) -> list[str]:
        """One that a negation bears on begins with a minus."""
        senses = self._forms.senses(self._sense_of, re.sub(SEAT, "@", self._plain(words)))
        reach = self._forms.NEGATED
        negated = {n + by for n, sense in enumerate(senses) if sense == "NOT" for by in reach}
        return [f"-{s}" if n in negated and s.islower() else s for n, s in enumerate(senses)]

    def forms_of(self, word: str) -> list[str]:
        """What it has in common with other words."""
        return [*self._forms.forms(self._sense_of, word)]

    def _bag(self) -> Features:
        senses, plain = self.senses, re.sub(SEAT, "@", self._plain(uncalled(self.text)))
        found = [f"stand {s.accuses} {bool(s.seats)}" for s in self.stands]
        found += ["claim"] * bool(claimed_role(self.text)) + ["if"] * self.supposes
        found += [self.argument.kind.name] if self.argument else []
        bag: Features = (
            self._forms.spelling(plain)
            | {f"={sense}": SENSE for sense in senses}
            | {f"={a} {b}": SENSES_IN_A_ROW for a, b in pairwise(["^", *senses])}
            | {f"={a}+{b}": SENSES_APART for a, b in combinations(senses[:SENSES_PAIRED], 2)}
            | {f"#{sign}{sign in plain}": 1.0 for sign in "?@"}
            | {f"!{cue}": PATTERN for cue in found}
        )
        if self.topic:
            bag[f"!topic {self.topic.kind.name}"] = PATTERN * (1 + self.topic.share)
        return bag


class Line:
    def __init__(self, text: str, language: str = "") -> None:
        """Its names are marked already."""
        language = language or ("ko" if HANGUL.search(text) else "en")
        self.text, self.language = text, language
        parts = clauses(text, language == "ko")[-CLAUSES_HEARD:]
        # People end anything with a laugh, so it counts only where there is nothing else.
        serious = (_LAUGH.sub("", part).strip(", ") for part in parts)
        parts = [part for part in serious if re.search(rf"\w|{SEAT}", part)] or parts
        self.clauses = [Clause(one, "en" if _ENGLISH.fullmatch(one) else language) for one in parts]
        self.names = [*dict.fromkeys(name for one in self.clauses for name in one.names)]

    @property
    def senses(self) -> frozenset[str]:
        return frozenset(sense.lstrip("-") for clause in self.clauses for sense in clause.senses)

    @property
    def is_about_the_game(self) -> bool:
        return any(sense.islower() or sense in "®@" for sense in self.senses)

    @property
    def holds_a_reason(self) -> bool:
        """It speaks of something in the game besides suspecting and voting."""
        senses = self.senses - _A_CHARGE
        return any(sense.islower() or sense in ("®", "PAST", "FAST") for sense in senses)
