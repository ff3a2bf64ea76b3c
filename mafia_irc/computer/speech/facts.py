"""The facts of a game, as any seat would tell them, and whether an argument fits them."""

from collections import Counter
from collections.abc import Mapping

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.themes import Theme
from mafia_irc.computer.hearing.topics import Argument, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.phrasebook import familiar_names
from mafia_irc.computer.speech.reasons import is_a_witness, report
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import KEYS
from mafia_irc.game.terms import Cause, Role, Side
from mafia_irc.translatable import N_
from mafia_irc.words.cards import SIDE, deck_list
from mafia_irc.words.catalogue import _, listing
from mafia_irc.words.vocabulary import duration

CLAIMS_LISTED = 4
TOLD_IN_FULL = 2

FIXED_RULES = {
    "the dead": N_("The dead can watch and talk among themselves, but they have no say here."),
    "partners": N_("The mafia know each other from the start."),
}

ALWAYS_THE_SAME = {
    Topic.HOW_ARE_YOU: Point.FINE,
    Topic.THANKS: Point.WELCOME,
    Topic.SORRY: Point.NO_HARM,
    Topic.LAUGH: Point.LAUGH,
    Topic.TEASE: Point.BANTER,
    Topic.NEWCOMER: Point.WELCOME_NEW,
    Topic.EXPERIENCE: Point.PLAYED_BEFORE,
    Topic.LUCK: Point.LUCK,
    Topic.BOT: Point.BOT,
    Topic.PRAISE: Point.FLATTERED,
    Topic.GLOAT: Point.GRUDGING,
    Topic.INSULT: Point.STUNG,
    Topic.AWAY: Point.WAIT,
    Topic.SIGH: Point.SYMPATHY,
    Topic.OWN_ROLE: Point.OWN_ROLE,
    Topic.HOW_TO_VOTE: Point.HOW_TO_VOTE,
    Topic.HOW_TO_PLAY: Point.HOW_TO_PLAY,
    Topic.RULE: Point.SEE_RULES,
    Topic.OFF_TOPIC: Point.NOT_NOW,
    Topic.MISHEARD: Point.MY_MISTAKE,
    Topic.MUSING: Point.WE_SHALL_SEE,
}


