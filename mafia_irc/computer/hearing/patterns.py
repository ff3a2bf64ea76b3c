"""What the patterns make of one clause."""

import re

from mafia_irc.computer.hearing import english, english_topics, korean, korean_topics
from mafia_irc.computer.hearing.clauses import called as called_in
from mafia_irc.computer.hearing.clauses import uncalled
from mafia_irc.computer.hearing.heard import Context, Heard
from mafia_irc.computer.hearing.loose import WORDS_IN_A_BARE_QUESTION
from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in
from mafia_irc.computer.hearing.roles import apart_from_a_claim, named_role
from mafia_irc.computer.hearing.stand import Stand
from mafia_irc.computer.hearing.topics import QUESTIONS, Argument, Deed, Found, Topic
from mafia_irc.game.terms import Role

_ASSENT = (
    r"(?:ok|okay|then|so|sure|yes|yeah|yep|(?:i )?agreed?|again|hm+|um+|uh+|well|fine|alright"
    r"|i do(?:n'?t| not) know|idk|not sure|but|it is|i guess|too|kinda|honestly"
    r"|그럼|ㅇㅋ|그냥|난|나는|저는|전|음|나도|저도)"
)
_JUST_A_NAME = re.compile(
    rf"(?:{_ASSENT}\W+)*{SEAT}(?: ?님)?(?:이?요)?(?:\W+(?:{_ASSENT}|sorry))*[.!]*"
)
_A_NAME_ASKED = re.compile(rf"(?:{_ASSENT}\W+)*{SEAT} ?\?+")
THIRD_PERSON = any_of(r"\b(?:he|she|him|her)\b", r"걔|쟤|[그저] ?사람|[그저]분")
SECOND_PERSON = any_of(r"\b(?:you|u|ur)\b", r"(?<![가-힣])(?:너|넌|니가|네가|당신)")
_AT_AN_END = re.compile(rf"^(?:\w+,? )?{SEAT}(?:\S*(?: and)? {SEAT})*|{SEAT}\S*(?: 님\S*)?$")
_OF_ONESELF = re.compile(r"^(?:\w+ )?i(?:'?m)? (?!think|bet|know|guess|feel|say|do)")
_ASKS = re.compile(r"(?:^who\b|\b(?:what|how) do\b|\bwhy (?:are|did\w*)\b|누[구가]|왜|어디|뭐).*\?")
_ONE_OF = re.compile(r"\bone of\b|중에?\b")
_DONE_TO_ANOTHER = {Deed.VOTED, Deed.ACCUSED}
_DAMAGING = {Deed.VOTED_FIRST, Deed.ABSTAINED, Deed.CHANGED_STORY, Deed.KEPT_QUIET}

# What is said in the same sentence as one of these is not said for or against anyone.
_NO_STAND = (QUESTIONS - {Topic.OPINION}) | {Topic.RETRACT, Topic.GUARD, Topic.CHECK, Topic.POSE}
_NO_STAND |= {Topic.FOLLOW_ME}


def by_patterns(clause: str, is_korean: bool, context: Context) -> tuple[Heard, float]:
    """And the share of the clause that its topic's pattern accounts for."""
    language, patterns = (korean, korean_topics) if is_korean else (english, english_topics)
    if context.you is None and _A_NAME_ASKED.fullmatch(clause):  # in mid-talk, it would be a call
        return Heard(accused=tuple(seats_in(clause))), 1
    asked = _unless_told(clause, patterns.TOPICS.find(clause))
    told = "" if asked and asked.kind in _NO_STAND else clause
    argued = None if _ASKS.search(told) else patterns.ARGUMENTS.find(told)

    spoken_of = seats_in("".join(word for f in (asked, argued) if f for word in f.people))
    called = [seat for seat in seats_in(english.unexplained(clause)) if seat not in spoken_of]
    at_an_end = [] if korean.DOER.search(clause) else _AT_AN_END.findall(clause)
    calls = called_in(clause) or seats_in("".join(at_an_end))
    called = [seat for seat in called if seat in calls]
    context = context._replace(you=called[0]) if called else context
    subject = context.seat(asked.people[0]) if asked and asked.people else None
    topic = asked.kind if asked and isinstance(asked.kind, Topic) else None
    if asked and topic in (Topic.VOTE_FOR, Topic.OPINION) and not asked.people:  # "do you agree?"
        subject = next((s for s in reversed(seats_in(clause)) if s not in called), context.them)

    if topic is Topic.OPINION and called_in(clause)[:1] == [subject]:  # asked for their own
        topic, called, subject = Topic.SUSPECT, called_in(clause), None

    argument = _argument(argued, named_role(told), context)
    if called_in(told) and THIRD_PERSON.search(told):  # "Ada don't trust her"
        told = uncalled(told)
    stands = _with_names(told, list(language.stands(apart_from_a_claim(told))), context)
    if not stands and argument and _is_a_charge(argument, context):
        stands = [Stand([argument.who], accuses=True)]
    if argument and argument.who != context.me and argument.deed in _DONE_TO_ANOTHER:
        # What is held against a deed is held against its doer.
        mistaken = [s for s in stands if s.accuses and [*s.seats] == [argument.other]]
        stands = [Stand([argument.who], True) if s in mistaken else s for s in stands]
    stands = in_the_light_of(topic, subject, stands, context)
    accused, trusted = (
        dict.fromkeys(seat for stand in stands if stand.accuses is way for seat in stand.seats)
        for way in (True, False)
    )
    if topic is Topic.ROLE and named_role(clause) == Role.MAFIA and not accused:
        accused = dict.fromkeys(called[:1])
    heard = Heard(
        accused=tuple(accused),
        trusted=tuple(trusted),
        addressed=tuple(called),
        stated=tuple(seat for stand in stands if stand.as_fact for seat in stand.seats),
        topic=topic,
        subject=subject,
        second=context.seat(asked.people[1]) if asked and asked.people[1:] else None,
        argument=argument,
    )
    return heard, asked.share if asked else 0


def _unless_told(sentence: str, found: Found | None) -> Found | None:
    """A long sentence with no question mark is a statement, whatever words it holds."""
    is_told = "?" not in sentence and len(sentence.split()) > WORDS_IN_A_BARE_QUESTION
    return None if found and found.kind in QUESTIONS and is_told else found


def in_the_light_of(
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
    if len(named) == 1 and _JUST_A_NAME.fullmatch(line):
        return [stand._replace(seats=named) for stand in stands[-1:]] or [Stand(named, True)]
    if not named and not (_OF_ONESELF.match(line) and stands and stands[-1].as_fact):
        meant = context.them if THIRD_PERSON.search(line) else None
        meant = context.you if meant is None and SECOND_PERSON.search(line) else meant
        meant = context.just_named if meant is None else meant
        named = [] if meant is None or _ONE_OF.search(line) else [meant]
    return [stand._replace(seats=named) for stand in stands[-1:]] if len(named) == 1 else []


def _is_a_charge(argument: Argument, context: Context) -> bool:
    """Is it said only of someone who is suspected?"""
    return argument.who != context.me and argument.deed in _DAMAGING


def _argument(found: Found | None, role: str | None, context: Context) -> Argument | None:
    if found is None or not isinstance(found.kind, Deed):
        return None
    who, *others = map(context.seat, found.people)
    if who is None or None in others:
        return None
    role = role if found.kind is Deed.CLAIMED else None
    return Argument(found.kind, who, others[0] if others else None, role)
