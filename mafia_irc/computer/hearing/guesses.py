"""The likeliest reading of one clause: its patterns' own, or that of the examples most like it."""

import re
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.computer.hearing import english, korean, likeness
from mafia_irc.computer.hearing.clauses import called, supposes, uncalled
from mafia_irc.computer.hearing.heard import Context, Heard
from mafia_irc.computer.hearing.korean_features import PAST
from mafia_irc.computer.hearing.likeness import Kind
from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in
from mafia_irc.computer.hearing.patterns import (
    SECOND_PERSON,
    THIRD_PERSON,
    by_patterns,
    in_the_light_of,
)
from mafia_irc.computer.hearing.roles import claimed_role, named_role
from mafia_irc.computer.hearing.topics import (
    FOR_A_TEAM,
    FOR_THE_ROOM,
    QUESTIONS,
    REQUESTS,
    SMALL_TALK,
    Lean,
    Topic,
)
from mafia_irc.game.terms import Role

# Chances, and what a pattern adds to that of its kind.
ENOUGH = 0.22
ENOUGH_FOR_A_SUSPECT = 0.3  # to be named in answer
ENOUGH_FOR_A_STAND = 0.4
ENOUGH_FOR_A_QUESTION = 0.15  # that is about the game
ENOUGH_FOR_A_TARGET = 0.6  # in a team's channel, or with no word of the game
ENOUGH_TO_OVERRULE = 0.55  # an argument, take back what was said, or supply a name
ENOUGH_FOR_A_LINE = 0.3
ENOUGH_IF_FOREIGN = 0.8
ENOUGH_TO_REFINE = 0.38
CLEAR = 2  # times the chance of the opposite stand
BY_SHAPE = 0.12
FOR_A_PATTERN = 0.1
FOR_ALL_OF_THE_CLAUSE = 0.7
FOR_A_SHORT_CLAUSE = 0.2  # in which a pattern seldom fits by chance
FOR_A_STAND = 0.35
FOR_A_PLAIN_STAND = 1.0  # where the patterns follow each negation, and the examples do not

NEARLY_ALL = 0.9
FEW_WORDS = 4
WORDS_IN_A_PLAIN_STAND = 6

