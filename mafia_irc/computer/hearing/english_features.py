"""The features by which an English clause is compared with the examples."""

import re
from collections.abc import Mapping
from itertools import pairwise

SHORTEST_STEM = 4

_WORD = re.compile(r"[\w@®]+")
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
