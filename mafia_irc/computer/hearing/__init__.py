"""What a computer player makes of a person's line: whom it names, and to what end.

It listens in every language at once, since a table may mix them. A line is cut into clauses, each
is read by itself, and the readings are put together. When unsure, it hears nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mafia_irc.computer.hearing import english_topics, korean_topics
from mafia_irc.computer.hearing.clauses import called, clauses, supposes
from mafia_irc.computer.hearing.guesses import BY_SHAPE, Reading, read, read_whole, with_its_call
from mafia_irc.computer.hearing.heard import NO_CONTEXT, Awaited, Context, Heard
from mafia_irc.computer.hearing.likeness import lessons
from mafia_irc.computer.hearing.loose import asked, tidied
from mafia_irc.computer.hearing.marks import SEAT, any_of, fold, mark_names, seats_in
from mafia_irc.computer.hearing.patterns import SECOND_PERSON
from mafia_irc.computer.hearing.roles import claimed_role, disowned_role, disputed, named_role
from mafia_irc.computer.hearing.topics import ASIDES, QUESTIONS, REQUESTS, SMALL_TALK, Deed, Topic
from mafia_irc.game.terms import Phase

__all__ = [
    "NO_CONTEXT",
    "Awaited",
    "Context",
    "Heard",
    "hear",
    "language_of",
    "lessons",
    "may_claim",
]

CLAUSES_HEARD = 5  # the last of a long line
WORDS_IN_A_NAMING = 3
WORDS_IN_A_BARE_CHARGE = {False: 6, True: 4}  # in English, and in Korean
EARLIER = 0.8  # the weight of a clause, beside that of the next
BEYOND_DOUBT = 0.9  # the chance of a clause's topic
FAINT = 0.4  # of the best clause's score, below which another's topic is passed over

_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_FIRST_NAME = re.compile(rf"(?:(?:h+m+|u+[hm]+|well|ok|음+|일단|[난전저]는?),? )*({SEAT})")
_QUESTION = any_of(r"\?|\b(?:who|whom|why)\b", "누구|누가|누굴|왜|어떻게|어떡")
_TO_ALL = any_of(r"\b(?:everyone|everybody|you all|y'?all|we all|guys)\b", "다들|모두|여러분")
_NEGATION = any_of(r"\b(?:not|no|never)\b|n'?t\b", "아[니냐님닌]|말고|않")
_SLIGHT = SMALL_TALK | {Topic.UNSURE, Topic.OF_ONESELF, Topic.MUSING}
_WEIGHED_INSTEAD = {Topic.WEAK, Topic.SPEAK_UP, Topic.WHO_IS_REAL, Topic.WAS, Topic.MENTION}
_COURTESIES = {Topic.HELLO, Topic.AGREE, Topic.SORRY, Topic.THANKS, Topic.SIGH, Topic.LAUGH}
# With nobody called, these are put to whoever the line has spoken of.
_PERSONAL = {Topic.SPEAK_UP, Topic.VOTE, Topic.ROLE, Topic.NIGHT, Topic.FOLLOWING, Topic.PROVE}
_PERSONAL |= {Topic.WHY_HID, Topic.WHY_VOTED, Topic.WHY_CHOSE}


def may_claim(text: str) -> bool:
    """Much quicker than `hear`."""
    return claimed_role(fold(text)) is not None


def language_of(text: str, names: Sequence[str]) -> str:
    """Of a name alone, its own."""
    words = re.sub(rf"{SEAT}|\W", "", mark_names(text, names))
    return "ko" if _HANGUL.search(words or text) else "en"


def hear(text: str, names: Sequence[str], context: Context = NO_CONTEXT) -> Heard:
    line = tidied(mark_names(text, names))
    named, is_korean = seats_in(line), bool(_HANGUL.search(line))
    if len(named) == 1 and _is_a_naming(text, line, names[named[0]], context):
        return Heard(accused=(*named,))
    parts = clauses(line, is_korean)[-CLAUSES_HEARD:]
    readings = dict(_readings(parts, is_korean, context))
    heard = _together(line, readings, is_korean)
    if len(parts) > 1 and not context.in_a_team:
        heard = _reconsidered(heard, readings.values(), read_whole(parts, is_korean, context))
    heard = replace(
        heard,
        role=named_role(line),
        claims=None if heard.topic is Topic.WILL_POSE else claimed_role(asked(line)),
        disowns=disowned_role(line),
        asks=bool(_QUESTION.search(" ".join(parts))),
        supposes=supposes(line),
        to_all=bool(_TO_ALL.search(line)),
        says_you=bool(SECOND_PERSON.search(line)),
        is_long=len(line.split()) > WORDS_IN_A_BARE_CHARGE[is_korean],
    )
    if heard.topic is Topic.OKAY and (heard.is_long or ("?" in line and heard.addressed)):
        return replace(heard, topic=None)  # it is more than a grunt, as "hm, Ada?" is
    if heard.topic in _WEIGHED_INSTEAD and _argues(heard) and not heard.asks:
        heard = replace(heard, topic=None, subject=None, second=None)
    if _answers_who(line, heard, context):
        return Heard(accused=(named[0],), claims=heard.claims, is_long=heard.is_long)
    is_idle = not (heard.asks or heard.says_you or named or heard.accused or heard.claims)
    is_idle &= heard.topic in (None, Topic.MUSING)
    if context.awaits is Awaited.REASON and is_idle and " " in line:
        return replace(heard, topic=Topic.REASON)
    return heard


def _argues(heard: Heard) -> bool:
    """From what somebody did, which the record can bear out."""
    return heard.argument is not None and heard.argument.deed is not Deed.KEPT_QUIET


def _is_a_naming(text: str, line: str, name: str, context: Context) -> bool:
    """A full name alone, as in "Ada Bell", or a few words in answer to "who?"."""
    first, *rest = text.strip(" .!").split()
    is_title = 0 < len(rest) <= 2 and all(word.istitle() for word in rest)
    if is_title and fold(name).startswith(fold(first)) and rest != ["I"]:
        return True
    is_plain = len(line.split()) <= WORDS_IN_A_NAMING and not _NEGATION.search(line)
    if context.awaits is not Awaited.NAME or not is_plain:
        return False
    heard = read(asked(line), bool(_HANGUL.search(line)), context).heard
    return heard.topic in (None, Topic.MENTION, Topic.LAUGH) and not heard.trusted


def _answers_who(line: str, heard: Heard, context: Context) -> bool:
    """As "Ada, she went for Bo" does. The first name is no call, unless it is the asker's."""
    if context.awaits is not Awaited.NAME or not (first := _FIRST_NAME.match(line)):
        return False
    (seat,) = seats_in(first[1])
    is_a_call = seat == context.asker or heard.asks or SECOND_PERSON.search(line)
    return not (is_a_call or seat in heard.trusted or heard.topic in REQUESTS or heard.stated)


