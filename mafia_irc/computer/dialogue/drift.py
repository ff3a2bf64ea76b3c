"""What a person's words leave open, the game so far may settle."""

from dataclasses import replace

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import FACTS, THEORIES, Argument, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import check, most_suspected
from mafia_irc.game.terms import Role

_BALLOTS = (Deed.VOTED, Deed.VOTED_FIRST, Deed.ABSTAINED)
_ME = {"I", "ME"}
_OF_A_CLAIM = (Topic.WHY_HID, Topic.WHY_CHOSE, Topic.PROVE, Topic.SURVIVED)
_OF_A_PLAYER = (Topic.SPARE, Topic.WHY_VOTED, Topic.OPINION)
_ON_RECORD = (Deed.VOTED, Deed.CLAIMED)


def as_meant(record: PublicRecord, person: int, heard: Heard) -> Heard:
    heard = _of_its_argument(record, person, _by_role(record, person, heard))
    heard = _of_its_listener(record, person, _of_anothers_claim(record, heard))
    heard = _of_its_votes(record, person, heard)
    return _as_a_plea(record, person, heard) or _of_its_topic(record, person, heard)


def _by_role(record: PublicRecord, person: int, heard: Heard) -> Heard:
    """ "The doctor" is whoever alone has claimed to be."""
    if heard.role in (None, Role.CITIZEN, Role.MAFIA):
        return heard
    if heard.topic is Topic.CLAIMS and heard.subject not in record.state.alive:
        return replace(heard, subject=None)
    claimants = [seat for seat in record.claimants(str(heard.role)) if seat != person]
    is_unnamed = heard.subject is None and not {*heard.named} - {*heard.addressed}
    if heard.topic not in _OF_A_PLAYER or not is_unnamed or len(claimants) != 1:
        return heard
    is_its_own = claimants[0] in heard.addressed and heard.topic is not Topic.SPARE
    return heard if is_its_own else replace(heard, subject=claimants[0])


def _of_its_argument(record: PublicRecord, person: int, heard: Heard) -> Heard:
    if (argument := heard.argument) is None:
        return heard
    if argument[:2] in ((Deed.ABSTAINED, person), (Deed.KEPT_QUIET, person)):  # an excuse
        return replace(heard, topic=heard.topic or Topic.PLEA, argument=None)
    if argument.who == person and argument.deed in (Deed.DEFENDED, Deed.ACCUSED):
        # They know what they said better than it does.
        return replace(heard, topic=heard.topic or Topic.OWN_RECORD, argument=None)
    argument = _as_it_is_true(record, person, heard, argument)
    heard = replace(heard, argument=argument)
    is_tangled = heard.is_long and (heard.says_you or len(heard.named) > 2)
    is_tangled |= argument.deed is Deed.KEPT_QUIET and argument.who in heard.trusted
    is_loose = argument.deed not in _ON_RECORD or len(heard.named) > 2
    if is_tangled and is_loose and check(record, person, argument)[0] is False:
        return replace(heard, argument=None)  # it has more likely misheard than they misremembered
    rests_on_it = heard.topic in THEORIES | {Topic.ROLE} and argument.deed in _ON_RECORD
    rests_on_it &= not (heard.topic is Topic.ROLE and heard.asks and not heard.accused)
    is_a_charge = heard.topic is Topic.ROLE and heard.accused
    if rests_on_it and (is_a_charge or check(record, person, argument)[0] is False):
        return replace(heard, topic=None)  # so that it is weighed
    is_of_its_vote = argument.deed in _BALLOTS and argument.who in heard.addressed
    if heard.topic is Topic.WHY and is_of_its_vote and record.ballots:  # "you voted for Ada. Why?"
        return replace(heard, topic=Topic.WHY_VOTED, subject=argument.other)
    return heard


def _as_it_is_true(record: PublicRecord, person: int, heard: Heard, said: Argument) -> Argument:
    """Where its words can be taken in more than one way."""
    readings = [said]
    is_loose = said[1:3] in record.accusations and (heard.is_long or not record.ballots)
    if said.deed is Deed.VOTED and is_loose:  # 찍다 is to name, too
        readings.append(said._replace(deed=Deed.ACCUSED))
    if said.other not in (None, person, *heard.named):  # a guess at a "him"
        readings += (said._replace(other=seat) for seat in heard.named)
    if said.who not in (person, *heard.named) and not heard.says_you:  # or at a "he"
        readings += (said._replace(who=seat) for seat in record.state.alive)
    if said.who in heard.addressed and not heard.says_you:  # a call, taken for the subject
        readings += (said._replace(who=seat) for seat in heard.named)
    return next((one for one in readings if check(record, person, one)[0]), said)


