"""What a line is taken to mean, from the chances of each reading and what a mistake would cost."""

from collections.abc import Iterator
from dataclasses import replace

from mafia_irc.computer.hearing.claiming import role_meant
from mafia_irc.computer.hearing.clauses import is_to_all
from mafia_irc.computer.hearing.heard import Context, Heard
from mafia_irc.computer.hearing.learned.line import THEM, YOU
from mafia_irc.computer.hearing.learned.reading import AGAINST, FOR, Reading
from mafia_irc.computer.hearing.marks import any_of, mark_of, seats_in
from mafia_irc.computer.hearing.people import People
from mafia_irc.computer.hearing.roles import claimed_role, named_role
from mafia_irc.computer.hearing.topics import (
    ASIDES,
    FACTS,
    FOR_A_TEAM,
    FOR_THE_ROOM,
    NEARLY_ALL,
    NEEDS_SOMEONE,
    OF_SOMEONE,
    QUESTIONS,
    SMALL_TALK,
    THEORIES,
    Deed,
    Topic,
)
from mafia_irc.game.terms import Role

CLAIM = "CLAIM"

# Chances.
ENOUGH = 0.3
ENOUGH_BESIDE_A_NAME = 0.4  # since a view of that player is the safer answer
ENOUGH_TO_PRESUME = 0.25
ENOUGH_FOR_A_STATEMENT = 0.35
ENOUGH_TO_OVERRULE = 0.5  # what was said before, or a line's strangeness
ENOUGH_FOR_A_CLAIM = 0.4  # that no pattern has found
ENOUGH_FOR_A_BARE_CLAIM = 0.6  # with no "I" in it
ENOUGH_IF_FOREIGN = 0.5  # for a topic of the game, in a line with no word of it
ENOUGH_IF_UNASKED = 0.6  # for a question of fact
SURE = 0.8
A_SUBJECT = 0.4
A_CLEAR_SUBJECT = 0.55
A_NEEDED_SUBJECT = 0.03
A_NEEDED_STAND = 0.4
A_SURE_STAND = 0.15  # on whom, where it is sure that there is one
A_CHARGE_IN_SMALL_TALK = 0.8
A_FAINT_CALL = 0.2
IDLE_BESIDE_A_QUESTION = 0.4  # a factor, since to pass over a question is the worse mistake
OF_KIN = 0.5  # the share of its kin's chances that counts for a topic

WORDS_IN_A_BARE_ARGUMENT = 8
WORDS_IN_A_GRUNT = 6
WORDS_IN_A_FOLLOW_UP = 3  # such as "why not?"
WORDS_IN_AN_ECHO = 12  # such as "and you, Bo?"

