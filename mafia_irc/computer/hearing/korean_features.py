"""The features by which a Korean clause is compared with the examples."""

import re
from collections.abc import Mapping
from itertools import pairwise

_POLITENESS = re.compile(r"(?<=\w\w)요(?=\W*$)|[ㅋㅎ]{2,}")
# Each syllable without its last consonant, which is what a verb's endings change.
_OPEN = {code: code - (code - ord("가")) % 28 for code in range(ord("가"), ord("힣") + 1)}


def spelling(plain: str) -> dict[str, float]:
    letters = re.sub(r"[^\w@®]", "", _POLITENESS.sub("", plain))
    pairs = {a + b: 0.7 for a, b in pairwise(f"^{letters}$")}
    opened = {f"{a}-{b}": 0.5 for a, b in zip(letters, letters[1:].translate(_OPEN), strict=False)}
    return dict.fromkeys(letters, 0.7) | pairs | opened


def senses(sense_of: Mapping[str, str], plain: str) -> list[str]:
    found, at, get = [], 0, sense_of.get
    while at < len(plain):
        for size in (4, 3, 2, 1):
            if sense := get(plain[at : at + size]):
                found.append(sense)
                break
        at += size
    return found
