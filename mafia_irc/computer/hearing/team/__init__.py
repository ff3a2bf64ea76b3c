"""What is made of a partner's line: its orders, a yes or a no, and what else it is about."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.computer.hearing import Context, Heard, hear, language_of
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import mark_names, seats_in
from mafia_irc.computer.hearing.team.orders import Order, orders_in, role_in
from mafia_irc.computer.hearing.team.phrases import pattern
from mafia_irc.computer.hearing.team.topics import topic_of
from mafia_irc.computer.hearing.topics import ASIDES, Topic
from mafia_irc.game.terms import Phase

WORDS_IN_A_BARE_ANSWER = 3

_YES = pattern(
    "(?:(?:lol|hm+|oh|ah) )?(?:y[ea]+[hps]?|yup|mhm+|uh huh|k+|ok|okay|sure|alright|aight|exactly"
    "|fine|deal|bet"
    r"|agreed?|do it|go (?:ahead|for it)|(?:let'?s )?(?:do that|go with (?:your|ur) \w+"
    "|go with that)|let'?s (?:do it|go)|why not|works|perfect"
    "|(?:that |sounds )(?:works|good|like a plan)|(?:good|i like (?:the|that|your|ur)) "
    r"(?:idea|call|pick|plan))\b",
    r"(?:[오아음] |그럼 )?(?:ㅇ+[ㅇㅋ]|ㄱㄱ|고고|[응어웅네넵넹예콜]\b|오케이|오키|그래|그러[자죠]"
    "|그렇게 ?[하해]|그걸로|맞아|좋[아지다네습]"
    r"|(?:가|하|죽이|치)[자죠]\b)",
)
_NO = pattern(
    r"(?:(?:lol|hm+|oh) )?(?:no+|nah|nope|naw|not (?:yet|really|now)|bad idea|rather not)\b"
    r"(?! (?:idea|clue|one|way|kill|worries|problem))",
    r"(?:[아음] )?(?:ㄴ+\b|아니[야요]?\b|아[냐뇨]|싫어|별로|안 ?돼|노노)",
)
_UNDO = pattern(
    r"\b(?:never ?mind|nvm|(?:scratch|forget|cancel) (?:that|it))\b", "취소|없던 ?[걸일]"
)
_RESERVATION = pattern(
    r"\b(?:but|not|wait|whatever|anyway)\b|n'?t\b|\?", "근데|지만|말고|그대로|잠깐"
)
_EITHER = pattern(
    r"@\S*(?: 님\S*)?,? (?:or|vs|아니면) (?:\w+ )?@",
    r"@.*@.*(?:\bpick|\bwhich|중|골라|누[구가굴])",
    "@이?[나랑] @.*[?]|@이?든 @",
)
_A_TITLE = pattern("^교주님,? (?=.)")  # which asks nothing about the role
_OF_THE_VOTE = pattern(
    r"\b(?:tomorrow|lynch|hang|scapegoat|push|(?:we|to|should i) vot)",
    "내일|낮에|[찍뽑몰달]을?[까래기]|찍을",
)
_THEM = pattern(r"\b(?:s?he|him|her)\b", "[걔쟤]|그 ?(?:사람|분|놈)")


class Said(NamedTuple):
    heard: Heard
    orders: Sequence[Order]
    named: Sequence[int]  # or meant by "he"
    agrees: bool | None  # if it is a yes or a no
    is_a_choice: bool  # among those named
    is_bare: bool


def hear_a_partner(text: str, names: Sequence[str], context: Context) -> Said:
    line = _A_TITLE.sub("", tidied(mark_names(text, names))).strip()
    heard = hear(text, names, context)
    is_a_choice = bool(_EITHER.search(line))
    is_korean = language_of(text, names) == "ko"
    orders, rest = orders_in(line, is_korean, context)
    if is_a_choice and len(orders) < 2:
        orders, rest = [], line
    heard = replace(heard, topic=topic_of(rest, is_korean, heard.topic) if rest else None)
    named = seats_in(line)
    is_bare = len(line.split()) <= WORDS_IN_A_BARE_ANSWER
    agrees = None if named else _answer(line, heard, is_bare and not heard.asks)
    if not named and context.them is not None and _THEM.search(line):
        named = [context.them]
    # Most talk of a vote is of the last one.
    when = Phase.NIGHT if heard.when is Phase.NIGHT else None
    when = when or (Phase.DAY if _OF_THE_VOTE.search(line) else None)
    heard = replace(heard, role=role_in(line), when=when)
    return Said(heard, orders, named, agrees, is_a_choice, is_bare)


def _answer(line: str, heard: Heard, is_bare: bool) -> bool | None:
    """A yes changes a plan, so one that only opens a line about something else is none."""
    if _UNDO.search(line):
        return False
    yes = _YES.match(line)
    rest = line[yes.end() :] if yes else line
    if rest and not (is_bare or heard.topic in (None, Topic.VOTE_FOR, Topic.SPARE, *ASIDES)):
        return None
    if _NO.match(line):
        return False
    return True if yes and not _RESERVATION.search(rest) else None