def _of_anothers_claim(record: PublicRecord, heard: Heard) -> Heard:
    """Put to one who has claimed nothing, a question about a claim asks what it makes of it."""
    listeners = [seat for seat in heard.addressed if seat in record.state.alive]
    has_claimed = any(record.apparent_role(seat) not in (None, Role.CITIZEN) for seat in listeners)
    if heard.topic not in _OF_A_CLAIM or not listeners or has_claimed:
        return heard
    claimants = [s for s in heard.named if record.apparent_role(s) not in (None, Role.CITIZEN)]
    if heard.role not in (None, Role.CITIZEN) and not heard.says_you:
        claimants += record.claimants(str(heard.role))
    if not claimants:
        return heard
    is_contested = record.is_contested(str(record.apparent_role(claimants[0])))
    topic = Topic.WHO_IS_REAL if is_contested else Topic.OPINION
    return replace(heard, topic=topic, subject=claimants[0])


def _of_its_listener(record: PublicRecord, person: int, heard: Heard) -> Heard:
    """Some questions cannot be meant for whoever seems to be asked."""
    if heard.topic in FACTS | THEORIES | {Topic.SUSPECT}:  # a word to the dead is only that
        alive = record.state.alive
        heard = replace(heard, addressed=tuple(seat for seat in heard.addressed if seat in alive))
    if len(heard.addressed) != 1:
        return heard
    (seat,), suspects = heard.addressed, record.chatter.suspects
    has_claimed = record.apparent_role(seat) not in (None, Role.CITIZEN)
    claimants = [other for other in heard.named if other != seat and other in record.histories]
    match heard.topic:
        case Topic.WHY | Topic.WEAK if seat not in suspects and seat in suspects.values():
            if heard.subject is None and not (heard.says_you or has_claimed):
                return replace(heard, addressed=(), subject=seat)
        case Topic.GLOAT if suspects.get(person) == seat:  # "I said that it was you"
            return replace(heard, topic=None, accused=(seat,))
        case Topic.VOTE if seat in heard.trusted and not heard.asks:  # "I won't vote for you"
            return replace(heard, topic=None)
        case Topic.FOLLOWING if _has_led(record, seat) and heard.named[1:]:
            return replace(heard, addressed=tuple(s for s in heard.named if s != seat)[:1])
        case Topic.SURVIVED if not record.nights:
            return replace(heard, topic=Topic.SPEAK_UP)
        case Topic.CONFESS if heard.asks and suspects.get(seat) == person:  # "so now I'm mafia?"
            return replace(heard, topic=Topic.WHY, subject=person)
        case Topic.TEASE if suspects.get(seat) == person and heard.senses & _ME and heard.is_long:
            return replace(heard, topic=Topic.WHY, subject=person)  # it is a protest
        case Topic.WHY | Topic.WEAK if heard.is_long and heard.subject is not None:
            is_concerned = (seat, heard.subject) in record.accusations | record.defenses
            is_of_me = suspects.get(seat) == person and heard.senses & _ME
            is_concerned |= heard.subject in record.histories and not is_of_me
            return heard if is_concerned or seat not in suspects else replace(heard, subject=None)
        case Topic.HOW_ARE_YOU if heard.is_reasoned and seat in suspects.values():
            return replace(heard, topic=Topic.SPEAK_UP)
        case Topic.CLAIMS if has_claimed and heard.role == record.apparent_role(seat):
            is_of_its_own = heard.is_long and heard.says_you and len(heard.named) == 1
            return replace(heard, topic=Topic.PROVE) if is_of_its_own else heard
        case Topic.PROVE if claimants and not heard.says_you:
            return replace(heard, topic=Topic.OPINION, subject=claimants[0])
        case Topic.NIGHT | Topic.ROLE if heard.is_long and heard.accused and not heard.asks:
            return replace(heard, topic=None) if seat not in heard.accused else heard
    return heard


def _of_its_votes(record: PublicRecord, person: int, heard: Heard) -> Heard:
    """Whom its one listener is said to have voted for, or to be in league with."""
    if len(heard.addressed) != 1:
        return heard
    (seat,) = heard.addressed
    others = [one for one in heard.named if one != seat]
    voted = [ballot.votes.get(seat) for ballot in record.ballots]
    is_paired = heard.topic is Topic.PAIR and len(heard.accused) < 2 and heard.named[:1] == (seat,)
    is_paired |= heard.topic in (None, Topic.OPINION) and heard.says_you and bool(heard.accused)
    if is_paired and others and "partner" in heard.senses and not heard.supposes:
        return replace(heard, topic=Topic.PAIR, subject=None, accused=(seat, others[0]))
    is_a_demand = heard.topic is Topic.SPEAK_UP and {"vote", "PAST"} <= heard.senses and voted
    if is_a_demand or (heard.topic is Topic.WHY_VOTED and heard.subject is None):
        meant = (one for one in (*others, *[person] * bool(heard.senses & _ME)) if one in voted)
        return replace(heard, topic=Topic.WHY_VOTED, subject=next(meant, None))
    return heard


