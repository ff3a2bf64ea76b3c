"""What follows `!solo`: the seats, the rule set, a role and a level, in any order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mafia_irc.game.decks import can_deal
from mafia_irc.game.rules import MAX_SEATS, Rules
from mafia_irc.game.terms import USUAL_LEVEL
from mafia_irc.words.catalogue import Text, _, listing
from mafia_irc.words.reading.numbers import read_number
from mafia_irc.words.reading.roles import role_named
from mafia_irc.words.reading.text import MOST_QUOTED, bare, spellings, squeezed, two_ways
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

USUAL_SEATS = 7

_LONGEST = 4  # words, in the name of a rule set or a role
_FILLERS = re.compile(r"|a|an|the|as|on|with|at|in|and|rules?|level|mode|규칙|난이도|직업|모드")
_KOREAN_ENDING = re.compile("(?:으?로|모드)$")
_LEVEL_ALIASES = {"쉽게": "easy", "어렵게": "hard", "이지": "easy", "하드": "hard"}


class Solo(NamedTuple):
    seats: int
    rules: str
    role: str | None
    level: str


def read_solo(
    words: Sequence[str], rule_sets: Mapping[str, Rules], usual: str, levels: Mapping[str, str]
) -> Solo:
    """`levels` are their names by id. What is left out is chosen to suit the rest."""
    asked: dict[str, str] = {}
    for kind, value in _parts(words, rule_sets, levels):
        if asked.setdefault(kind, value) != value:
            raise two_ways(asked[kind], value)
    role, level = asked.get("role"), asked.get("level", USUAL_LEVEL)
    names = [asked["rules"]] if "rules" in asked else [usual, *rule_sets]
    seats = asked.get("seats")
    first = rule_sets[names[0]]
    if seats and not (seats.isdecimal() and first.fewest <= int(seats) <= MAX_SEATS):
        text = _(
            "Give a number of seats from {least} to {most}.", least=first.fewest, most=MAX_SEATS
        )
        raise Denied(Code.BAD_ARGUMENT, text)
    for name in names:
        for size in _sizes(rule_sets[name], role, int(seats) if seats else None):
            return Solo(size, name, role, level)
    assert role
    raise Denied(Code.BAD_ARGUMENT, *_never_dealt(role, rule_sets))


def _sizes(rules: Rules, role: str | None, seats: int | None = None) -> Iterator[int]:
    """At which those rules can deal it, the nearest to the usual first."""
    sizes = [seats] if seats else range(rules.fewest, rules.seats + 1)
    for size in sorted(sizes, key=lambda size: abs(size - USUAL_SEATS)):
        if size >= rules.fewest and (not role or can_deal(rules, size, role)):
            yield size


def _never_dealt(role: str, rule_sets: Mapping[str, Rules]) -> list[Text]:
    ways = [
        f"!solo {size} {name} {role}"
        for name, rules in rule_sets.items()
        if (size := next(_sizes(rules, role), None))
    ]
    if not ways:
        return [_("No rule set here deals the {role}.", role=ROLE[role])]
    return [
        _("That game has no {role}.", role=ROLE[role]),
        _("Try {ways}.", ways=listing(ways[:3])),
    ]


def _parts(
    words: Sequence[str], rule_sets: Mapping[str, Rules], levels: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    sets = {squeezed(name): name for name in rule_sets}
    known_levels = _LEVEL_ALIASES | spellings(levels)

    def meaning(text: str) -> tuple[str, str] | None:
        word = squeezed(text)
        if word in sets:
            return "rules", sets[word]
        if role := role_named(word):
            return "role", role
        if word in known_levels:
            return "level", known_levels[word]
        number = None if _FILLERS.fullmatch(text) else read_number(text)
        return None if number is None else ("seats", str(number))

    rest = [bare(part) for word in words for part in word.split(",")]
    while rest:
        for length in range(min(_LONGEST, len(rest)), 0, -1):
            text = " ".join(rest[:length])
            if found := meaning(text) or meaning(_KOREAN_ENDING.sub("", text)):
                yield found
                break
        else:
            if not _FILLERS.fullmatch(rest[0]):
                raise _unknown(rest[0], rule_sets, levels)
        del rest[:length]


def _unknown(word: str, rule_sets: Mapping[str, Rules], levels: Mapping[str, str]) -> Denied:
    return Denied(
        Code.BAD_ARGUMENT,
        _(
            "{word} is not a number of seats, a rule set, a role or a level.",
            word=word[:MOST_QUOTED],
        ),
        _("Rule sets: {names}.", names=listing(rule_sets)),
        _("Levels: {names}.", names=listing(map(_, levels.values()))),
    )
