"""Decks: "godfather, mafia 2", "a doctor and 2 mafia", "마피아 둘이랑 의사".

A deck is cut into phrases, a phrase into slots and counts, and each count is given to the slot
on one side of it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mafia_irc.words.catalogue import Text, _, join, listing
from mafia_irc.words.reading.numbers import IN_ENGLISH, IN_KOREAN
from mafia_irc.words.reading.roles import find_role, is_side_of, role_words
from mafia_irc.words.reading.text import MOST_QUOTED, tidy, two_ways
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

_BEFORE, _AFTER = -1, 1  # where a count's slot is
_IN_WORDS = {**IN_ENGLISH, **IN_KOREAN, "no": 0}
_BETWEEN_PHRASES = re.compile(
    r"[,;、+/&\n]|\b(?:and|with|plus|그리고|및)\b|(?<=\w)(?:이?랑|하고|[와과])(?= )"
)
_KOREAN_COUNT = rf"(?:{'|'.join(IN_KOREAN)})(?= ?명|\b)"
_TOKEN = re.compile(
    rf"(?P<mark>[x×*:=(] ?)?(?P<count>-?\d[\d.]*|{_KOREAN_COUNT}|\b(?:{'|'.join(IN_ENGLISH)}|no)\b)"
    r"(?P<unit> ?명의?| ?[x×*](?! ?\d))?"
    rf"|(?P<word>[^\W\d_]+?(?=x\d|{_KOREAN_COUNT})|[^\W\d_]+)"
)
_FILLERS = frozenset({"the", "please"})


class _Count(NamedTuple):
    typed: str
    sides: tuple[int, ...]


def read_deck(text: str) -> dict[str, int]:
    """How many of each slot. Raises `Denied`."""
    deck: Counter[str] = Counter()
    for phrase in _BETWEEN_PHRASES.split(tidy(text)):
        tokens = _tokens(phrase)
        one, other = (_paired(tokens, side) for side in (_BEFORE, _AFTER))
        if one != other:
            raise two_ways(_in_words(one), _in_words(other))
        deck.update(one)
    return dict(deck)


def _tokens(phrase: str) -> list[str | _Count]:
    found = [token for token in _TOKEN.finditer(phrase) if token["word"] not in _FILLERS]
    counts_follow = bool(found and re.match("[가-힣]", found[0]["word"] or ""))  # as in Korean
    tokens: list[str | _Count] = []
    for are_words, run in groupby(found, key=lambda token: bool(token["word"])):
        if are_words:
            tokens += _slots([token["word"] for token in run])
        else:
            tokens += [_Count(token["count"], _sides(token, counts_follow)) for token in run]
    return tokens


def _slots(words: Sequence[str]) -> list[str]:
    """From a run of words with no count among them."""
    names = role_words(words)
    for side, name in pairwise(names):
        if is_side_of(side, name):
            both = [ROLE[find_role(side)], ROLE[find_role(name)]]
            raise two_ways(both[1], listing(both))
    return list(map(find_role, names))


def _sides(count: re.Match[str], counts_follow: bool) -> tuple[int, ...]:
    """Where its slot could be: "mafia x2" and "마피아 2", but "a doctor" and "2명의 마피아"."""
    if count["count"] in ("a", "an", "no") or (count["unit"] or "").endswith("의"):
        return (_AFTER,)
    return (_BEFORE,) if counts_follow or count["mark"] else (_BEFORE, _AFTER)


def _paired(tokens: Sequence[str | _Count], preferred: int) -> dict[str, int]:
    """The reading in which each count has the slot on the preferred side, if that is free."""
    slots = {at: token for at, token in enumerate(tokens) if isinstance(token, str)}
    counts: dict[int, int] = {}
    for at, token in list(enumerate(tokens))[::-preferred]:
        if isinstance(token, _Count):
            near = (at + side for side in (preferred, -preferred) if side in token.sides)
            slot = next((place for place in near if place in slots and place not in counts), None)
            if slot is None:
                which = _("Which role is {count} for?", count=token.typed[:9])
                raise Denied(Code.BAD_ARGUMENT, which)
            counts[slot] = _whole(token.typed, slots[slot])
    deck: Counter[str] = Counter()
    for at, name in slots.items():
        deck[name] += counts.get(at, 1)
    return dict(deck)


def _whole(count: str, slot: str) -> int:
    if count in _IN_WORDS:
        return _IN_WORDS[count]
    if not re.fullmatch(r"-?\d{1,9}\.?", count):
        reason = _("expected a whole number, not {given}", given=count[:MOST_QUOTED])
        raise Denied(Code.BAD_ARGUMENT, join(": ", [ROLE[slot], reason]))
    return int(count.removesuffix("."))


def _in_words(deck: dict[str, int]) -> Text:
    return listing(join(" ", [ROLE[slot], None if n == 1 else n]) for slot, n in deck.items())