# One answer will often do for any of a family.
_FAMILIES = [
    set(names.split())
    for names in (
        "AGAINST VOTE_FOR PAIR DEDUCE CAUGHT",
        "FOR SPARE",
        "WHY WEAK FOLLOWING GRUDGE WHY_NOT WHY_VOTED WHY_SWITCHED",
        "SUSPECT VOTE SPEAK_UP",
        "OPINION WHO_IS_REAL",
        "PLEA OWN_RECORD FRAMED",
        "TEASE LAUGH CONFESS",
    )
]
_TAKE_A_STAND = _FAMILIES[0] | _FAMILIES[1] | {CLAIM}
COURTESIES = {"HELLO", "THANKS", "SORRY", "LAUGH", "SIGH", "PRAISE", "LUCK", "MOURN"}
_IDLE = COURTESIES | {"TEASE", "GLOAT", "MUSING", "OF_ONESELF", "MENTION", "OKAY"}
# The answers to these are absurd if they were not meant.
_PRESUMING = {"VOTE_FOR", "SPARE", "GUARD", "CHECK", "PROPOSAL", "FRAMED", "WHY_SWITCHED", "CARD"}
_PRESUMING |= {"SURVIVED", "KILLED", "HOW_TO_VOTE", "CONFESS", "INSULT", "WHO_IS_REAL", "GRUDGE"}
_PRESUMING |= {"FOR_LATER", "WAS", "PRAISE", "TOO_FAST", "PAIR", "EXPERIENCE", "UNITE"}
_NEED_NO_SENSE = {topic.name for topic in ASIDES}
_NEEDS_A_ROLE = {Topic.POSE, Topic.WILL_POSE, Topic.CARD}
# With nobody called, these are put to whoever the line names.
_PERSONAL = {Topic.SPEAK_UP, Topic.VOTE, Topic.ROLE, Topic.NIGHT, Topic.FOLLOWING, Topic.PROVE}
_PERSONAL |= {Topic.WHY_HID, Topic.SURVIVED, Topic.SUSPECT, Topic.CAUGHT, Topic.TRUSTED}
_OF_A_VOTE = {Topic.VOTE_OF, Topic.VOTERS}
_OF_THE_RECORD = {*_OF_A_VOTE, Topic.BACKERS, Topic.CLAIMS, Topic.WHY_VOTED}
_WAYS: dict[Topic | None, str] = {Topic.VOTE_FOR: AGAINST, Topic.SPARE: FOR}
_ALSO_TOLD = {Topic.STAKES, Topic.CLAIMS, Topic.NO_KILL, Topic.WHY_KILLED, Topic.WAS}
_OF_TWO = (Topic.OPINION, Topic.WHO_IS_REAL)
_NAMES_ITS_SUBJECT = (Topic.VOTE_OF, Topic.WAS, Topic.WHY_NOT)
_EITHER = any_of(r"\b(?:or|which|between)\b", "중|아니면|야.*야")
_GIVE_WAY = {None, Topic.MENTION, Topic.MUSING, Topic.REASON, Topic.OF_ONESELF}  # to an argument
_DAMAGING = {Deed.VOTED_FIRST, Deed.ABSTAINED, Deed.CHANGED_STORY}


def meaning(reading: Reading, context: Context) -> Heard:
    people = People(reading, context)
    accused, trusted = people.stands(AGAINST), people.stands(FOR)
    heard = Heard(tuple(accused), tuple(trusted), tuple(people.called))
    least = ENOUGH_BESIDE_A_NAME if people.living_others else ENOUGH
    kinds = (kind for kind in _kinds(reading, least) if not _is_a_guess(kind, reading))
    each = (_as(kind, heard, reading, people, context) for kind in kinds)
    heard = next(filter(None, each), None) or _by_shape(heard, reading, people)
    heard = _with_its_argument(heard, reading, people, context)
    stated = {*heard.accused, *heard.trusted} & {*people.stated(), *heard.stated}
    checked_first = sorted(stated, key=lambda seat: (seat not in people.findings, seat))
    return replace(heard, stated=tuple(checked_first))


def _is_a_guess(kind: str, reading: Reading) -> bool:
    """A long statement is seldom small talk or a question of fact, whatever words it holds."""
    words = [word for clause in reading.line.clauses for word in clause.words]
    if kind == Topic.OKAY.name:
        return len(words) > WORDS_IN_A_GRUNT
    if "?" in words or len(words) <= WORDS_IN_A_BARE_ARGUMENT or kind not in Topic.__members__:
        return False
    topic, chance = Topic[kind], reading.topics.get(kind, 1)
    if topic in FACTS:
        return chance < (ENOUGH_FOR_A_STATEMENT if topic in _ALSO_TOLD else ENOUGH_IF_UNASKED)
    return chance < ENOUGH_FOR_A_STATEMENT and topic in SMALL_TALK - {Topic.TEASE}


