"""The features by which an English clause is compared with the examples."""

import re
from collections.abc import Mapping
from itertools import pairwise

from mafia_irc.computer.hearing.marks import SEAT

SHORTEST_STEM = 4
NEGATED = range(1, 5)  # the places, counted from a negation, of the senses that it bears on

_WORD = re.compile(r"[\w@®]+")
_TOKEN = re.compile(rf"{SEAT}|\w+|[,?]")
_PRONOUNS = {
    **dict.fromkeys(["i", "im", "me", "myself"], "I"),
    **dict.fromkeys(["you", "u", "ya", "youre", "your", "ur", "youve", "yourself"], "U"),
    **dict.fromkeys(["he", "she", "him", "her", "hes", "shes", "his"], "H"),
}
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ly)\b")


def spelling(plain: str) -> dict[str, float]:
    words = _WORD.findall(_ENDING.sub("", plain))
    return dict.fromkeys(words, 1.0) | {f"{a} {b}": 0.8 for a, b in pairwise(["^", *words, "$"])}


def senses(sense_of: Mapping[str, str], plain: str) -> list[str]:
    found = []
    for word, after in pairwise([*_WORD.findall(plain), ""]):
        stems = (word[:end] for end in range(len(word) - 1, SHORTEST_STEM - 1, -1))
        if form := next(filter(sense_of.__contains__, (f"{word} {after}", word, *stems)), None):
            found.append(sense_of[form])
    return found


def words(clause: str) -> list[str]:
    """With I, U and H for the speaker, the listener and a third player."""
    return [_PRONOUNS.get(word, word) for word in _TOKEN.findall(clause.replace("'", ""))]


def forms(sense_of: Mapping[str, str], word: str) -> list[str]:
    ending = _ENDING.search(word)
    return [_ENDING.sub("", word), *senses(sense_of, word), *([f"-{ending[0]}"] if ending else ())]