def _has_led(record: PublicRecord, seat: int) -> bool:
    chatter = record.chatter
    return seat in chatter.suspects and chatter.led_by.get(chatter.suspects[seat]) == seat


def _as_a_plea(record: PublicRecord, person: int, heard: Heard) -> Heard | None:
    """For themselves, or for whoever is most at risk."""
    at_risk, is_suspected = most_suspected(record), _is_suspected(record, person)
    plea = replace(heard, topic=Topic.PLEA, subject=None)
    match heard.topic:
        case Topic.SPARE if heard.subject is None:
            return plea if at_risk in (None, person) else replace(heard, subject=at_risk)
        case Topic.SPARE if at_risk == person and heard.is_long:  # a name may come in passing
            return None if _is_suspected(record, heard.subject) else replace(plea, trusted=())
        case Topic.PLEA if heard.to_all and not (is_suspected or heard.senses & _ME):
            # "You are all making a mistake"
            return heard if at_risk is None else replace(heard, topic=Topic.SPARE, subject=at_risk)
        case Topic.TOO_FAST:
            return replace(heard, subject=next(iter(heard.trusted), at_risk))
        case Topic.HOW_TO_VOTE if is_suspected and heard.role:  # "how could I vote for the police?"
            return plea
        case Topic.SIGH if is_suspected and heard.is_long and heard.senses & _ME:
            return plea
        case Topic.VOTE_FOR if heard.subject == person:  # "fine, hang me"
            return plea
    return None


def _is_suspected(record: PublicRecord, seat: int | None) -> bool:
    """By a computer player."""
    suspects = record.chatter.suspects
    return any(on == seat and by in record.state.computers for by, on in suspects.items())


def _of_its_topic(record: PublicRecord, person: int, heard: Heard) -> Heard:
    subject, own = heard.subject, record.foe_of(person)
    match heard.topic:
        case Topic.RULE if "skip" in heard.senses and heard.rule in (None, "decision"):
            return replace(heard, topic=Topic.SHOULD_ABSTAIN) if heard.supposes else heard
        case Topic.CAUGHT if not record.histories:
            return replace(heard, topic=None if heard.accused else Topic.WEAK)
        case Topic.OPINION | Topic.WAS if heard.addressed and subject in record.histories:
            is_open = subject not in (*record.state.alive, *record.state.roles)
            return replace(heard, topic=Topic.WHO_IS_REAL) if is_open else heard
        case Topic.WHO_IS_REAL if unclaimed := _unclaimed_in(record, heard):  # "Ada or Bo?"
            second = person if heard.senses & _ME else unclaimed[-1]
            return replace(heard, topic=Topic.OPINION, subject=unclaimed[0], second=second)
        case Topic.NO_KILL if record.victims.get(record.state.day - 1):
            return replace(heard, topic=Topic.KILLED)
        case Topic.SORRY | Topic.TEASE | Topic.THANKS if "HELLO" in heard.senses:
            return replace(heard, topic=Topic.HELLO) if record.state.day == 1 else heard
        case Topic.MOURN if not record.state.deaths:
            return replace(heard, topic=Topic.SORRY)
        case Topic.UNITE if own is not None:
            return replace(heard, topic=Topic.VOTE_FOR, subject=own)
        case Topic.FOLLOW_ME:
            topic = Topic.DISAGREE if own is None else Topic.VOTE_FOR  # "who, then?"
            return replace(heard, topic=topic, subject=own)
        case Topic.WHY_HID | Topic.WHY_CHOSE if not record.histories:
            return replace(heard, topic=Topic.WHY)  # which also explains a refusal to claim
        case Topic.TALLY if not (record.ballots or record.state.votes):
            return replace(heard, topic=Topic.LEADING)
        case Topic.WHY if subject is not None and subject not in record.state.alive:
            is_victim = any(subject in victims for victims in record.victims.values())
            is_of_the_kill = is_victim and not heard.addressed
            return replace(heard, topic=Topic.WHY_KILLED if is_of_the_kill else Topic.WHY_VOTED)
        case Topic.WHY_VOTED if not (record.ballots or record.state.votes):
            return replace(heard, topic=Topic.WHY)
        case Topic.NIGHT if heard.role and not (heard.addressed or heard.says_you):
            return heard if record.claimants(heard.role) else replace(heard, topic=Topic.CLAIMS)
    return heard


def _unclaimed_in(record: PublicRecord, heard: Heard) -> list[int]:
    """Whom it speaks of among the living, unless it may be asking which rival is real."""
    named = [s for s in heard.named if s in record.state.alive and s not in heard.addressed]
    if len(named) == 2 and not record.are_at_odds(*named):
        return named
    roles = {record.histories[seat].role for seat in named if seat in record.histories}
    return [] if any(map(record.is_contested, roles - {Role.CITIZEN})) else named