def _kinds(reading: Reading, enough: float) -> Iterator[str]:
    """Those that are likely enough, the safest first."""
    chances, (*rest, last) = reading.topics, reading.line.clauses
    is_plain = last.topic is not None and last.topic.share > NEARLY_ALL
    if last.topic and is_plain and (not rest or last.topic.kind is Topic.VOTE_FOR):
        yield last.topic.kind.name
    asks = "?" in reading.main.words or "?" in last.words

    def safety(kind: str) -> float:
        kin = next((family - {kind} for family in _FAMILIES if kind in family), ())
        chance = chances[kind] + OF_KIN * sum(chances.get(other, 0) for other in kin)
        return chance * (IDLE_BESIDE_A_QUESTION if asks and kind in _IDLE else 1)

    for kind in sorted(chances, key=safety, reverse=True):
        least = ENOUGH_TO_OVERRULE if kind == Topic.RETRACT.name else enough
        if not reading.line.senses and kind not in _NEED_NO_SENSE:  # it may be gibberish
            continue
        if not reading.line.is_about_the_game:  # small talk must not get a suspect's name
            is_small = kind in Topic.__members__ and Topic[kind] in SMALL_TALK
            if not is_small and (rest or len(last.words) > WORDS_IN_A_FOLLOW_UP):
                least = ENOUGH_IF_FOREIGN
        if safety(kind) >= least and not (kind in _PRESUMING and chances[kind] < ENOUGH_TO_PRESUME):
            yield kind


def _as(
    kind: str, heard: Heard, reading: Reading, people: People, context: Context
) -> Heard | None:
    """None if the line lacks what that kind needs."""
    role = named_role(reading.main.text) or named_role(reading.line.text)
    if kind == CLAIM:
        cited = people.argument()
        is_anothers = cited is not None and cited.deed is Deed.CLEARED and cited.who != context.me
        return None if is_anothers else _as_a_claim(heard, reading)
    if kind in (AGAINST, FOR):
        return _as_a_stand(kind, heard, reading, people)
    topic = Topic[kind]
    if topic in (FOR_THE_ROOM if context.in_a_team else FOR_A_TEAM):
        return None
    if topic in _NEEDS_A_ROLE and role is None:
        return None
    if topic in SMALL_TALK | FACTS:
        sure = people.stands(AGAINST, A_CHARGE_IN_SMALL_TALK)
        others = [one.text for one in reading.line.clauses if not COURTESIES & {*one.senses}]
        apart = seats_in("".join(others)) if kind in COURTESIES else []
        heard = replace(heard, accused=tuple(s for s in heard.accused if s in (*sure, *apart)))
    if topic is Topic.REASON and not people.others:  # its suspect goes without saying
        return Heard(topic=topic, addressed=heard.addressed)
    if topic is Topic.FOR_LATER and reading.main.supposes:  # it says nothing of today
        return Heard(topic=topic, addressed=heard.addressed)
    if topic is Topic.AGREE and not (heard.accused or heard.trusted):
        whose = next(iter((*people.others, *people.called)), context.you)
        return Heard(tuple(on for by, on in context.suspects.items() if by == whose), topic=topic)
    if (
        topic is Topic.SAME
        and sum(len(one.words) for one in reading.line.clauses) > WORDS_IN_AN_ECHO
    ):
        return None
    if topic is Topic.SAME:
        if YOU in reading.main.words:  # "and you, Bo?"
            return Heard(topic=topic, addressed=tuple(people.likeliest_called()))
        named = seats_in(reading.main.text + reading.line.text)
        return Heard(topic=topic, subject=next(iter(named), None))
    if topic is Topic.PAIR and not _names_a_pair(reading, people):
        return None
    heard = replace(heard, topic=topic)
    whole = _with_its_subject(heard, reading, people, context) if topic in OF_SOMEONE else heard
    return whole and _with_its_listener(whole, reading, people)