def fact(record: PublicRecord, seat: int, heard: Heard, seconds_left: float) -> Speech:
    """The answer, if it is one that takes no opinion and no secret."""
    state, subject = record.state, heard.subject
    match heard.topic:
        case Topic.ENEMIES:
            return (_enemies(record),)
        case Topic.STAKES:
            return (Remark(Point.IT_IS_ON_TODAY if record.is_last_chance else Point.TIME_TO_SPARE),)
        case Topic.ALIVE:
            return (Remark(Point.ALIVE, seats=state.alive, count=len(state.alive)),)
        case Topic.KILLED | Topic.EXECUTED | Topic.DEAD:
            return (_deaths(record, heard.topic),)
        case Topic.WHY_KILLED | Topic.NO_KILL:
            return _last_night(record, seat, subject)
        case Topic.VOTE_OF | Topic.VOTERS | Topic.TALLY:
            return (_ballots(record, seat, heard.topic, subject),)
        case Topic.BACKERS | Topic.LEADING:
            return backers(record, seat, subject)
        case Topic.CLAIMS if subject is not None:
            return _told(record, seat, subject)
        case Topic.CLAIMS:
            role = None if heard.role == Role.CITIZEN else heard.role  # which is said in passing
            return (*claims(record, seat, role), *_on_the_claims(record, role))
        case Topic.UNDECIDED:
            silent = tuple(s for s in state.alive if s not in record.chatter.suspects)
            return (Remark(Point.UNDECIDED if silent else Point.ALL_DECIDED, seats=silent),)
        case Topic.WAS:
            return (what_they_were(record, seat, subject),)
        case Topic.RECAP:
            return _recap(record, seat)
        case Topic.DAY:
            return (Remark(Point.DAY, count=state.day),)
        case Topic.TIME:
            return (Remark(Point.TIME, detail=duration(max(5, seconds_left // 5 * 5))),)
    return _of_the_rules(record, heard) or _chat(record, seat, heard)


def _of_the_rules(record: PublicRecord, heard: Heard) -> Speech:
    if heard.topic is Topic.DECK:
        return (_deck(record, heard.role),)
    if heard.topic is Topic.CARD and heard.role:
        spec = ROLES[heard.role]
        card = Remark(Point.CARD, role=spec.id, detail=_(spec.card))
        return (card, Remark(Point.ROLE_SIDE, role=spec.id, detail=SIDE[spec.side]))
    is_of_the_vote = heard.topic is Topic.HOW_TO_PLAY and heard.rule == "decision"
    if heard.rule and (heard.topic is Topic.RULE or is_of_the_vote):
        return (Remark(Point.THE_RULE, detail=_(_rule(record, heard.rule))),)
    return ()


def _rule(record: PublicRecord, name: str) -> str:
    if name in FIXED_RULES:
        return FIXED_RULES[name]
    key = KEYS[name]
    return next(one.says for one in key.choices if one.value == key.of(record.state.rules))


def _chat(record: PublicRecord, seat: int, heard: Heard) -> Speech:
    if heard.topic is Topic.BACK:
        return (Remark(Point.WELCOME_BACK), *backers(record, seat, None)[: bool(_stands(record))])
    if heard.topic is Topic.MOURN:
        return (_mourning(record, seat, heard.subject),)
    if heard.topic is Topic.PRAISE and not (heard.addressed or heard.says_you):
        return (Remark(Point.PLEASED),)
    if heard.topic is Topic.MUSING and heard.asks:
        return (Remark(Point.NO_IDEA),)
    return (Remark(ALWAYS_THE_SAME[heard.topic]),) if heard.topic in ALWAYS_THE_SAME else ()


def check(record: PublicRecord, seat: int, argument: Argument) -> tuple[bool | None, Speech]:
    """Is it true, if that can be known? And if it is not, what is."""
    deed, who, other, role = argument
    history, suspect = record.histories.get(who), record.chatter.suspects.get(who)
    stand = (Remark(Point.NAMED_SUSPECT, who, suspect),)
    its_stand = stand if suspect is not None and seat not in (who, suspect) else ()
    unsaid = Remark(Point.I_NEVER_SAID) if who == seat else Remark(Point.NEVER_SAID, who)
    ballots = _votes_cast(record)
    match deed:
        case Deed.CLAIMED:
            return record.apparent_role(who) == role, (claim_of(record, seat, who),)
        case Deed.CHANGED_STORY:
            return bool(history and history.changed), (claim_of(record, seat, who),)
        case Deed.CLEARED:
            return bool(history and other in history.cleared), (unsaid,)
        case Deed.KEPT_QUIET:
            is_true = suspect is None and who not in record.chatter.speakers
            return is_true, its_stand or (Remark(Point.HAS_SPOKEN, who),)
        case Deed.ACCUSED:
            return (who, other) in record.accusations, (unsaid, *its_stand)
        case Deed.DEFENDED:
            spoke = (who, other) in record.defenses or bool(history and other in history.cleared)
            spared = any(
                ballot.verdicts.get(who) is False or ballot.votes.get(who, other) != other
                for ballot in record.ballots
                if other in ballot.accused
            )
            vote = vote_of(record, seat, who)
            return spoke or spared, (unsaid, *[vote] * (vote.other is not None))
        case _ if record.state.rules.ballots == "secret":
            return None, (Remark(Point.VOTES_SECRET),)
        case Deed.VOTED:
            is_true = any(votes.get(who) == other for votes in ballots)
        case Deed.VOTED_FIRST:
            is_true = any(next(iter(votes)) == who for votes in ballots)
        case Deed.ABSTAINED:
            is_true = any(ballot.choice(who) == (None, None) for ballot in record.ballots)
    return is_true, (vote_of(record, seat, who),)


def claim_of(record: PublicRecord, seat: int, who: int) -> Remark:
    role = record.apparent_role(who)
    if who == seat:
        return Remark(Point.I_AM, role=role) if role else Remark(Point.I_NEVER_CLAIMED)
    if role is None:
        return Remark(Point.NOT_CLAIMED, who)
    return Remark(Point.SHOWN if who in record.state.roles else Point.CLAIMED, who, role=role)


def vote_of(record: PublicRecord, seat: int, who: int) -> Remark:
    return _ballots(record, seat, Topic.VOTE_OF, who)


def claims(record: PublicRecord, seat: int, role: str | None) -> Speech:
    if role and not record.places(role):
        return (Remark(Point.NOT_IN_THE_DECK, role=role),)
    tellers = record.claimants(role) if role else [*record.histories]
    tellers.sort(key=lambda teller: record.apparent_role(teller) == Role.CITIZEN)
    none = Remark(Point.ROLE_UNCLAIMED, role=role) if role else Remark(Point.NO_CLAIMS)
    if len(tellers) > TOLD_IN_FULL:
        return tuple(claim_of(record, seat, teller) for teller in tellers[:CLAIMS_LISTED])
    return sum((_told(record, seat, teller) for teller in tellers), ()) or (none,)


def _told(record: PublicRecord, seat: int, teller: int) -> Speech:
    """Their claim, and their last finding."""
    claim, history = claim_of(record, seat, teller), record.histories.get(teller)
    if not history or not history.reports or is_a_witness(record, teller):
        return (claim,)
    who, found = history.reports[-1]
    if teller == seat:
        return claim, report(record, seat, who, found)
    return (claim, *[Remark(Point.FOUND, who, teller, found)] * (who != seat))


def _on_the_claims(record: PublicRecord, role: str | None) -> Speech:
    if not (record.histories or record.nights):
        return (Remark(Point.REBUT, theme=Theme.COME_OUT),)  # they may be asking for some
    roles = {told.role for told in record.histories.values() if role in (None, told.role)}
    roles.discard(Role.CITIZEN)
    return (Remark(Point.NO_COUNTERS),) * (bool(roles) and not any(map(record.is_contested, roles)))


def _recap(record: PublicRecord, seat: int) -> Speech:
    has_claims = any(told.role != Role.CITIZEN for told in record.histories.values())
    story = claims(record, seat, None) if has_claims else ()
    finders = [teller for teller, told in record.histories.items() if told.reports]
    if finders and len(record.histories) > TOLD_IN_FULL:  # findings matter more than a full list
        story = sum((_told(record, seat, teller) for teller in finders[:TOLD_IN_FULL]), ())
    deaths = (_deaths(record, Topic.DEAD),) if record.state.deaths and not story[2:] else ()
    return (*deaths, *story, *backers(record, seat, None)[:1])


def _mourning(record: PublicRecord, seat: int, who: int | None) -> Remark:
    """By default, for the last to die."""
    dead = [death.seat for death in record.state.deaths]
    if not dead:
        return Remark(Point.SYMPATHY)
    who = who if who is not None and who in dead else dead[-1]
    is_missed = record.odds.suspicion()[who] < 0.5
    return Remark(Point.MOURN, who) if is_missed else what_they_were(record, seat, who)


def what_they_were(record: PublicRecord, seat: int, who: int | None) -> Remark:
    """By default, the last to be executed."""
    state = record.state
    hanged = [death.seat for death in state.deaths if death.cause is Cause.EXECUTED]
    if (who := next(reversed(hanged), None) if who is None else who) is None:
        return Remark(Point.NONE_EXECUTED)
    if who in state.alive or who in state.roles:
        return claim_of(record, seat, who)
    chance = record.odds.suspicion()[who]
    known = {0.0: Point.WAS_NO_ENEMY, 1.0: Point.WAS_AN_ENEMY}
    return Remark(known.get(chance, Point.WAS_UNKNOWN), who)


def _enemies(record: PublicRecord) -> Remark:
    state = record.state
    if not state.deck:
        return Remark(Point.DECK_HIDDEN)
    dealt = sum(count for role, count in state.deck.items() if ROLES[role].side is Side.MAFIA)
    sides = {death.seat: state.side_of(death.seat) or death.side for death in state.deaths}
    most = dealt - list(sides.values()).count(Side.MAFIA)
    expected = sum(record.odds.suspicion()[seat] for seat, side in sides.items() if side is None)
    return Remark(Point.ENEMIES_AT_MOST if expected > 0 else Point.ENEMIES_LEFT, count=most)


def _deaths(record: PublicRecord, topic: Topic) -> Remark:
    state = record.state
    if topic is Topic.KILLED and record.nights:
        victims = tuple(record.victims.get(state.day - 1, ()))
        return Remark(Point.KILLED if victims else Point.NONE_KILLED, seats=victims)
    if topic is Topic.EXECUTED:
        hanged = tuple(death.seat for death in state.deaths if death.cause is Cause.EXECUTED)
        return Remark(Point.EXECUTED if hanged else Point.NONE_EXECUTED, seats=hanged)
    dead = tuple(death.seat for death in state.deaths)
    return Remark(Point.DEAD if dead else Point.NONE_DEAD, seats=dead)


def _last_night(record: PublicRecord, seat: int, victim: int | None) -> Speech:
    """What to make of it. A victim's last vote is the one public clue to a motive."""
    if not record.nights:
        return (Remark(Point.NO_NIGHT_YET),)
    if not any(victim in victims for victims in record.victims.values()):
        victim = next(iter(record.victims.get(record.state.day - 1, ())), None)
    if victim is None:
        return (Remark(Point.PERHAPS_SAVED),)
    vote = vote_of(record, seat, victim)
    return (Remark(Point.MOTIVE_UNKNOWN, victim), *[vote] * (vote.other is not None))


def _votes_cast(record: PublicRecord) -> list[Mapping[int, int | None]]:
    """The open ballot comes last."""
    return [*filter(None, (*(ballot.votes for ballot in record.ballots), record.state.votes))]


def _ballots(record: PublicRecord, seat: int, topic: Topic, who: int | None) -> Remark:
    if record.state.rules.ballots == "secret":
        return Remark(Point.VOTES_SECRET)
    if not (ballots := _votes_cast(record)):
        return Remark(Point.NO_VOTES_YET)
    if topic is Topic.VOTE_OF:
        who = seat if who is None else who
        target = next((votes[who] for votes in reversed(ballots) if who in votes), None)
        if who == seat:
            return Remark(Point.I_DID_NOT_VOTE if target is None else Point.I_VOTED, other=target)
        point = {None: Point.DID_NOT_VOTE, seat: Point.VOTED_FOR_ME}.get(target, Point.VOTED_FOR)
        return Remark(point, who, target)
    if topic is Topic.VOTERS and who is not None:
        each = (tuple(s for s in votes if votes[s] == who) for votes in reversed(ballots))
        voters = next(filter(None, each), ())
        return Remark(Point.VOTERS if voters else Point.NO_VOTERS, who, seats=voters)
    names = familiar_names(record.state.names)
    rows = (
        _("{count} for {choice}", count=count, choice=_("no one") if on is None else names[on])
        for on, count in Counter(ballots[-1].values()).most_common()
    )
    return Remark(Point.TALLY, detail=listing(rows))


def _stands(record: PublicRecord) -> dict[int, int]:
    """Whom each of the living is against today, by word or vote."""
    alive, stands = record.state.alive, {**record.chatter.suspects, **record.state.votes}
    return {seat: on for seat in alive if (on := stands.get(seat)) is not None and on in alive}


def most_suspected(record: PublicRecord) -> int | None:
    ranked = (on for on, _count in Counter(_stands(record).values()).most_common())
    return next(iter(record.state.accused), next(ranked, None))


def backers(record: PublicRecord, speaker: int, who: int | None) -> Speech:
    """By their words or votes today. With nobody named, of the two who have most."""
    stands = _stands(record)
    tally = Counter(stands.values())
    if who is None and len(tally) > 2 and max(tally.values()) == 1:
        return (Remark(Point.ALL_SPLIT),)
    remarks = []
    for one in [on for on, _count in tally.most_common(2)] if who is None else [who]:
        against = tuple(seat for seat in stands if stands[seat] == one)
        point = Point.ONTO_ME if one == speaker else Point.BACKERS
        none = Point.NOT_ONTO_ME if one == speaker else Point.NO_BACKERS
        remarks.append(Remark(point if against else none, one, seats=against))
    return tuple(remarks) or (Remark(Point.NO_VOTES_YET),)


def _deck(record: PublicRecord, role: str | None) -> Remark:
    deck = record.state.deck
    if role and not record.places(role):
        return Remark(Point.NOT_IN_THE_DECK, role=role)
    if not deck:
        return Remark(Point.DECK_HIDDEN)
    if role:
        return Remark(Point.IN_THE_DECK, role=role, count=record.places(role))
    return Remark(Point.DECK, detail=deck_list(deck))