_ME = any_of(
    r"\b(?:im?|(?<!give )(?<!tell )(?<!show )(?<!remind )(?<!walk )(?<!help )(?<!to )(?:me|us))\b",
    r"(?<![가-힣])(?:[나저날절](?![가-힣])|[나저][를는도랑한보만야요]|[내제]가)",
)
_ANYONE = any_of(_ME.pattern, SECOND_PERSON.pattern, THIRD_PERSON.pattern)
_NO_SUBJECT = re.compile(rf"{SEAT} ?님?(?:이?랑|한테|에게|[을를])\S* (?!{SEAT})")
_VOTED_FOR = re.compile(rf"{SEAT} ?님?[을를]? (?:찍|뽑|투표)[으하]?[{PAST}](?!.*[거게])")
_QUOTED = any_of(
    rf"\b(?:your \w+ (?:says|said|was)|you said) {SEAT}", rf"(?:조결|결과)[은는] {SEAT}"
)
_PASSED_OVER = any_of(
    rf"\b(?:than(?: of| for| about)?|over|instead of|before) {SEAT}|{SEAT} ?님?보[다단]\S*",
    rf"(?:{SEAT}\S* ){{1,3}}빼[면고](?=.*{SEAT})",
    rf"{SEAT}님?[을를]? (?:\S+ )?\S+[던은한] (?={SEAT})",  # in a relative clause
)
_PERHAPS_A_CALL = re.compile(rf"{SEAT} ?님?[은는도]? ")
_A_SUBJECT = re.compile(rf"{SEAT}님?(?:이?[가는]|[이은]) ")
_BARE_NAME = re.compile(rf"{SEAT}님? (?=\S)")
_HE_DID = re.compile(r"(?:\w+ )?s?he\b|[걔쟤][가는]? ")
_WAS_DONE = re.compile(rf"(?!겠|있)[{PAST}](?!으면)|던데|더라")
_ASKS_WHY = any_of(r"\b(?:why(?! not| do ?n'?t)|how come|did (?:you|u))\b", "왜")
_LATER = any_of(r"\b(?:tomorrow|next|flips?)\b", "내일|다음|담엔")
_GUARDED = any_of(
    r"\b(?:on\b|protect|sav|guard|heal|watch|cover)", "살[리릴려]|지[키킬켜]|힐|붙|보호"
)
_TAG_QUESTION = re.compile(r"(?:right|huh|n'?t (?:you|u|it)|[맞거]지|잖아|거죠)\?")
_LAUGH = re.compile(r" ?(?:\b(?:lol|lmao|(?:ha){2,})\b|[ㅋㅎ]{2,}(?![ㄱ-ㅣ]))")
_RUN_UP = re.compile(r"^(?:(?:ok|okay|and|but|so|well|alright),? )+(?=(?:\S+ ){2})")
_EITHER = re.compile(rf"{SEAT}.{{0,3}}(?:or|and|랑|나|하고|아니면) {SEAT}")
_GROUP = re.compile(rf"{SEAT}(?:(?: and| n|,| ?님?이?랑|하고)? {SEAT}(?![이가을를한]))*")
_NEGATION = any_of(
    r"\b(?:not|no|never)\b|n'?t\b",
    r"아[니냐님닌]|말[고자]|[지진] ?마|않|(?<![가-힣])[안못] (?!\S*면)",
)
_NEEDS_SOMEONE = {Topic.VOTE_FOR, Topic.SPARE, Topic.GUARD, Topic.CHECK, Topic.OPINION}
_NEEDS_SOMEONE |= {Topic.MENTION, Topic.VOTERS, Topic.BACKERS}
_MAY_BE_OF_ME = _NEEDS_SOMEONE - {Topic.VOTE_FOR, Topic.MENTION} | {Topic.WHY, Topic.VOTE}
_MAY_BE_OF_ANOTHER = _NEEDS_SOMEONE | _MAY_BE_OF_ME | {Topic.VOTE_OF, Topic.WAS, Topic.CLAIMS}
_MAY_BE_OF_ANOTHER |= {Topic.WHO_ELSE, Topic.WHY_KILLED, Topic.WHY_CHOSE, Topic.WHY_VOTED}
_MAY_BE_OF_ANOTHER |= {Topic.WHO_IS_REAL, Topic.FOR_LATER, Topic.SIGH, Topic.HOW_SURE}
_MAY_BE_OF_TWO = (Topic.OPINION, Topic.WHO_IS_REAL)
_TO_SOMEONE = (QUESTIONS | {Topic.FOLLOW_ME}) - _MAY_BE_OF_ANOTHER
_AGAINST, _FOR = (Lean.AGAINST, Topic.VOTE_FOR), (Lean.FOR, Topic.SPARE)
_OPPOSED: dict[Kind, tuple[tuple[Kind, ...], ...]] = {
    **dict.fromkeys(_AGAINST, (_AGAINST, _FOR)),
    **dict.fromkeys(_FOR, (_FOR, _AGAINST)),
}
_WHYS = (Topic.WHY_HID, Topic.WHY_CHOSE, Topic.WHY_KILLED, Topic.WHY_VOTED)
# A pattern for the one is as much a sign of any of the others.
_FINER: dict[Kind, tuple[Kind, ...]] = {
    Lean.AGAINST: (Topic.VOTE_FOR,),
    Lean.FOR: (Topic.SPARE, Topic.GUARD, Topic.RETRACT),
    Topic.WHY: (*_WHYS, Topic.FOLLOWING, Topic.FRAMED, Topic.HOW_SURE, Topic.IGNORED),
    Topic.SUSPECT: (Topic.WHO_ELSE,),
    Topic.VOTE: (Topic.LEADING,),
    Topic.CLAIMS: (Topic.ROLE, Topic.NIGHT, Topic.WHO_IS_REAL),
    Topic.SHOULD_ABSTAIN: (Topic.HURRY,),
}
_NO_ARGUMENT = SMALL_TALK | {
    Topic.WHO_IS_REAL,
    Topic.WEAK,
    Topic.PLEA,
    Topic.FRAMED,
    Topic.MISHEARD,
    Topic.SPEAK_UP,
}
_OF_ONE_CLAUSE = {*_OPPOSED, Topic.OKAY, Topic.MENTION, Topic.RETRACT, Topic.WILL_POSE}
_NO_SIGN_OF_A_CALL = {*Lean, Topic.MENTION, Topic.MUSING, Topic.REASON, Topic.SIGH, Topic.PLEA}
_OF_THE_SPEAKER = {Topic.OF_ONESELF, Topic.PLEA, Topic.HUNCH, Topic.REASON, Topic.DISAGREE}
_SAID_TO_ITS_NAME = {Topic.AGREE, Topic.PRAISE, Topic.THANKS, Topic.SORRY, Topic.HELLO}
_NEEDS_A_ROLE = {Topic.POSE, Topic.WILL_POSE, Topic.CARD}
_GET_A_SUSPECT: set[Kind] = {Topic.WHO_ELSE, Topic.FOLLOWING, Topic.HOW_SURE}
_GET_A_SUSPECT |= {Topic.SUSPECT, Topic.VOTE, Topic.PLAN, Topic.SPEAK_UP, Topic.WHY, Topic.WEAK}