def _as_a_stand(way: str, heard: Heard, reading: Reading, people: People) -> Heard | None:
    is_sure = reading.topics[way] > SURE
    seats = people.stands(way)
    if not seats and (is_sure or way == AGAINST):  # a faint defense is seldom one
        seats = people.stands(way, A_SURE_STAND if is_sure and way == AGAINST else A_NEEDED_STAND)
        seats = seats[:1]
    words = {word for clause in reading.line.clauses for word in clause.words}
    is_of_one = len(reading.line.names) == 1 and not words & {YOU, THEM}
    if not seats and is_sure and is_of_one and way == AGAINST:
        seats = [seat for seat in people.living_others if seat not in people.stated()]
    if not seats:
        return None
    rest = (
        seat for seat in (heard.trusted if way == AGAINST else heard.accused) if seat not in seats
    )
    accused, trusted = (seats, rest) if way == AGAINST else (rest, seats)
    return replace(heard, accused=tuple(accused), trusted=tuple(trusted))


def _as_a_claim(heard: Heard, reading: Reading) -> Heard | None:
    role, found = claimed_role(reading.line.text), (*heard.accused, *heard.trusted)
    is_of_me = any(clause.speaks_of_me for clause in reading.line.clauses)
    least = ENOUGH_FOR_A_CLAIM if is_of_me else ENOUGH_FOR_A_BARE_CLAIM
    if reading.topics[CLAIM] > least and "?" not in reading.main.words:
        role = role or role_meant(reading)
        is_a_finding = len(found) == 1 and reading.line.senses & {"check", "result"}
        heard = replace(heard, stated=found if is_a_finding else ())
    is_enough = role or (found and reading.topics[CLAIM] > ENOUGH_FOR_A_CLAIM)
    return replace(heard, claims=role) if is_enough else None


def _names_a_pair(reading: Reading, people: People) -> bool:
    is_sure = reading.topics.get(Topic.PAIR.name, 0) > SURE and len(people.others) > 1
    is_worded = not reading.line.senses.isdisjoint({"partner", "defend"})
    return is_sure or is_worded or len(people.stands(AGAINST)) > 1


def _with_its_listener(heard: Heard, reading: Reading, people: People) -> Heard:
    """A question that names someone is seldom put to nobody."""
    if people.called or heard.topic not in QUESTIONS or is_to_all(reading.main.text):
        return heard
    is_personal = heard.topic in _PERSONAL and not people.subjects(A_CLEAR_SUBJECT)
    is_personal &= heard.topic is not Topic.SUSPECT or not heard.accused
    called = people.likeliest_called(0 if is_personal else A_FAINT_CALL)
    if not called or called[0] in (*heard.trusted, heard.second):
        return heard
    if called[0] != heard.subject:
        return replace(heard, addressed=(called[0],))
    return replace(heard, addressed=(called[0],), subject=None) if is_personal else heard