def _readings(parts: list[str], is_korean: bool, context: Context) -> Iterator[tuple[str, Reading]]:
    """Each clause lends the next its "you" and its "she"."""
    for clause in map(with_its_call, parts) if is_korean else parts:
        yield clause, (reading := read(clause, is_korean, context))
        calls = called(clause)
        others = [s for s in seats_in(clause) if s not in calls and s not in context.dead]
        if calls:
            context = context._replace(you=calls[0], just_named=calls[0])
        if others:
            context = context._replace(them=others[0], just_named=others[0])
        if (argument := reading.heard.argument) and argument.who != context.me:
            context = context._replace(just_named=argument.who)


def _together(line: str, readings: dict[str, Reading], is_korean: bool) -> Heard:
    """One topic, and every stand."""
    ranked = sorted(readings.values(), key=lambda reading: -reading.score)
    each = [reading.heard for reading in ranked]
    least = FAINT * min(1, next((r.score for r in ranked if r.heard.topic not in SMALL_TALK), 0))
    topical = [
        clause
        for clause, (heard, score) in reversed(readings.items())
        if heard.topic is Topic.MENTION or (heard.topic and score >= least)
    ]
    weights = {one: _weight(one, readings[one]) * EARLIER**n for n, one in enumerate(topical)}
    clause = max(topical, key=weights.__getitem__, default="")
    main = readings[clause].heard if clause else Heard()

    # A request settles the stand on its subject, and a stand outranks one that an argument implies.
    asked_for = main.subject if main.topic in (Topic.VOTE_FOR, Topic.SPARE) else None
    trusted = _distinct([main.trusted, *(_but(h.trusted, [asked_for]) for h in each)])
    charges = (_but(h.accused, [asked_for, *(trusted if h.argument else ())]) for h in each)
    accused = _distinct([main.accused, *charges])
    arguments = [heard.argument for heard in each if heard.argument]
    argument = min(arguments, key=lambda one: one.deed is not Deed.VOTED, default=None)
    if argument and argument.deed is Deed.KEPT_QUIET and main.topic in QUESTIONS:  # a nudge
        accused = tuple(_but(accused, [argument.who]))
    one_way = {*accused} ^ {*trusted}
    if main.topic is Topic.AGREE and one_way & {*seats_in(line)}:  # the stand says more
        main = replace(main, topic=None)
    calls = _distinct(map(called, readings))
    is_of_the_called = main.topic is Topic.MENTION
    addressed = [s for s in called(clause) or calls if s != main.subject or is_of_the_called]
    addressed = addressed or [*_distinct(h.addressed for h in (main, *each) if h.topic)]
    if main.topic in _PERSONAL and not addressed:
        addressed = [seat for seat in seats_in(line) if seat != main.subject]
    elif not main.topic:
        addressed = addressed or [*_distinct(heard.addressed for heard in each)]
    if main.topic not in QUESTIONS or not (calls or main.topic in _PERSONAL):
        addressed = [seat for seat in addressed if seat not in one_way]
    stated = {seat for heard in each for seat in heard.stated} & one_way - {*disputed(line)}
    return replace(
        main,
        accused=tuple(seat for seat in accused if seat in one_way),
        trusted=tuple(seat for seat in trusted if seat in one_way),
        addressed=tuple(addressed),
        stated=tuple(sorted(stated)),
        argument=argument,
        when=_when(clause, is_korean) or _when(line, is_korean),
        times=tuple(
            (seat, when)
            for one, (heard, _score) in readings.items()
            if (when := _when(one, is_korean))
            for seat in heard.accused
        ),
    )