class Reading(NamedTuple):
    heard: Heard
    score: float  # 0 if nothing is made of it


def read(clause: str, is_korean: bool, context: Context) -> Reading:
    heard, score = _likeliest(clause, is_korean, context)
    if supposes(clause) and "?" in clause:
        heard = replace(heard, accused=(), trusted=(), stated=())
    elif supposes(clause) and heard.topic not in QUESTIONS:
        if _LATER.search(clause) and seats_in(clause) and not context.in_a_team:
            return Reading(Heard(topic=Topic.FOR_LATER), 1)  # and it says nothing of today
        if heard.argument and supposes(clause[: _first_name(clause)]):  # so it has not happened
            heard = replace(heard, argument=None)
    is_an_order = heard.topic and score > ENOUGH_FOR_A_TARGET
    has_a_power = named_role(clause) not in (None, Role.CITIZEN, Role.MAFIA)
    if context.in_a_team and heard.trusted and has_a_power and not is_an_order:
        is_safe = _GUARDED.search(clause) or _NEGATION.search(clause)
        if not is_safe:  # to the town's enemies, "Ada is the police" is no reason to spare her
            heard = Heard(topic=Topic.MENTION, subject=heard.trusted[0])
    return Reading(heard, score)


def read_whole(parts: list[str], is_korean: bool, context: Context) -> Reading:
    """A topic that the clauses may show only together, or that a wrong cut has hidden."""
    examples = likeness.KOREAN if is_korean else likeness.ENGLISH
    line = " ".join(part.rstrip("?") for part in parts) + "?" * any("?" in one for one in parts)
    scores = examples.likeness(_RUN_UP.sub("", uncalled(_LAUGH.sub("", line).strip(", "))))
    kind = max(scores, key=scores.__getitem__)
    is_likely = kind not in _OF_ONE_CLAUSE and scores[kind] > ENOUGH_FOR_A_LINE
    is_likely &= _is_likely(kind, scores, line, True, context)
    guess = _as(kind, line, context) if is_likely else None
    return Reading(guess, scores[kind]) if guess else Reading(Heard(), 0)


def with_its_call(clause: str) -> str:
    """Korean needs no particle on a subject, so a bare first name may be that or a call.

    It gets a comma if the rest is likelier as words to someone than the whole is as anything.
    """
    name = _BARE_NAME.match(clause)
    if name is None or called(clause) or _has_a_stand_on(seats_in(name[0])[0], clause):
        return clause
    rest = clause[name.end() :]
    whole, apart = map(likeness.KOREAN.likeness, (clause, rest))
    if_called = max(chance for kind, chance in apart.items() if kind not in _NO_SIGN_OF_A_CALL)
    is_a_call = if_called > max(ENOUGH_FOR_A_STAND, *whole.values())
    return f"{name[0].strip()}, {rest}" if is_a_call else clause


def _has_a_stand_on(seat: int, clause: str) -> bool:
    return any(seat in stand.seats for stand in korean.stands(clause))


def _first_name(clause: str) -> int | None:
    name = re.search(SEAT, clause)
    return name.start() if name else None


