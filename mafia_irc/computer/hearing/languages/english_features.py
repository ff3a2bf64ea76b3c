"""The words of an English clause, and their senses."""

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
