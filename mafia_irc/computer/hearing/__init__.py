"""What a computer player makes of a person's line: whom it names, and to what end.

It listens in every language at once, since a table may mix them. Patterns find what must be exact,
such as a claim, and classifiers weigh the rest. When unsure, it hears no stand.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from mafia_irc.computer.hearing import english_topics, korean_topics
from mafia_irc.computer.hearing.heard import NO_CONTEXT, Awaited, Context, Heard
from mafia_irc.computer.hearing.learned.features import Reading
from mafia_irc.computer.hearing.learned.line import YOU, Line
from mafia_irc.computer.hearing.learned.steps import read
from mafia_irc.computer.hearing.loose import asked, tidied
from mafia_irc.computer.hearing.marks import SEAT, any_of, fold, mark_names, seats_in
from mafia_irc.computer.hearing.meaning import COURTESIES, meaning
from mafia_irc.computer.hearing.roles import claimed_role, disowned_role, disputed, named_role
from mafia_irc.computer.hearing.topics import REQUESTS, Topic
from mafia_irc.game.terms import Phase

__all__ = [
    "NO_CONTEXT",
    "Awaited",
    "Context",
    "Heard",
    "hear",
    "hear_afterwards",
    "language_of",
    "may_claim",
]

WORDS_IN_A_NAMING = 3
WORDS_IN_A_BARE_CHARGE = {"en": 6, "ko": 4}

_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_ASSENT = (
    r"(?:ok|okay|then|so|sure|yes|yeah|yep|(?:i )?agreed?|again|hm+|um+|uh+|well|fine|alright"
    r"|i do(?:n'?t| not) know|idk|not sure|but|it is|i guess|too|kinda|honestly"
    r"|그럼|ㅇㅋ|그냥|난|나는|저는|전|음|나도|저도)"
)
_JUST_A_NAME = re.compile(
    rf"(?:{_ASSENT}\W+)*{SEAT}(?: ?님)?(?:이?요)?(?:\W+(?:{_ASSENT}|sorry))*[.!]*"
)
_A_NAME_ASKED = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT} ?\?+")
_BEFORE_A_CALL = re.compile(rf" (?={SEAT}[아야] )")
_FIRST_NAME = re.compile(rf"(?:(?:h+m+|u+[hm]+|well|ok|음+|일단|[난전저]는?),? )*({SEAT})")
_QUESTION = any_of(r"\?|\b(?:who|whom|why)\b", "누구|누가|누굴|왜|어떻게|어떡")
_TO_ALL = any_of(r"\b(?:everyone|everybody|you all|y'?all|we all|guys)\b", "다들|모두|여러분|각자")
_NEGATION = any_of(r"\b(?:not|no|never)\b|n'?t\b", "아[니냐님닌]|말고|않")
# The key of each rule that a question may be about. The first that fits wins.
_RULES = {
    "tie": any_of(
        r"\b(?:tie[ds]?|draw|even)\b", r"동점|동률|동표|같으면|같이 나오|(\d) ?[대:] ?\1"
    ),
    "doctor_self": any_of(r"sel(?:f|ves)", "자힐|자기|자신|본인|스스로"),
    "doctor_repeat": any_of(r"\b(?:twice|same|row|again)\b", "연속|같은 사람|이틀"),
    "police_learns": any_of(r"\b(?:cop|police)", "경찰|조사"),
    "reveal_on_death": any_of(r"\b(?:reveal|told|flip|find out|dead|die)", "공개|알려|밝혀|죽은"),
    "decision": any_of(
        r"\b(?:vot|major|trial|differ|verdict)", "투표|과반|재판|몇 표|[다달][른르라]"
    ),
}


def may_claim(text: str) -> bool:
    """Much quicker than `hear`."""
    return claimed_role(fold(text)) is not None


def language_of(text: str, names: Sequence[str]) -> str:
    """Of a name alone, its own."""
    words = re.sub(rf"{SEAT}|\W", "", mark_names(text, names))
    return "ko" if _HANGUL.search(words or text) else "en"


def hear(text: str, names: Sequence[str], context: Context = NO_CONTEXT) -> Heard:
    marked = tidied(mark_names(text, names))
    named, language = seats_in(marked), "ko" if _HANGUL.search(marked) else "en"
    if len(named) == 1 and _is_a_naming(text, marked, names[named[0]], context):
        return Heard(accused=(*named,))
    line = Line(marked, language)
    reading = _past_its_courtesies(read(line))
    heard, main = meaning(reading, context), reading.main.text
    claims = claimed_role(asked(marked)) or heard.claims
    heard = replace(
        heard,
        stated=tuple(seat for seat in heard.stated if seat not in disputed(marked)),
        role=named_role(main) or named_role(marked),
        rule=next((key for key in _RULES if _RULES[key].search(marked)), None),
        claims=None if heard.topic is Topic.WILL_POSE else claims,
        named=tuple(seats_in(main + marked)),
        disowns=disowned_role(marked),
        asks=any(_QUESTION.search(clause.text) for clause in line.clauses),
        supposes=any(clause.supposes for clause in line.clauses),
        to_all=bool(_TO_ALL.search(main)) and not heard.addressed,
        says_you=any(YOU in clause.words for clause in line.clauses),
        is_long=len(marked.split()) > WORDS_IN_A_BARE_CHARGE[language],
        when=_when(main, language) or _when(marked, language),
    )
    heard = replace(heard, is_reasoned=heard.is_long and line.holds_a_reason)
    return _in_its_place(heard, marked, context)


def hear_afterwards(text: str, names: Sequence[str]) -> list[tuple[Topic | None, int | None]]:
    """Once the game is over: the topic of what is said to each player, the main one first."""
    marked = tidied(mark_names(text, names))
    language = "ko" if _HANGUL.search(marked) else "en"
    whole = read(Line(marked, language), "afterwards")
    parts = [part for clause in whole.line.clauses for part in _BEFORE_A_CALL.split(clause.text)]
    parts.sort(key=lambda part: part not in whole.main.text)
    each = [read(Line(part, language), "afterwards") for part in parts if seats_in(part)]
    # A later name is more often spoken of, as in "why did you trust Bo?".
    each = [one for one in each if one.called or one.line.names[0] == whole.line.names[0]]
    if len({(one.called or one.line.names)[0] for one in each}) < 2:
        each = [whole]
    return [
        (
            next((Topic[kind] for kind in one.topics), None),
            next(iter(seats_in("".join(one.called or one.line.names))), None),
        )
        for one in each
    ]


def _past_its_courtesies(reading: Reading) -> Reading:
    """A greeting or a sigh must not hide the question that follows it."""
    (*before, last), topic = reading.line.clauses, next(iter(reading.topics), None)
    if not before or topic not in COURTESIES or "?" not in last.words:
        return reading
    question = read(Line(last.text, reading.line.language))
    return replace(reading, topics=question.topics, weights=[0] * len(before) + [1])


def _in_its_place(heard: Heard, line: str, context: Context) -> Heard:
    """It may answer what a computer has asked."""
    named = seats_in(line)
    if heard.topic is Topic.OKAY and (heard.is_long or ("?" in line and heard.addressed)):
        return replace(heard, topic=None)  # it is more than a grunt, as "hm, Ada?" is
    if _answers_who(line, heard, context):
        return Heard(accused=(named[0],), claims=heard.claims, is_long=heard.is_long)
    is_idle = not (heard.asks or heard.says_you or named or heard.accused or heard.claims)
    is_idle &= heard.topic in (None, Topic.MUSING, Topic.OFF_TOPIC, Topic.TEASE)
    if context.awaits is Awaited.REASON and is_idle and " " in line:
        return replace(heard, topic=Topic.REASON)
    return heard


def _is_a_naming(text: str, line: str, name: str, context: Context) -> bool:
    """A name alone, even in full as in "Ada Bell"."""
    first, *rest = text.strip(" .!").split()
    is_title = 0 < len(rest) <= 2 and all(word.istitle() for word in rest)
    if is_title and fold(name).startswith(fold(first)) and rest != ["I"]:
        return True
    # In mid-talk, a name with a question mark is a call.
    return bool(
        _JUST_A_NAME.fullmatch(line) or (context.you is None and _A_NAME_ASKED.fullmatch(line))
    )


def _answers_who(line: str, heard: Heard, context: Context) -> bool:
    """As "Ada, she went for Bo" does. The first name is no call, unless it is the asker's."""
    if context.awaits is not Awaited.NAME or not seats_in(line):
        return False
    if len(line.split()) <= WORDS_IN_A_NAMING and not _NEGATION.search(line):
        return heard.topic in (None, Topic.MENTION, Topic.LAUGH, Topic.TEASE) and not heard.trusted
    if not (first := _FIRST_NAME.match(line)):
        return False
    (seat,) = seats_in(first[1])
    is_a_call = seat == context.asker or heard.asks or heard.says_you
    return not (is_a_call or seat in heard.trusted or heard.topic in REQUESTS or heard.stated)


def _when(words: str, language: str) -> Phase | None:
    patterns = korean_topics if language == "ko" else english_topics
    by_day, by_night = bool(patterns.BY_DAY.search(words)), bool(patterns.BY_NIGHT.search(words))
    return None if by_day == by_night else Phase.DAY if by_day else Phase.NIGHT
