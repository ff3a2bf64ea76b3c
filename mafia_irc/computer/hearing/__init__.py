"""What a computer player makes of a person's line: whom it names, and to what end.

It listens in every language at once, since a table may mix them. When unsure, it hears nothing.
"""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from mafia_irc.computer.hearing import english, english_topics, guesses, korean, korean_topics
from mafia_irc.computer.hearing.loose import WORDS_IN_A_BARE_QUESTION, tidied
from mafia_irc.computer.hearing.marks import SEAT, any_of, fold, mark_names, seats_in
from mafia_irc.computer.hearing.roles import (
    apart_from_a_claim,
    claimed_role,
    disowned_role,
    disputed,
    named_role,
)
from mafia_irc.computer.hearing.stand import Stand
from mafia_irc.computer.hearing.topics import ASIDES, QUESTIONS, Argument, Deed, Found, Topic
from mafia_irc.game.terms import Phase, Role

WORDS_IN_A_NAMING = 3

_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_QUESTION = any_of(r"\?|\b(?:who|whom|why)\b", "누구|누가|누굴|왜|어떻게|어떡")
_ASSENT = (
    r"(?:ok|okay|then|so|sure|yes|yeah|yep|(?:i )?agreed?|lol|again|hm+|um+|uh+|well|fine|alright"
    r"|i do(?:n'?t| not) know|idk|not sure|but|it is|i guess|too|kinda|honestly|sorry"
    r"|그럼|ㅇㅋ|그냥|난|나는|저는|전|음|나도|저도)"
)
_JUST_A_NAME = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT}(?: ?님)?(?:이?요)?(?:\W+{_ASSENT})*[.!]*")
_A_NAME_ASKED = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT} ?\?+")
_THIRD_PERSON = any_of(r"\b(?:he|she|him|her)\b", r"걔|쟤|[그저] ?사람|[그저]분")
_SECOND_PERSON = any_of(r"\b(?:you|u|ur)\b", r"(?<![가-힣])(?:너|넌|니가|네가|당신)")
_TO_ALL = any_of(r"\b(?:everyone|everybody|you all|y'?all|we all|guys)\b", "다들|모두|여러분")
# A name that is no call: in mid-sentence, or with a particle.
_SPOKEN_OF = any_of(
    rf"(?<=[a-z] )(?<!hey )(?<!so )(?<!ok )(?<!and ){SEAT}(?='s| [a-z])",
    rf"(?<=\b(?:for|ith|out) ){SEAT}|{SEAT} ?님?이?(?:[가을를] |한테|말)",
)
_CALLS = any_of(
    rf"^(?:\w+,? )?(?:{SEAT}\S*(?: and| 님\S*)? ?)+", rf"(?:, |you |u |[요야] ){SEAT}\S*$"
)
_YES = re.compile(
    r"(?:yes|yeah?|yep|yup|ya|kinda|maybe|a bit|i am$|응|어|ㅇㅇ|네+|넵|예|맞아요?|조금)(?!\w)"
)
_NO = re.compile(r"(?:no|nah|nope|not really|아니\w*|아뇨|아냐|ㄴㄴ+)(?!\w)")
_NEGATION = any_of(
    r"\b(?:not|no|never)\b|n'?t\b",
    r"아[니냐님닌]|말[고자]|[지진] ?마|않|(?<![가-힣])[안못] (?!\S*면)",
)
_FILLER = (None, Topic.LAUGH)  # which is often no more than punctuation
_DAMAGING = {Deed.VOTED_FIRST, Deed.ABSTAINED, Deed.CHANGED_STORY, Deed.KEPT_QUIET}

# What is said in the same sentence as one of these is not said for or against anyone.
_NO_STAND = (QUESTIONS - {Topic.OPINION}) | {Topic.RETRACT, Topic.GUARD, Topic.CHECK, Topic.POSE}
_NO_STAND |= {Topic.FOLLOW_ME}


class Awaited(Enum):
    """What the talk so far calls for from a person."""

    NAME = auto()
    REASON = auto()
    YES_OR_NO = auto()  # to "are you accusing me?"


class Context(NamedTuple):
    """Whom pronouns stand for, and what a short line answers."""

    me: int | None = None
    you: int | None = None
    them: int | None = None
    suspects: Mapping[int, int] = {}  # for "I agree"
    awaits: Awaited | None = None

    def seat(self, word: str) -> int | None:
        if word in ("I", "i", "me", "us"):
            return self.me
        return self.you if word in ("U", "you") else next(iter(seats_in(word)), self.them)


NO_CONTEXT = Context()


