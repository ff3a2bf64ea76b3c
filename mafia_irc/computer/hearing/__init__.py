"""What a computer player makes of a person's line: whom it names, and to what end.

It listens in every language at once, since a table may mix them. Patterns find what must be exact,
such as a claim, and a network weighs the rest. When unsure, it hears no stand.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from mafia_irc.computer.hearing.clauses import is_to_all
from mafia_irc.computer.hearing.heard import NO_CONTEXT, Awaited, Context, Heard
from mafia_irc.computer.hearing.languages import english_topics, korean_topics
from mafia_irc.computer.hearing.learned.line import YOU, Line
from mafia_irc.computer.hearing.learned.reading import Reading, read
from mafia_irc.computer.hearing.loose import asked, tidied
from mafia_irc.computer.hearing.marks import HANGUL, SEAT, any_of, fold, mark_names, seats_in
from mafia_irc.computer.hearing.meaning import COURTESIES, meaning
from mafia_irc.computer.hearing.plausible import in_the_game
from mafia_irc.computer.hearing.pronouns import meant_by_them
from mafia_irc.computer.hearing.roles import (
    claimed_role,
    disowned_role,
    disputed,
    named_role,
    named_roles,
)
from mafia_irc.computer.hearing.themes import CHARGES, DEFENSES, NO_THEME, THEMED, Theme
from mafia_irc.computer.hearing.topics import FACTS, QUESTIONS, REQUESTS, THEORIES, Deed, Topic
from mafia_irc.game.terms import Phase

__all__ = ["NO_CONTEXT", "Awaited", "Context", "Heard", "hear", "language_of", "may_claim"]

WORDS_IN_A_NAMING = 3
WORDS_IN_A_BARE_CHARGE = {"en": 6, "ko": 4}
# Chances
ENOUGH_FOR_A_THEME = 0.55
ENOUGH_IF_UNTAUGHT = 0.8  # in a kind of line whose examples have none

_ASSENT = (
    r"(?:ok|okay|then|so|sure|yes|yeah|yep|(?:i )?agreed?|again|hm+|um+|uh+|well|fine|alright"
    r"|i do(?:n'?t| not) know|idk|not sure|but|it is|i guess|too|kinda|honestly"
    r"|그럼|ㅇㅋ|그냥|난|나는|저는|전|음|나도|저도)"
)
_JUST_A_NAME = re.compile(
    rf"(?:{_ASSENT}\W+)*{SEAT}(?: ?님)?(?:이?요)?(?:\W+(?:{_ASSENT}|sorry))*[.!]*"
)
_A_NAME_ASKED = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT} ?\?+")
_NO_GROUNDS = {Topic.RETRACT, Topic.MISHEARD, Topic.HUNCH, Topic.UNSURE, Topic.SORRY, Topic.ROLE}
_NO_GROUNDS |= {Topic.SPEAK_UP, Topic.SUSPECT, Topic.TEASE, Topic.OKAY, *REQUESTS}
_RESTATED = (QUESTIONS | REQUESTS | THEORIES) - {Topic.SAME}
_LEANING = {Topic.MENTION, Topic.MUSING, Topic.DEDUCE}
_FIRST_NAME = re.compile(
    rf"(?:(?:h+m+|u+[hm]+|well|ok|fine|then|음+|일단|[난전저]는?),? )*({SEAT})"
)
_QUESTION = any_of(r"\?|\b(?:who|whom|why)\b", "누구|누가|누굴|왜|어떻게|어떡")
_PASSED_OVER = any_of(
    rf"\b(?:over|rather than|instead of|and not) {SEAT}", rf"{SEAT}\S* ?(?:말고|놔두고|두고|대신)"
)
_BEFORE_WHAT_WAS_MEANT = re.compile(
    r".*(?:\bi(?:'?m| am| was)? (?:meant?|ask(?:ed|ing))(?: you)?(?: was)?|my question (?:is|was)"
    r"|말고요?|아니[라고]요?)[,.:]? "
)
_NEGATION = any_of(r"\b(?:not|no|never)\b|n'?t\b", "아[니냐님닌]|말고|않")


def may_claim(text: str) -> bool:
    """Much quicker than `hear`."""
    return claimed_role(fold(text)) is not None


def language_of(text: str, names: Sequence[str]) -> str:
    """Of a name alone, its own."""
    words = re.sub(rf"{SEAT}|\W", "", mark_names(text, names))
    return "ko" if HANGUL.search(words or text) else "en"


def hear(text: str, names: Sequence[str], context: Context = NO_CONTEXT) -> Heard:
    marked = tidied(mark_names(text, names))
    named = seats_in(marked)
    if len(named) == 1 and _is_a_naming(text, marked, names[named[0]], context):
        return Heard(accused=(*named,))
    heard = _hear(marked, names, context)
    if heard.topic is Topic.MISHEARD and (before := _BEFORE_WHAT_WAS_MEANT.match(marked)):
        meant = _hear(marked[before.end() :], names, context)
        if meant.topic in _RESTATED:
            return replace(meant, addressed=meant.addressed or heard.addressed, is_restated=True)
    return heard


def _hear(marked: str, names: Sequence[str], context: Context) -> Heard:
    line, named = Line(marked), seats_in(marked)
    patterns = korean_topics if line.language == "ko" else english_topics
    reading = in_the_game(_past_its_courtesies(read(line)), context)
    context = context._replace(them=meant_by_them(reading, names, context))
    heard, main = meaning(reading, context), reading.main.text
    claims = claimed_role(asked(marked)) or heard.claims or _claimed_again(heard, named, context)
    heard = replace(
        heard,
        stated=tuple(seat for seat in heard.stated if seat not in disputed(marked)),
        theme=_theme(reading),
        role=named_role(marked if heard.topic is Topic.CARD else main) or named_role(marked),
        rule=next((key for key, words in patterns.RULES.items() if re.search(words, marked)), None),
        claims=None if heard.topic is Topic.WILL_POSE else claims,
        named=tuple(seats_in(main + marked)),
        disowns=disowned_role(marked),
        asks=any(_QUESTION.search(clause.text) for clause in line.clauses),
        senses=line.senses,
        supposes=any(clause.supposes for clause in line.clauses),
        to_all=is_to_all(main) and not heard.addressed,
        says_you=any(YOU in clause.words for clause in line.clauses),
        is_long=len(marked.split()) > WORDS_IN_A_BARE_CHARGE[line.language],
        when=_when(main, line.language) or _when(marked, line.language),
    )
    heard = replace(heard, is_reasoned=heard.is_long and line.holds_a_reason)
    heard = _by_its_theme(heard, reading, context)
    if context.awaits is Awaited.GROUNDS and "?" not in line.clauses[-1].words:
        heard = _as_grounds(heard, context)
    return _in_its_place(heard, marked, context)


def _theme(reading: Reading) -> Theme | None:
    least = ENOUGH_FOR_A_THEME if next(iter(reading.topics), "") in THEMED else ENOUGH_IF_UNTAUGHT
    theme = next((one for one, chance in reading.themes.items() if chance > least), NO_THEME)
    return None if theme == NO_THEME else Theme[theme]


def _by_its_theme(heard: Heard, reading: Reading, context: Context) -> Heard:
    """A reason of a known kind shows which way a remark on one player leans."""
    if heard.theme is Theme.COME_OUT:  # any later role is only its reason
        return replace(heard, role=next(iter(named_roles(reading.line.text)), heard.role))
    living = [seat for seat in heard.named if seat not in context.dead and seat != context.me]
    others = tuple(seat for seat in living if seat not in heard.addressed)
    if heard.accused or heard.trusted or len(others) != 1 or heard.topic not in _LEANING:
        return heard
    if heard.theme in DEFENSES:
        return replace(heard, topic=None, subject=None, trusted=others)
    if heard.theme in CHARGES:
        return replace(heard, topic=None, subject=None, accused=others)
    return heard


def _claimed_again(heard: Heard, named: Sequence[int], context: Context) -> str | None:
    """As in "I told you that I am the doctor"."""
    said = heard.argument
    is_own = said is not None and (said.deed, said.who) == (Deed.CLAIMED, context.me)
    is_all = heard.topic in (None, Topic.GLOAT, Topic.PLEA, Topic.MISHEARD)
    is_all &= set(named) <= set(heard.addressed)
    return said.role if said and is_own and is_all else None


def _past_its_courtesies(reading: Reading) -> Reading:
    """A greeting or a sigh must not hide the question that follows it."""
    (*before, last), topic = reading.line.clauses, next(iter(reading.topics), None)
    if not before or topic not in COURTESIES or "?" not in last.words:
        return reading
    question = read(Line(last.text, reading.line.language))
    return replace(reading, topics=question.topics, weights=[0] * len(before) + [1])


def _as_grounds(heard: Heard, context: Context) -> Heard:
    """In the answer to "why?", the suspect goes without saying, and any name is evidence."""
    own = None if context.me is None else context.suspects.get(context.me)
    moves_on = heard.topic in _NO_GROUNDS or heard.claims or heard.stated
    is_an_order = not heard.is_long and (heard.accused or heard.addressed)
    if own is None or context.asker is None or moves_on or is_an_order:
        return heard
    if context.suspects.get(context.asker) in heard.accused:  # they have come round
        return heard
    if heard.argument and heard.argument.who == own:
        return replace(heard, accused=(own,), trusted=(), topic=None, subject=None)
    return Heard(
        addressed=(context.asker,), topic=Topic.REASON, theme=heard.theme, is_long=heard.is_long
    )


def _in_its_place(heard: Heard, line: str, context: Context) -> Heard:
    """It may answer what a computer has asked."""
    named = seats_in(line)
    if heard.topic is Topic.OKAY and (heard.is_long or ("?" in line and heard.addressed)):
        return replace(heard, topic=None)  # it is more than a grunt, as "hm, Ada?" is
    is_of_today = heard.topic is Topic.WHY or (
        heard.topic is Topic.WHY_CHOSE and not heard.senses & {"check", "guard", "night", "PAST"}
    )
    if is_of_today and (passed_over := _PASSED_OVER.search(line)):
        return replace(heard, topic=Topic.WHY_NOT, subject=seats_in(passed_over[0])[0])
    if _doubts_a_crowd(heard, context):
        return replace(heard, topic=Topic.TOO_FAST, subject=None, accused=())
    if _answers_who(line, heard, context):
        return Heard(accused=(named[0],), claims=heard.claims, is_long=heard.is_long)
    is_idle = not (heard.asks or heard.says_you or named or heard.accused or heard.claims)
    is_idle &= heard.topic in (None, Topic.MUSING, Topic.OFF_TOPIC, Topic.TEASE)
    if context.awaits in (Awaited.REASON, Awaited.GROUNDS) and is_idle and " " in line:
        return replace(heard, topic=Topic.REASON)
    return heard


def _doubts_a_crowd(heard: Heard, context: Context) -> bool:
    """Once there is one, "everyone is on Ada so fast" is no call to join it."""
    crowd = [
        by for by, on in context.suspects.items() if by != context.me and (on,) == heard.accused
    ]
    is_of_it = (heard.to_all or heard.says_you) and heard.is_long
    is_of_it &= "wagon" in heard.senses or (heard.to_all and "FAST" in heard.senses)
    return len(crowd) > 1 and is_of_it and heard.topic in (None, Topic.VOTE_FOR, Topic.DEDUCE)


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
    is_a_call |= heard.topic in FACTS and seat in heard.addressed
    return not (is_a_call or seat in heard.trusted or heard.topic in REQUESTS or heard.stated)


def _when(words: str, language: str) -> Phase | None:
    patterns = korean_topics if language == "ko" else english_topics
    by_day, by_night = bool(patterns.BY_DAY.search(words)), bool(patterns.BY_NIGHT.search(words))
    return None if by_day == by_night else Phase.DAY if by_day else Phase.NIGHT
