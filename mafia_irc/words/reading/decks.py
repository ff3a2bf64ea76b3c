"""Decks: "godfather, mafia 2", "a doctor and 2 mafia", "마피아 둘이랑 의사",
"any town 3, police/tracker, 2-shot vigilante".

A deck is cut into phrases, a phrase into slots and counts, and each count is given to the slot
on one side of it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from mafia_irc.words.cards import GROUP_NAMES, slot_name
from mafia_irc.words.catalogue import Text, _, join, listing
from mafia_irc.words.reading.numbers import IN_ENGLISH, IN_KOREAN
from mafia_irc.words.reading.roles import find_role, is_side_of, read_role, role_named, role_words
from mafia_irc.words.reading.text import MOST_QUOTED, spellings, tidy, two_ways
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

_BEFORE, _AFTER = -1, 1  # where a count's slot is
_IN_WORDS = {**IN_ENGLISH, **IN_KOREAN, "no": 0}
_BETWEEN_PHRASES = re.compile(
    r"[,;、+&\n]|\b(?:and|with|plus|그리고|및)\b|(?<=\w)(?:이?랑|하고|[와과])(?= )"
)
_KOREAN_COUNT = rf"(?:{'|'.join(IN_KOREAN)})(?= ?명|\b)"
_LIMIT = re.compile(
    r"(?:(?P<shots>\d|one|two|three)[ -]?shot|(?P<times>\d) ?[회발]"
    r"|(?:(?P<odd>odd|홀수)|even|짝수)[ -]?(?:nights?|밤))"
)
_TOKEN = re.compile(
    rf"(?P<joiner>/|{_LIMIT.pattern})"
    rf"|(?P<mark>[x×*:=(] ?)?"
    rf"(?P<count>-?\d[\d.]*|{_KOREAN_COUNT}|\b(?:{'|'.join(IN_ENGLISH)}|no)\b)"
    r"(?P<unit> ?명의?| ?[x×*](?! ?\d))?"
    rf"|(?P<word>[^\W\d_]+?(?=x\d|{_KOREAN_COUNT})|[^\W\d_]+)"
)
_FILLERS = frozenset({"the", "please"})
_OR = frozenset({"/", "or", "또는"})
_GROUPS = {**spellings(GROUP_NAMES), "anyrole": "any", "anyneutral": "any own"}
_LIKE_ANY = {"random": "any", "랜덤": "무작위", "아무": "무작위", "아무나": "무작위"}


class _Count(NamedTuple):
    typed: str
    sides: tuple[int, ...]


def read_deck(text: str) -> dict[str, int] | list[dict[str, int]]:
    """How many of each slot; or, for recipes joined by "|", a list of those. Raises `Denied`."""
    recipes = list(map(_recipe, tidy(text).split("|")))
    if len(recipes) > 1 and not all(recipes):
        raise Denied(Code.BAD_ARGUMENT, _("A | goes between two recipes, and one is missing."))
    return recipes if len(recipes) > 1 else recipes[0]


def read_slot(text: str) -> str:
    """Raises `Denied`."""
    match _tokens(tidy(text)):
        case [str(slot)]:
            return slot
    return read_role(tidy(text).split())


def _recipe(text: str) -> dict[str, int]:
    deck: Counter[str] = Counter()
    for phrase in _BETWEEN_PHRASES.split(text):
        tokens = _tokens(phrase)
        one, other = (_paired(tokens, side) for side in (_BEFORE, _AFTER))
        if one != other:
            raise two_ways(_in_words(one), _in_words(other))
        deck.update(one)
    return dict(deck)


def _tokens(phrase: str) -> list[str | _Count]:
    found = [token for token in _TOKEN.finditer(phrase) if token["word"] not in _FILLERS]
    counts_follow = bool(found and re.search("[가-힣]", _word(found[0])))  # as in Korean
    tokens: list[str | _Count] = []
    for are_words, run in groupby(found, key=lambda token: bool(_word(token))):
        if are_words:
            tokens += _slots(list(map(_word, run)))
        else:
            tokens += [_Count(token["count"], _sides(token, counts_follow)) for token in run]
    return tokens


def _word(token: re.Match[str]) -> str:
    return token["word"] or token["joiner"] or ""


def _slots(words: Sequence[str]) -> list[str]:
    """From a run of words with no count among them."""
    names, slots = role_words(_LIKE_ANY.get(word, word) for word in words), list[str]()
    while names:
        is_alternative = names[0] in _OR
        if names[is_alternative:]:
            card, names = _card(names[is_alternative:])
            slots.append(f"{slots.pop()}/{card}" if is_alternative and slots else card)
        else:
            break
    return slots


def _card(names: list[str]) -> tuple[str, list[str]]:
    """What these begin with, and the rest."""
    first, second, *_rest = *names, ""
    if second and (group := _GROUPS.get(first + second)):
        return group, names[2:]
    if first in _GROUPS and (role := role_named(second)):
        raise two_ways(ROLE[role], listing([slot_name(_GROUPS[first]), ROLE[role]]))
    if first in _GROUPS:
        return _GROUPS[first], names[1:]
    if limit := _LIMIT.fullmatch(first):
        if not second:
            raise Denied(Code.BAD_ARGUMENT, _("Which role is {count} for?", count=first))
        uses = limit["shots"] or limit["times"]
        when = "odd-night" if limit["odd"] else "even-night"
        written = f"{_IN_WORDS.get(uses) or int(uses)}-shot" if uses else when
        if written == "0-shot":
            raise Denied(Code.BAD_ARGUMENT, _("A power can be limited to 1 to 9 uses."))
        return f"{written} {find_role(second)}", names[2:]
    if is_side_of(first, second):
        both = [ROLE[find_role(first)], ROLE[find_role(second)]]
        raise two_ways(both[1], listing(both))
    return find_role(first), names[1:]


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
        raise Denied(Code.BAD_ARGUMENT, join(": ", [slot_name(slot), reason]))
    return int(count.removesuffix("."))


def _in_words(deck: dict[str, int]) -> Text:
    return listing(join(" ", [slot_name(slot), None if n == 1 else n]) for slot, n in deck.items())