def _with_its_subject(
    heard: Heard, reading: Reading, people: People, context: Context
) -> Heard | None:
    topic, way = heard.topic, _WAYS.get(heard.topic)
    subjects = people.subjects(A_SUBJECT, way)
    if topic in _OF_TWO and len(people.living_others) == 2 and _EITHER.search(reading.main.text):
        subjects = people.living_others
    elif topic in _OF_TWO:
        subjects = people.subjects(A_CLEAR_SUBJECT) or subjects[:1]
    if not subjects and topic in _NAMES_ITS_SUBJECT:
        subjects = [seat for seat in people.others if seat in seats_in(reading.main.text)]
    if not subjects and topic in NEEDS_SOMEONE:
        subjects = people.subjects(A_NEEDED_SUBJECT, way) or [*heard.accused] * (way == AGAINST)
        if topic is Topic.MENTION:
            subjects = [s for s in people.others if s in seats_in(reading.main.text)]
            subjects = subjects or people.others or people.called
        if not subjects and topic is Topic.OPINION and people.called:
            if reading.subjects[mark_of(people.called[0])] > A_SUBJECT:  # so it was no call
                return replace(heard, subject=people.called[0], addressed=())
            is_likely = reading.topics.get(Topic.OPINION.name, 1) > ENOUGH_TO_OVERRULE
            return replace(heard, topic=Topic.SUSPECT) if is_likely else None
        if not subjects and topic is Topic.GUARD and context.me is not None:
            is_sure = reading.topics.get(topic.name, 1) > SURE
            return replace(heard, subject=context.me) if is_sure else None
        if not subjects:
            return heard if topic is Topic.SPARE else None  # the game so far says who is at risk
    subject = next(iter(subjects), None)
    if topic is Topic.WHY_KILLED and subject is not None and subject not in context.dead:
        return None if reading.line.clauses[1:] else replace(heard, topic=Topic.ALIVE)
    heard = replace(heard, subject=subject)
    if topic in _OF_TWO and subjects[1:]:
        pair = sorted(subjects[:2], key=[*people.others, *subjects].index)
        return replace(heard, subject=pair[0], second=pair[1])
    if subject is None or way is None:
        return heard
    # A request settles the stand on its subject.
    accused, trusted = ([s for s in way if s != subject] for way in (heard.accused, heard.trusted))
    (accused if topic is Topic.VOTE_FOR else trusted).insert(0, subject)
    addressed = tuple(seat for seat in heard.addressed if seat != subject)
    return replace(heard, accused=tuple(accused), trusted=tuple(trusted), addressed=addressed)


def _by_shape(heard: Heard, reading: Reading, people: People) -> Heard:
    """Whatever it says, it may be clear whom it is about."""
    line, words = reading.line, reading.main.words
    if sum(reading.topics.get(kind, 0) for kind in _TAKE_A_STAND) < ENOUGH:
        heard = replace(heard, accused=(), trusted=())
    if heard.accused or heard.trusted or not line.is_about_the_game:
        return heard
    is_hostile = reading.topics.get(AGAINST, 0) > ENOUGH_TO_OVERRULE
    if is_hostile and {"wagon", "copy"} & {*reading.main.senses} and not reading.main.names:
        return replace(heard, topic=Topic.FOLLOWING)
    if is_hostile and not line.names and named_role(line.text) not in (None, Role.MAFIA):
        return replace(heard, topic=Topic.PROVE)  # it doubts whoever has claimed that
    if people.others:
        return replace(heard, topic=Topic.MENTION, subject=people.others[0])
    if people.called and YOU in words and "?" not in words:
        return replace(heard, topic=Topic.MENTION, subject=people.called[0])
    is_of_me = reading.main.speaks_of_me and "?" not in words
    return replace(heard, topic=Topic.OF_ONESELF if is_of_me else Topic.MUSING)


def _with_its_argument(heard: Heard, reading: Reading, people: People, context: Context) -> Heard:
    if (argument := people.argument()) is None:
        return heard
    topic, asks = heard.topic, any("?" in clause.words for clause in reading.line.clauses)
    first, *rest = reading.line.clauses
    if topic is Topic.WEAK and argument.deed is Deed.KEPT_QUIET:  # "she has not even spoken"
        return heard
    if argument.deed is Deed.CLAIMED and topic in (Topic.NIGHT, Topic.PROVE):
        return heard  # "you say that you are the police, so..."
    if rest and "?" not in first.words and first.argument and topic in _OF_A_VOTE:
        asks = False  # "Ada voted for you. Remember?"
    if not (rest or asks) and len(first.words) <= WORDS_IN_A_BARE_ARGUMENT and not first.stands:
        heard = Heard(addressed=heard.addressed)
    elif topic in _GIVE_WAY or (topic in _OF_THE_RECORD and not asks):
        heard = replace(heard, topic=None, subject=None, second=None)
    elif topic not in QUESTIONS | THEORIES:
        return heard
    is_a_charge = argument.deed in _DAMAGING and argument.who != context.me and not heard.topic
    if is_a_charge and not (heard.accused or heard.trusted):
        heard = replace(heard, accused=(argument.who,))
    return replace(heard, argument=argument)