def _likeliest(clause: str, is_korean: bool, context: Context) -> Reading:
    if re.search(rf"\w|{SEAT}", serious := _LAUGH.sub("", clause).strip(", ")):
        clause = serious
    if claims := claimed_role(clause):
        context = context._replace(just_named=None)
    heard, share = by_patterns(clause, is_korean, context)
    if share > NEARLY_ALL and heard.subject not in context.dead:
        return Reading(heard, 1)
    examples = likeness.KOREAN if is_korean else likeness.ENGLISH
    rest = _RUN_UP.sub("", uncalled(english.unexplained(clause)))
    scores = examples.likeness(rest)
    if is_korean and not heard.accused and (name := _PERHAPS_A_CALL.match(rest)):
        if_called = examples.likeness(rest[name.end() :])
        scores |= {kind: max(scores[kind], if_called[kind]) for kind in _TO_SOMEONE & {*scores}}
    own: dict[Kind, float] = {}
    # What the dead turned out to be is news, and no stand.
    if heard.accused or any(seat not in context.dead for seat in heard.trusted):
        is_plain = len(rest.split()) <= WORDS_IN_A_PLAIN_STAND and "?" not in clause
        more = FOR_A_PLAIN_STAND if is_plain else FOR_A_STAND
        own[Lean.AGAINST if heard.accused else Lean.FOR] = more
    if heard.topic and not (heard.topic in REQUESTS and heard.subject in context.dead):
        own[heard.topic] = FOR_A_PATTERN + FOR_ALL_OF_THE_CLAUSE * share**2
        is_short = sum(not seats_in(word) for word in clause.split()) <= FEW_WORDS
        own[heard.topic] += FOR_A_SHORT_CLAUSE * (is_short and heard.topic not in SMALL_TALK)
    for coarse, more in own.items():
        finer = (kind for kind in _FINER.get(coarse, ()) if scores[kind] > ENOUGH_TO_REFINE)
        scores |= {kind: scores[kind] + more for kind in finer}
    scores |= {kind: scores.get(kind, ENOUGH) + more for kind, more in own.items()}
    if examples.is_foreign(rest) and not seats_in(rest):  # small talk must not get a suspect's name
        scores |= {kind: 0 for kind in QUESTIONS & {*scores} if scores[kind] < ENOUGH_IF_FOREIGN}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    is_overruled = scores[ranked[0]] > ENOUGH_TO_OVERRULE and ranked[0] in _NO_ARGUMENT
    is_overruled |= context.in_a_team and supposes(clause)
    if claims or (heard.argument and not is_overruled):
        return Reading(heard, max(scores[ranked[0]], FOR_A_STAND))
    is_about_the_game = examples.is_about_the_game(clause)
    for kind in ranked:
        if scores[kind] < ENOUGH_FOR_A_QUESTION:
            break
        if kind in own:
            return Reading(heard, scores[kind])
        is_likely = _is_likely(kind, scores, clause, is_about_the_game, context)
        if is_likely and (guess := _as(kind, clause, context)):
            is_leading = kind in (Topic.OPINION, Topic.VOTE) and heard.accused == (guess.subject,)
            return Reading(
                replace(guess, accused=heard.accused) if is_leading else guess, scores[kind]
            )
    if guess := _by_shape(clause, is_about_the_game, context):
        return Reading(guess, BY_SHAPE)
    return Reading(Heard(addressed=tuple(seats_in(clause))), 0)


def _is_likely(
    kind: Kind, scores: dict[Kind, float], clause: str, is_about_the_game: bool, context: Context
) -> bool:
    """The more a mistake would cost, the likelier it must be."""
    if kind in _OPPOSED:
        pro, con = (sum(map(scores.__getitem__, side)) for side in _OPPOSED[kind])
        is_a_remark = isinstance(kind, Lean) and (context.in_a_team or not is_about_the_game)
        # With nobody spoken of, the target is one more guess.
        is_a_guess = not (seats_in(uncalled(clause)) or _ANYONE.search(clause))
        least = ENOUGH_FOR_A_TARGET if is_a_remark or is_a_guess else ENOUGH_FOR_A_STAND
        return pro >= max(least, CLEAR * con)
    is_of_nobody = not (
        seats_in(uncalled(clause)) or THIRD_PERSON.search(clause) or _ME.search(clause)
    )
    if kind is Topic.RETRACT or (kind is Topic.OPINION and is_of_nobody):
        return scores[kind] >= ENOUGH_TO_OVERRULE
    if kind in QUESTIONS and "?" in clause and is_about_the_game:
        return scores[kind] >= ENOUGH_FOR_A_QUESTION
    return scores[kind] >= (ENOUGH_FOR_A_SUSPECT if kind in _GET_A_SUSPECT else ENOUGH)


def _by_shape(clause: str, is_about_the_game: bool, context: Context) -> Heard | None:
    """Whatever it says, it may be clear whom it is about."""
    rest, calls = uncalled(clause), tuple(called(clause))
    if seats_in(rest) and " " in rest:
        return _as(Topic.MENTION, clause, context)
    if "?" in clause and not _TAG_QUESTION.search(clause):
        return Heard(topic=Topic.MUSING, addressed=calls) if is_about_the_game else None
    if calls and (SECOND_PERSON.search(rest) or (is_about_the_game and not _ME.search(rest))):
        return Heard(topic=Topic.MENTION, subject=calls[0], addressed=calls)
    if is_about_the_game:
        return Heard(topic=Topic.OF_ONESELF if _ME.search(rest) else Topic.MUSING, addressed=calls)
    return None