def _reconsidered(heard: Heard, readings: Iterable[Reading], whole: Reading) -> Heard:
    """The whole line's topic, unless a clause gives a much surer one."""
    sure = {r.heard.topic: min(1, r.score) for r in sorted(readings, key=lambda r: r.score)}
    topic, rival = whole.heard.topic, sure.get(heard.topic, 0)
    is_asked = heard.topic in QUESTIONS
    if topic in (None, heard.topic) or (is_asked and rival > BEYOND_DOUBT):
        return heard
    if heard.stated or heard.topic is Topic.RETRACT:  # which change the record
        return heard
    if topic in _WEIGHED_INSTEAD | {Topic.WHY_VOTED} and _argues(heard) and not is_asked:
        return heard
    if topic in (Topic.WAS, Topic.MENTION) and heard.accused and rival == 0:
        return heard
    if topic in _COURTESIES and (heard.argument or heard.accused) and whole.score < BEYOND_DOUBT:
        return heard  # they are its run-up
    if heard.topic in (Topic.VOTE_FOR, Topic.SPARE) and rival > BEYOND_DOUBT:
        return heard
    if max(whole.score, sure.get(topic, 0)) < (rival**2 if is_asked else rival / 2):
        return heard
    return replace(whole.heard, addressed=whole.heard.addressed or heard.addressed)


def _weight(clause: str, reading: Reading) -> float:
    """What calls for an answer outweighs what does not."""
    topic = reading.heard.topic
    if topic in (Topic.OKAY, Topic.LAUGH, Topic.PRAISE):  # which may be ironic
        return 0.01 * (topic is Topic.PRAISE)
    if topic is Topic.MENTION:
        return 0.15
    if reading.score == BY_SHAPE:
        return 0.005
    if topic in _SLIGHT:
        return 0.14 * min(1, reading.score)
    if topic in ASIDES or topic is Topic.FOLLOW_ME:
        return 0.5 * reading.score
    if topic is Topic.STAKES and "?" not in clause:  # it only lends force to the rest
        return 0.5 * min(1, reading.score)
    return min(1, reading.score) * (1.3 if "?" in clause else 1)


def _when(words: str, is_korean: bool) -> Phase | None:
    patterns = korean_topics if is_korean else english_topics
    by_day, by_night = bool(patterns.BY_DAY.search(words)), bool(patterns.BY_NIGHT.search(words))
    return None if by_day == by_night else Phase.DAY if by_day else Phase.NIGHT


def _but(seats: Iterable[int], others: Sequence[int | None]) -> list[int]:
    return [seat for seat in seats if seat not in others]


def _distinct(groups: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(seat for group in groups for seat in group))
