"""Lengths of time: "90", "6h", "1 min 30 s", "half an hour", "2 weeks", "1시간 반"."""

import re

from mafia_irc.words.reading.numbers import NUMBER, simplest, value_of
from mafia_irc.words.reading.text import tidy, two_ways
from mafia_irc.words.vocabulary import DAY, HOUR, MINUTE, duration

_MONTH = 30 * DAY
_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds 초",
        MINUTE: "m min mins minute minutes 분",
        HOUR: "h hr hrs hour hours 시간",
        DAY: "d day days 일",
        7 * DAY: "w wk wks week weeks 주 주일",
        14 * DAY: "fortnight",
        _MONTH: "mo month months 달 개월",
        365 * DAY: "y yr yrs year years 년",
    }.items()
    for word in words.split()
}
_NEXT_SMALLER = {DAY: HOUR, HOUR: MINUTE, MINUTE: 1}  # as in "1h30"
_IDIOMS = {
    r"^(?:none|off|없음)$": "0",
    r"\b(?:for|to|in|the|last|past|this|and|please)\b|지난|최근|이번|(?<!시)간$|동안|으?로$": " ",
    r"(?:\ba )?half(?: an?)?\b|반": "½",
    "하루": "1일",
    "이틀": "2일",
    "사흘": "3일",
    "보름": "15일",
    r"(?<![\d가-힣])일(?= ?[주분년])": "1",
}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_TERM = re.compile(
    rf"[\s,]*(?:(?P<number>{NUMBER})[\s-]*)??(?P<half>½)?\s*"
    rf"(?:(?P<unit>{_UNIT})(?![a-z])\.?\s*|$)"
)
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?")


def read_seconds(typed: str, unit: int = 1) -> float | None:
    """A number alone is of `unit`. None if it is no time; raises `Denied` if it could be two."""
    text = " ".join(tidy(typed).split()).strip("\"'“”‘’").rstrip(".!?")
    if clock := _CLOCK.fullmatch(text):
        seconds = int(clock[1]) * MINUTE + int(clock[2])
        if not clock[3]:
            raise two_ways(duration(seconds), duration(seconds * MINUTE))
        return seconds * MINUTE + int(clock[3])
    if unit == DAY and (short := re.fullmatch(r"(\d{1,3}) ?m", text)):
        raise two_ways(duration(int(short[1]) * MINUTE), duration(int(short[1]) * _MONTH))
    for idiom, meaning in _IDIOMS.items():
        text = re.sub(idiom, meaning, text)
    return _sum_of_terms(text.strip(), unit)


def _sum_of_terms(text: str, unit_alone: int) -> float | None:
    """Each term's unit is smaller than the last one's, so "5 min 5 min" is no time."""
    total, at, last = 0.0, 0, None
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or not any(term.groups()) or (at and "-" in (term["number"] or "")):
            return None
        number, half = term["number"], 0.5 if term["half"] else 0
        if last and not (number or term["unit"]):  # "an hour and a half"
            return simplest(total + half * last)
        implied = _NEXT_SMALLER.get(last) if last else unit_alone
        unit = _UNITS.get(term["unit"], implied)
        if unit is None or (last and (unit >= last or total < 0)):
            return None
        total += ((value_of(number) if number else 0) + half if number or half else 1) * unit
        at, last = term.end(), unit
    return simplest(total) if last else None