@dataclass(frozen=True, slots=True)
class Heard:
    accused: tuple[int, ...] = ()
    trusted: tuple[int, ...] = ()
    addressed: tuple[int, ...] = ()  # named, and not as someone spoken of
    stated: tuple[int, ...] = ()  # the accused and trusted of whom it is said as a fact
    topic: Topic | None = None
    subject: int | None = None  # whom the topic is about
    second: int | None = None  # as in "Ada or Bo?"
    argument: Argument | None = None
    role: str | None = None  # any that it names
    claims: str | None = None  # a role
    disowns: str | None = None
    asks: bool = False
    to_all: bool = False
    when: Phase | None = None  # day or night, if it speaks of just one

    def about(self, seats: Container[int]) -> "Heard":
        """Without stands on anyone else."""
        accused, trusted = (
            tuple(seat for seat in named if seat in seats) for named in (self.accused, self.trusted)
        )
        return replace(self, accused=accused, trusted=trusted)


def may_claim(text: str) -> bool:
    """Much quicker than `hear`."""
    return claimed_role(fold(text)) is not None


def language_of(text: str, names: Sequence[str]) -> str:
    """Of a name alone, its own."""
    words = re.sub(rf"{SEAT}|\W", "", mark_names(text, names))
    return "ko" if _HANGUL.search(words or text) else "en"


def hear(text: str, names: Sequence[str], context: Context = NO_CONTEXT) -> Heard:
    line = tidied(mark_names(text, names))
    if context.awaits is Awaited.YES_OR_NO and context.you is not None and not seats_in(line):
        if _YES.match(line):
            return Heard(accused=(context.you,))
        if _NO.match(line):
            return Heard(topic=Topic.SORRY)
    heard = _by_patterns(text, line, names, context)
    is_clear = heard.accused or heard.trusted or heard.argument or heard.claims or heard.disowns
    if heard.topic is Topic.OKAY and "?" in line and heard.addressed:  # "hm, Ada?"
        heard = replace(heard, topic=None)
    return heard if is_clear or heard.topic not in _FILLER else _guessed(line, heard, context)


def _guessed(line: str, heard: Heard, context: Context) -> Heard:
    """From its telling words, or else from what it answers."""
    table, named = guesses.KOREAN if _HANGUL.search(line) else guesses.ENGLISH, seats_in(line)
    if (found := table.find(line)) and isinstance(topic := found.kind, Topic):
        subject = context.seat(found.people[0]) if found.people else None
        accused = (subject,) if topic is Topic.VOTE_FOR and subject is not None else ()
        called = seats_in("".join(_CALLS.findall(line)))
        addressed = tuple(seat for seat in heard.addressed if seat != subject and seat in called)
        if not (accused and _NEGATION.search(line)):
            return replace(
                heard, topic=topic, subject=subject, accused=accused, addressed=addressed
            )
    if heard.asks and (about := _SPOKEN_OF.search(line)):
        subject = seats_in(about[0])[0]
        addressed = tuple(seat for seat in heard.addressed if seat != subject)
        return replace(heard, topic=Topic.OPINION, subject=subject, addressed=addressed)
    words = len(line.split())
    if context.awaits is Awaited.NAME and len(named) == 1 and words <= WORDS_IN_A_NAMING:
        is_plain = not _NEGATION.search(line)
        return replace(heard, topic=None, accused=(*named,), addressed=()) if is_plain else heard
    if context.awaits is Awaited.REASON and not (heard.asks or named or heard.topic) and words > 1:
        return replace(heard, topic=Topic.REASON)
    return replace(heard, topic=None) if named and words > 2 else heard


