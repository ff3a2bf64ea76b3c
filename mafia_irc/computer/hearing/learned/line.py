"""A line taken apart into clauses and words, with whatever the patterns find in each clause."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files

from mafia_irc.computer.hearing.clauses import clauses, supposes, uncalled
from mafia_irc.computer.hearing.languages import (
    english,
    english_features,
    english_topics,
    korean,
    korean_features,
    korean_topics,
)
from mafia_irc.computer.hearing.marks import HANGUL, SEAT
from mafia_irc.computer.hearing.roles import apart_from_a_claim
from mafia_irc.computer.hearing.stand import Stand
from mafia_irc.computer.hearing.topics import Found, Patterns

CLAUSES_HEARD = 6  # the last of a long line
WORDS_HEARD = 40  # the first of a long clause

# Whom a line may speak of, besides those whom it names.
ME, YOU, THEM = "I", "U", "H"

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
        self._grammar, self._patterns, self._forms = LANGUAGES_HEARD[language]
        self.text, self._language = text, language
        self.words = self._forms.words(text)[:WORDS_HEARD]
        self.names = re.findall(SEAT, text)
        self.supposes = supposes(text)
        self.speaks_of_me = ME in self.words

    @cached_property
    def topic(self) -> Found | None:
        topics: Patterns = self._patterns.TOPICS
        return topics.find(self.text)

    @cached_property
    def argument(self) -> Found | None:
        arguments: Patterns = self._patterns.ARGUMENTS
        return arguments.find(self.text)

    @cached_property
    def stands(self) -> list[Stand]:
        return list(self._grammar.stands(apart_from_a_claim(self.text)))

    @cached_property
    def senses(self) -> list[str]:
        """One that a negation bears on begins with a minus."""
        plain = re.sub(SEAT, "@", self._patterns.plain(uncalled(self.text)))
        senses = self._forms.senses(_senses_of(self._language), plain)
        reach = self._forms.NEGATED
        negated = {n + by for n, sense in enumerate(senses) if sense == "NOT" for by in reach}
        return [f"-{s}" if n in negated and s.islower() else s for n, s in enumerate(senses)]


class Line:
    def __init__(self, text: str, language: str = "") -> None:
        """Its names are marked already."""
        language = language or ("ko" if HANGUL.search(text) else "en")
        self.text, self.language = text, language
        parts = clauses(text, language == "ko")[-CLAUSES_HEARD:]
        # People end anything with a laugh, so it counts only where there is nothing else.
        serious = (_LAUGH.sub("", part).strip(", ") for part in parts)
        parts = [part for part in serious if re.search(rf"\w|{SEAT}", part)] or parts
        self.laughs = bool(_LAUGH.search(text))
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
