"""Numbers in figures or in words. The text has been tidied."""

import re

from mafia_irc.words.reading.text import bare


def _from_one(words: str) -> dict[str, int]:
    return {word: n for n, same in enumerate(words.split(), 1) for word in same.split("/")}


IN_ENGLISH = _from_one(
    "one/a/an two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen"
)
IN_KOREAN = _from_one("하나/한 둘/두 셋/세 넷/네 다섯 여섯 일곱 여덟 아홉 열")
_IN_WORDS = {**IN_ENGLISH, **IN_KOREAN}

_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3}){1,2}(?!\d)"
FIGURES = rf"-?(?:{_THOUSANDS}|\d{{1,9}}(?!\d)(?:[.,]\d{{1,9}}(?!\d))?|\.\d{{1,9}}(?!\d))"
NUMBER = "|".join([FIGURES, *sorted(_IN_WORDS, key=len, reverse=True)])
_COUNT = re.compile(rf"({NUMBER}) ?(?:seats?|players?|people|명|석|인|자리)?\.?")


def value_of(number: str) -> float:
    """Of a match of `NUMBER`. A comma is a decimal point unless three figures follow it."""
    if number in _IN_WORDS:
        return _IN_WORDS[number]
    is_grouped = re.fullmatch(f"-?{_THOUSANDS}", number)
    return simplest(float(number.replace(",", "" if is_grouped else ".")))


def simplest(number: float) -> float:
    """An int, if it is whole."""
    rounded = round(float(number), 6)
    return int(rounded) if rounded.is_integer() else rounded


def read_number(text: str) -> float | None:
    """As in "12", "20,000", "seven players" or "7명"."""
    count = _COUNT.fullmatch(text) or _COUNT.fullmatch(bare(text))
    return value_of(count[1]) if count else None
