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
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.game.terms import Phase

WORDS_IN_A_BARE_LINE = 3
WORDS_AFTER_AN_ANSWER = 5

_IDLE = (None, Topic.MUSING, Topic.MENTION, Topic.RISK, Topic.LUCK)
_RUN_ON = pattern(
    r"^[가-힣ㄱ-ㅣ]*[\s,.!~]*(?:(?:lol|then|cool|good|great|nice|by me|with me|ㅋ+)\b\W*)*"
)
_YES = pattern(
    "(?:(?:lol|hm+|oh|ah) )?(?:y[ea]+[hps]?|yup|mhm+|uh huh|k+|ok|okay|sure|alright|aight|exactly"
    "|fine|deal|bet"
    r"|agreed?|do it|go (?:ahead|for it)|(?:let'?s )?(?:do that|go with (?:your|ur) \w+"
    "|go with that)|let'?s (?:do it|go)|why not|works|perfect"
    "|(?:that |sounds )(?:works|good|like a plan)|(?:good|i like (?:the|that|your|ur)) "
    r"(?:idea|call|pick|plan))\b",
    r"(?:[오아음난전] |그럼 |[나저][는도] )?(?:ㅇ+[ㅇㅋ]|ㄱㄱ|고고|[응어웅네넵넹예콜]\b|오케이|오키"
    "|그래|그러[자죠]"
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
    heard, is_korean = hear(text, names, context), language_of(text, names) == "ko"
    named, is_a_choice = seats_in(line), bool(_EITHER.search(line))
    orders = orders_in(line, is_korean, context)
    agrees = None if named else _answer(line, is_korean)
    if not named and context.them is not None and _THEM.search(line):
        named = [context.them]
    # Most talk of a vote is of the last one.
    when = Phase.NIGHT if heard.when is Phase.NIGHT else None
    when = when or (Phase.DAY if _OF_THE_VOTE.search(line) else None)
    topic = topic_of(line, is_korean) or heard.topic
    return Said(
        replace(heard, topic=topic, role=role_in(line), when=when),
        [] if is_a_choice and len(orders) < 2 else orders,
        named,
        agrees,
        is_a_choice,
        is_bare=len(line.split()) <= WORDS_IN_A_BARE_LINE,
    )


def _answer(line: str, is_korean: bool) -> bool | None:
    """It may change a plan, so one that only opens a line about something else is none."""
    if _UNDO.search(line):
        return False
    answer, rest = None, line
    while word := _NO.match(rest) or _YES.match(rest):  # of "yeah no", the last
        answer, rest = word.re is _YES, _RUN_ON.sub("", rest[word.end() :], 1)
    if answer is None or not rest:
        return answer
    if answer and _RESERVATION.search(rest):
        return None
    is_about_it = _THEM.search(rest) or topic_of(rest, is_korean) in _IDLE
    return answer if is_about_it and len(rest.split()) <= WORDS_AFTER_AN_ANSWER else None