def _by_patterns(text: str, line: str, names: Sequence[str], context: Context) -> Heard:
    language, patterns = (
        (korean, korean_topics) if _HANGUL.search(line) else (english, english_topics)
    )
    if context.you is None and _A_NAME_ASKED.fullmatch(line):  # in mid-talk, it would be a call
        return Heard(accused=tuple(seats_in(line)), asks=True)
    sentences = {
        part: _unless_told(part, patterns.TOPICS.find(part)) for part in _SENTENCE_END.split(line)
    }
    asked = min(filter(None, sentences.values()), key=lambda f: f.kind in ASIDES, default=None)
    told = " ".join(s for s, found in sentences.items() if not found or found.kind not in _NO_STAND)
    argued = patterns.ARGUMENTS.find(told)

    spoken_of = seats_in("".join(word for f in (asked, argued) if f for word in f.people))
    called = [seat for seat in seats_in(english.unexplained(line)) if seat not in spoken_of]
    question = next((part for part, found in sentences.items() if found and found is asked), "")
    called = [
        seat for seat in called if seat in seats_in("".join(_CALLS.findall(question)))
    ] or called
    context = context._replace(you=called[0]) if called else context
    subject = context.seat(asked.people[0]) if asked and asked.people else None
    topic = asked.kind if asked and isinstance(asked.kind, Topic) else None
    if asked and topic in (Topic.VOTE_FOR, Topic.OPINION) and not asked.people:  # "do you agree?"
        subject = context.them

    argument, role = _argument(argued, named_role(told), context), named_role(line)
    stands = _with_names(told, list(language.stands(apart_from_a_claim(told))), context)
    if not stands and argument and _is_a_charge(argument, context):
        stands = [Stand([argument.who], accuses=True)]
    elif not stands and not topic and called and _is_a_full_name(text, names[called[0]]):
        stands = [Stand(called, accuses=True)]
    stands = _in_the_light_of(topic, subject, stands, context)
    accused, trusted = (
        dict.fromkeys(seat for stand in stands if stand.accuses is way for seat in stand.seats)
        for way in (True, False)
    )
    one_way = accused.keys() ^ trusted.keys()
    stated = one_way & {seat for stand in stands if stand.as_fact for seat in stand.seats}
    is_asked_if_mafia = topic is Topic.ROLE and role == Role.MAFIA and not accused
    by_day, by_night = bool(patterns.BY_DAY.search(line)), bool(patterns.BY_NIGHT.search(line))
    return Heard(
        accused=tuple(called[:1] if is_asked_if_mafia else (s for s in accused if s in one_way)),
        trusted=tuple(seat for seat in trusted if seat in one_way),
        addressed=tuple(seat for seat in called if seat not in one_way),
        stated=tuple(s for s in seats_in(line) if s in stated and s not in disputed(line)),
        topic=topic,
        subject=subject,
        second=context.seat(asked.people[1]) if asked and asked.people[1:] else None,
        argument=argument,
        role=role,
        claims=None if topic is Topic.WILL_POSE else claimed_role(line),
        disowns=disowned_role(line),
        asks=bool(_QUESTION.search(line)),
        to_all=bool(_TO_ALL.search(line)),
        when=None if by_day == by_night else Phase.DAY if by_day else Phase.NIGHT,
    )


def _unless_told(sentence: str, found: Found | None) -> Found | None:
    """A long sentence with no question mark is a statement, whatever words it holds."""
    is_told = "?" not in sentence and len(sentence.split()) > WORDS_IN_A_BARE_QUESTION
    return None if found and found.kind in QUESTIONS and is_told else found


def _in_the_light_of(
    topic: Topic | None, subject: int | None, stands: list[Stand], context: Context
) -> list[Stand]:
    if subject is not None and topic in (Topic.VOTE_FOR, Topic.SPARE):
        # Whoever is asked may seem to be part of the stand: "Ada Bo 찍자".
        rest = [s for s in stands if subject not in s.seats or (s.as_fact and len(s.seats) == 1)]
        return [*rest, Stand([subject], topic is Topic.VOTE_FOR)]
    if topic is Topic.OPINION:
        return [stand for stand in stands if [*stand.seats] == [subject]]
    if topic is Topic.AGREE and not stands:
        return [Stand([on], True) for by, on in context.suspects.items() if by == context.you]
    return stands


def _with_names(line: str, stands: list[Stand], context: Context) -> list[Stand]:
    """With someone for a stand that names nobody, as in "Ada, you are lying"."""
    named = seats_in(line)
    if any(stand.seats for stand in stands):
        return stands
    if len(named) == 1 and any(map(_JUST_A_NAME.fullmatch, _SENTENCE_END.split(line))):
        return [stand._replace(seats=named) for stand in stands[-1:]] or [Stand(named, True)]
    if not named:
        meant = context.them if _THIRD_PERSON.search(line) else None
        meant = context.you if meant is None and _SECOND_PERSON.search(line) else meant
        named = [] if meant is None else [meant]
    return [stand._replace(seats=named) for stand in stands[-1:]] if len(named) == 1 else []


def _is_a_charge(argument: Argument, context: Context) -> bool:
    """Is it said only of someone who is suspected?"""
    return argument.who != context.me and argument.deed in _DAMAGING


def _is_a_full_name(text: str, name: str) -> bool:
    """As in "Ada Bell": a name alone, which is a way to name a suspect."""
    first, *rest = text.strip(" .!").split()
    is_title = all(word[0].isupper() for word in rest)
    return fold(name).startswith(fold(first)) and 0 < len(rest) <= 2 and is_title


def _argument(found: Found | None, role: str | None, context: Context) -> Argument | None:
    if found is None or not isinstance(found.kind, Deed):
        return None
    who, *others = map(context.seat, found.people)
    if who is None or None in others:
        return None
    role = role if found.kind is Deed.CLAIMED else None
    return Argument(found.kind, who, others[0] if others else None, role)
