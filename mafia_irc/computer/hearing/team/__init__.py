"""What is made of a partner's line: its orders, a yes or a no, and what else it is about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.computer.hearing import Context, Heard, hear, language_of
from mafia_irc.computer.hearing.clauses import clauses
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import SEAT, mark_names, seats_in
from mafia_irc.computer.hearing.team.orders import Order, orders_in, role_in
from mafia_irc.computer.hearing.team.phrases import OUTED, pattern
from mafia_irc.computer.hearing.team.topics import SURE, topic_of
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.game.terms import Phase

WORDS_IN_A_BARE_LINE = 3
WORDS_AFTER_AN_ANSWER = 5

_IDLE = (None, Topic.RULE, Topic.MUSING, Topic.MENTION, Topic.RISK, Topic.LUCK)
_RUN_ON = pattern(
    r"^[가-힣ㄱ-ㅣ]*[\s,.!~]*"
    r"(?:(?:lol|then|cool|good|great|nice|(?:by|with|to|for) me|please|thanks|ㅋ+)\b\W*)*"
)
_YES = pattern(
    "(?:(?:lol|hm+|oh|ah) )?(?:y[ea]+[hps]?|yup|mhm+|uh huh|k+|ok|okay|sure|alright|aight|exactly"
    "|fine|deal|bet|all right|very well|of course|i agree|makes sense|(?:fair|good) enough"
    "|good point|true|i think so"
    "|(?:you'?re|you are) right|that(?:'?s| is| sounds) (?:fine|good|ok|great)"
    r"|agreed?|do it|go (?:ahead|for it)|(?:let'?s )?(?:do that|go with (?:your|ur) \w+"
    "|go with that)|let'?s (?:do it|go)|why not|works|perfect"
    "|(?:that |sounds )(?:works|good|like a plan)|(?:good|i like (?:the|that|your|ur)) "
    r"(?:idea|call|pick|plan))\b",
    r"(?:[오아음난전] |그럼 |[나저][는도] )?(?:ㅇ+[ㅇㅋ]|ㄱㄱ|고고|[응어웅네넵넹예콜]\b|오케이|오키"
    "|그래|그러[자죠]"
    "|그렇게 ?[하해할]|그걸로(?: ?[하해가할]\\S*)?|맞아|좋[아지다네습]|좋은 ?생각|알[겠았]|하긴|굿"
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
# It sees a yes, a bar, and what follows.
_FIRM = pattern(
    r"(?:[.!]|\S \S.*,|그걸로.*)\|(?!but|wait|no\b|not|actually|잠깐|아니)",
    r"\|(?:and\b(?! (?:wh|how))|그[러리]고)",
)
_BUT = pattern(r"\b(?:but|tho|though)\b|[는은인런근]데|지만")
_A_TAG = pattern(
    r"(?:(?:you|u|is that|does that|sounds?|all) )*(?:ok|okay|good|work|cool|deal|right|agreed?"
    r"|yeah|in|what do (?:you|u) (?:think|say))(?: with (?:that|you|u))?\W*",
    r"(?:@ ?\S* )?(?:생각은 )?(?:괜찮|어때|어떠|어떰|콜|ㅇㅋ|알[겠았]|어떻게 생각)\S*",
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
    agrees: bool | None  # if it is a yes or a no, or opens with a firm yes
    is_a_choice: bool  # among those named
    is_bare: bool
    weighs: bool  # whether to do a thing, so that it wants advice
    only_asks: bool  # its order is put as a question
    rest: "Said | None" = None  # what follows its orders or its yes


def hear_a_partner(text: str, names: Sequence[str], context: Context) -> Said:
    said, rest = _hear(text, names, context)
    if not rest or _A_TAG.fullmatch(rest):
        return said
    context = context._replace(them=next(iter(said.named), context.them))
    more, _ = _hear(re.sub(SEAT, lambda mark: names[seats_in(mark[0])[0]], rest), names, context)
    if more.heard.topic is Topic.RISK and not said.orders:
        return more  # a yes that has a doubt
    return said._replace(rest=more)


def _hear(text: str, names: Sequence[str], context: Context) -> tuple[Said, str]:
    """And the clauses after whatever it settles."""
    line = _A_TITLE.sub("", tidied(mark_names(text, names))).strip()
    heard, is_korean = hear(text, names, context), language_of(text, names) == "ko"
    named, choice = seats_in(line), _EITHER.search(line)
    orders, end, weighs = orders_in(line, is_korean, context)
    is_a_choice = bool(choice and "? " not in line[choice.end() - 1 : end])  # or they made it too
    if is_a_choice and len(orders) < 2:
        orders = []
    if choice and len(among := seats_in(_parted(choice.end(), line, is_korean)[0])) > 1:
        named = among if is_a_choice else named
    agrees, end_of_yes = _answer(line, is_korean, context)
    if not named and context.them is not None and _THEM.search(line) and not OUTED.search(line):
        named = [context.them]
    # Most talk of a vote is of the last one.
    when = Phase.NIGHT if heard.when is Phase.NIGHT else None
    when = when or (Phase.DAY if _OF_THE_VOTE.search(line) else None)
    topic = topic_of(line, is_korean) or heard.topic
    if topic is Topic.RULE and not (heard.rule and heard.asks):  # a fact, as the room would hear it
        topic = heard.topic
    heard = replace(heard, topic=topic, role=role_in(line), when=when)
    is_bare = len(line.split()) <= WORDS_IN_A_BARE_LINE
    last, rest = _parted(end if orders else end_of_yes, line, is_korean)
    if topic is Topic.RISK and len(orders) == 1 and _BUT.search(line, end - 2):
        orders, weighs, rest = [], True, ""  # "get Ada, but is it safe?"
    return Said(
        heard, orders, named, agrees, is_a_choice, is_bare, weighs, last.endswith("?")
    ), rest


def _parted(end: int, line: str, is_korean: bool) -> tuple[str, str]:
    """The clause that holds that place, and those after it."""
    start, last, after = 0, "", []
    for clause in clauses(line, is_korean) if end else ():
        start = line.find(clause.rstrip("?"), start)
        if start < end:
            last = clause
        else:
            after.append(clause)
    return last, " ".join(after)


def _answer(line: str, is_korean: bool, context: Context) -> tuple[bool | None, int]:
    """And where a yes ends that more follows.

    It may change a plan, so one that only opens a line about something else is none.
    """
    names_another = bool(set(seats_in(line)) - {context.you})
    if _UNDO.search(line) and not names_another:
        return False, 0
    answer, rest, words = None, line, ""
    while word := _NO.match(rest) or _YES.match(rest):  # of "yeah no", the last
        answer, rest = word.re is _YES, _RUN_ON.sub("", rest[word.end() :], 1)
        words = line[: len(line) - len(rest)].strip()
    if not rest:
        return answer, 0
    if answer and _FIRM.search(f"{words}|{rest}"):
        return True, len(words)
    is_of_the_offer = seats_in(line) == [context.them] and not _RESERVATION.search(rest)
    if answer and is_of_the_offer:  # "yeah, Ada has to be the police"
        return True, 0
    if names_another or (answer is not False and _RESERVATION.search(rest)):
        return None, 0
    # A close likeness will do, since a yes takes up only what was offered.
    if answer is not False and topic_of(rest, is_korean, SURE) is Topic.AGREE:
        return True, 0
    is_about_it = _THEM.search(rest) or topic_of(rest, is_korean) in _IDLE
    return (answer if is_about_it and len(rest.split()) <= WORDS_AFTER_AN_ANSWER else None), 0
