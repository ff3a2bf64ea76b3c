"""The orders in a partner's line, and the "if" that they hang on.

A computer acts on these, so only patterns find them, and a mere likeness never does.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mafia_irc.computer.hearing.heard import Context
from mafia_irc.computer.hearing.marks import seats_in
from mafia_irc.computer.hearing.roles import named_role
from mafia_irc.computer.hearing.team.english import ENGLISH
from mafia_irc.computer.hearing.team.korean import KOREAN
from mafia_irc.computer.hearing.team.phrases import OUTED, If, Phrases, Want
from mafia_irc.game.terms import Role


class Condition(NamedTuple):
    kind: If | None  # None if it is of no kind that can be watched for
    who: int | None = None
    role: str | None = None


class Order(NamedTuple):
    want: Want
    who: int | None = None
    role: str | None = None  # to be claimed, or whose claimant is meant
    is_own: bool = False  # the speaker says that they will do it
    condition: Condition | None = None


_OPPOSITE = {
    **dict.fromkeys((Want.TARGET, Want.ATTACK, Want.RECRUIT), Want.SPARE),
    Want.VOTE: Want.NO_VOTE,
    Want.CLAIM: Want.NO_CLAIM,
    **dict.fromkeys((Want.FOLLOW, Want.DEFEND), Want.KEEP_APART),
    **{want: want for want in (Want.NO_CLAIM, Want.KEEP_APART)},  # which hold a "not" already
}
_AT_NIGHT = (Want.TARGET, Want.ATTACK, Want.RECRUIT)
_NAMES_NOBODY: tuple[Want, ...] = (Want.CLAIM, Want.NO_CLAIM, Want.PASS, Want.AGAIN)
_NAMES_NOBODY += (Want.FOLLOW, Want.DEFEND, Want.KEEP_APART, Want.ENTER)
POINTING = (Want.ANOTHER, Want.AS_SUGGESTED, Want.AS_AT_FIRST)  # at someone whom they do not name
_NAMES_NOBODY += POINTING
_SENTENCE_END = re.compile("[.!?;] ")
_END_OF_AN_IF = re.compile(r"[.!?;] |니까,? |, so ")
_AND_THEN = re.compile("고.")
_COUNTERS = {"맞경": Role.POLICE, "진경": Role.POLICE, "맞의": Role.DOCTOR}


class Orders(NamedTuple):
    given: list[Order]
    end: int  # of the last, in the line
    weighs: bool  # whether to give one


def orders_in(line: str, is_korean: bool, context: Context) -> Orders:
    phrases = KOREAN if is_korean else ENGLISH
    weighed = [match.span() for match in phrases.weighed.finditer(line)]
    found = [
        (want, match)
        for want, match in _apart(line, phrases)
        if not any(start <= match.start() < end for start, end in weighed)
    ]
    while found and _AND_THEN.match(line, found[-1][1].end() - 1) and "내일" not in line:
        found.pop()  # "찍고" may as well tell what was done
    orders, end = [], 0
    condition: Condition | None = None
    for want, match in found:
        before, end = line[end : match.start()], match.end()
        *closed, thought = _END_OF_AN_IF.split(before)
        if phrases.supposing.search(thought):
            condition = _condition(thought, line[: match.start()], phrases, context)
        elif closed:
            condition = None
        if order := _order(want, match, before, phrases, context):
            orders.append(order._replace(condition=condition))
    if orders and not condition and phrases.supposing_after.match(line[end:]):
        condition = _condition(line[end:], line, phrases, context)
        if condition.kind or line[end] != ",":  # or it begins another thought
            orders[-1] = orders[-1]._replace(condition=condition)
    return Orders(_reconciled(orders), end, bool(weighed))


def _reconciled(orders: list[Order]) -> list[Order]:
    """Of two that plan the same thing, the later corrects the earlier."""
    votes = {o.is_own: o for o in orders if o.want is Want.VOTE and not o.condition}
    if len({order.who for order in votes.values()}) > 1:  # "you vote Ada and I'll vote Bo"
        orders = [Order(Want.KEEP_APART) if o is votes[True] else o for o in orders]
    if any(order.want in (*_AT_NIGHT, Want.TONIGHT, Want.SPARE) for order in orders):
        orders = [order for order in orders if order.want is not Want.ANOTHER]
    if any(order.want in (*_AT_NIGHT, Want.TONIGHT) for order in orders):
        orders = [order for order in orders if order.want not in POINTING]
    return [*{(o.want, o.condition, o.want is Want.SPARE and o.who): o for o in orders}.values()]


def _apart(line: str, phrases: Phrases) -> Iterator[tuple[Want, re.Match[str]]]:
    """Where two overlap, the one that starts first, and then the one that is listed first."""
    found = [
        (want, match)
        for want, pattern in phrases.orders
        for match in pattern.finditer(line)
        if not phrases.reported.search(line[: match.start()])
        and not phrases.doubted.match(line[match.end() :])
    ]
    end = 0
    for want, match in sorted(found, key=lambda one: one[1].start()):
        if match.start() >= end:
            end = match.end()
            yield want, match


def _order(
    want: Want, match: re.Match[str], before: str, phrases: Phrases, context: Context
) -> Order | None:
    words, earlier = match[0], match.string[: match.start()]
    near = " ".join([*_SENTENCE_END.split(before)[-1].split()[-3:], words])
    if phrases.forbidden.search(f"{before}|{words}"):
        if want not in _OPPOSITE:
            return None
        want = _OPPOSITE[want]
    elif want in _AT_NIGHT and phrases.next_night.search(near):
        want = Want.NEXT_NIGHT
    elif want in (*_AT_NIGHT, Want.VOTE):
        times = [*phrases.time.finditer(near)]
        if times and times[-1].lastgroup == "day":
            want = Want.NEXT_NIGHT if want is Want.RECRUIT else Want.VOTE
        elif times and want in (Want.TARGET, Want.VOTE):
            want = Want.TONIGHT
    is_own = bool(phrases.own.search(f"{before}|{words}"))
    if want in _NAMES_NOBODY:
        return Order(want, None, role_in(words), is_own)
    word = next(filter(None, match.groups()), "")
    if not (word or seats_in(earlier) or phrases.supposing.search(earlier)):
        return None
    outed = (
        None if seats_in(earlier + word) or phrases.me.fullmatch(word) else OUTED.search(earlier)
    )
    if role := role_in(word) or (outed and role_in(outed[0])):
        return Order(want, None, role, is_own)
    who = _person(word, before, earlier, phrases, context)
    is_a_call = want is Want.TARGET and who == context.you  # as in "I agree with Bo"
    return None if is_a_call else Order(want, who, None, is_own)


def _condition(words: str, earlier: str, phrases: Phrases, context: Context) -> Condition:
    for kind, pattern in phrases.conditions:
        if match := pattern.search(words):
            word = next(filter(None, match.groups()), "")
            who = _person(word, words, earlier, phrases, context) if word else None
            return Condition(kind, who, role_in(match[0]))
    return Condition(None)


def _person(word: str, before: str, earlier: str, phrases: Phrases, context: Context) -> int | None:
    """A pronoun, or no word at all, is whoever its sentence, or else the line, was about."""
    if phrases.me.fullmatch(word):
        return context.me
    if phrases.you.fullmatch(word):
        return context.you
    named = seats_in("".join(reversed(_SENTENCE_END.split(before))) + earlier)
    others = (seat for seat in named if seat not in (context.me, context.you))
    living = [seat for seat in others if seat not in context.dead]
    return next(iter((*seats_in(word), *living)), context.them)


def role_in(words: str) -> str | None:
    return named_role(words) or next((_COUNTERS[w] for w in _COUNTERS if w in words), None)