def _as(kind: Kind, clause: str, context: Context) -> Heard | None:
    """None if the clause lacks what that kind needs."""
    calls, rest = called(clause), uncalled(english.unexplained(clause))
    rest = _PASSED_OVER.sub("", rest).strip()
    if not re.search(rf"\w|{SEAT}", rest):
        return None
    named = sorted(seats_in(rest), key=lambda seat: seat in context.dead)
    if isinstance(kind, Lean):
        seats = _leaned_on(rest, calls, context)
        if (
            not seats
            or _QUOTED.search(rest)
            or supposes(rest)
            or (kind is Lean.FOR and "?" in clause)
        ):
            return None
        accused, trusted = (seats, ()) if kind is Lean.AGAINST else ((), seats)
        return Heard(accused, trusted, addressed=tuple(calls))
    if kind in (FOR_THE_ROOM if context.in_a_team else FOR_A_TEAM):
        return None
    if kind in _OF_THE_SPEAKER and _A_SUBJECT.match(rest):
        return None
    if kind in _NEEDS_A_ROLE and not named_role(rest):
        return None
    if kind is Topic.MENTION and (seats := _leaned_on(rest, calls, context) or (*named,)):
        return Heard(topic=kind, subject=seats[0], addressed=tuple(calls))
    subject = second = None
    if kind in _MAY_BE_OF_ANOTHER and named:
        is_either = kind in _MAY_BE_OF_TWO and len(named) > 1 and _EITHER.search(rest)
        if len(named) > 1 and not (calls or is_either):
            calls = [named.pop(0)] if seats_in(rest[:1]) == named[:1] else []
        subject, second = named[0], named[1] if is_either else None
    elif kind in _MAY_BE_OF_ME and _ME.search(rest):
        subject = context.me
    elif kind in (Topic.WHO_ELSE, Topic.WHY) and re.search(r"\b(?:his|her|him)\b|걔", rest):
        subject = context.them
    elif kind in _NEEDS_SOMEONE:
        is_referred_to = kind is Topic.OPINION or THIRD_PERSON.search(rest)
        subject = context.them if is_referred_to else next(iter(calls), context.just_named)
        if subject is None:
            return None
    is_told = (_HE_DID.match(rest) and named) or _WAS_DONE.search(rest) or _ASKS_WHY.search(rest)
    if kind is Topic.VOTE_FOR and (_NEGATION.search(rest) or is_told or subject in context.dead):
        return None
    if kind is Topic.WHY_KILLED and subject is not None and subject not in context.dead:
        return None
    find = _GROUP.search if kind in _SAID_TO_ITS_NAME else _GROUP.match
    leading = find(rest) if kind not in _MAY_BE_OF_ANOTHER else None
    addressed = [*calls, *(seats_in(leading[0]) if leading and kind in QUESTIONS else ())]
    addressed = addressed or (seats_in(leading[0]) if leading else [])
    context = context._replace(you=addressed[0]) if addressed else context
    stands = in_the_light_of(kind, subject, [], context)
    return Heard(
        accused=tuple(seat for stand in stands if stand.accuses for seat in stand.seats),
        trusted=tuple(seat for stand in stands if not stand.accuses for seat in stand.seats),
        addressed=tuple(seat for seat in addressed if seat != subject),
        topic=kind,
        subject=subject,
        second=second,
    )


def _leaned_on(rest: str, calls: list[int], context: Context) -> tuple[int, ...]:
    """Whoever is the clause's subject."""
    group, you = _GROUP.search(rest), SECOND_PERSON.search(rest)
    if _HE_DID.match(rest) and context.them is not None:
        return (context.them,)
    if group and not calls and _VOTED_FOR.match(rest, group.start()):
        return ()
    is_an_object = group and calls and _NO_SUBJECT.match(rest, group.start())
    if group and not (is_an_object or (you and you.start() < group.start())):
        living = [seat for seat in seats_in(group[0]) if seat not in context.dead]
        if living or context.just_named is None:
            return tuple(living)
    if calls:
        return tuple(calls)
    meant = context.you if you else context.just_named
    meant = context.them if not you and THIRD_PERSON.search(rest) else meant
    return () if meant is None else (meant,)
