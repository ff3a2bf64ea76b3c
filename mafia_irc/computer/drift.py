"""What a person's words leave open, the game so far may settle."""

from dataclasses import replace

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import FACTS, THEORIES, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import check
from mafia_irc.game.terms import Role

_BALLOTS = (Deed.VOTED, Deed.VOTED_FIRST, Deed.ABSTAINED)
_ON_RECORD = (Deed.VOTED, Deed.CLAIMED)


def as_meant(record: PublicRecord, person: int, heard: Heard) -> Heard:
    heard = _of_its_argument(record, person, heard)
    return _of_its_topic(record, person, _of_its_listener(record, heard))


def _of_its_argument(record: PublicRecord, person: int, heard: Heard) -> Heard:
    if (argument := heard.argument) is None:
        return heard
    if argument[:2] in ((Deed.ABSTAINED, person), (Deed.KEPT_QUIET, person)):  # an excuse
        return replace(heard, topic=heard.topic or Topic.PLEA, argument=None)
    if argument.who == person and argument.deed in (Deed.DEFENDED, Deed.ACCUSED):
        # They know what they said better than it does.
        return replace(heard, topic=heard.topic or Topic.OWN_RECORD, argument=None)
    is_tangled = heard.is_long and (heard.says_you or len(heard.named) > 2)
    is_loose = argument.deed not in _ON_RECORD or argument[1:3] in record.accusations
    if is_tangled and is_loose and check(record, person, argument)[0] is False:
        return replace(heard, argument=None)  # it has more likely misheard than they misremembered
    rests_on_it = heard.topic in THEORIES | {Topic.ROLE} and argument.deed in _ON_RECORD
    is_a_charge = heard.topic is Topic.ROLE and heard.accused
    if rests_on_it and (is_a_charge or check(record, person, argument)[0] is False):
        return replace(heard, topic=None)  # so that it is weighed
    is_of_its_vote = argument.deed in _BALLOTS and argument.who in heard.addressed
    if heard.topic is Topic.WHY and is_of_its_vote and record.ballots:  # "you voted for Ada. Why?"
        return replace(heard, topic=Topic.WHY_VOTED, subject=argument.other)
    return heard


def _of_its_listener(record: PublicRecord, heard: Heard) -> Heard:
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
        case Topic.SURVIVED if not record.nights:
            return replace(heard, topic=Topic.SPEAK_UP)
        case Topic.PROVE if claimants and not heard.says_you:
            return replace(heard, topic=Topic.OPINION, subject=claimants[0])
        case Topic.NIGHT | Topic.ROLE if heard.is_long and heard.accused and not heard.asks:
            return replace(heard, topic=None) if seat not in heard.accused else heard
    return heard


def _of_its_topic(record: PublicRecord, person: int, heard: Heard) -> Heard:
    subject, own = heard.subject, record.chatter.suspects.get(person)
    match heard.topic:
        case Topic.CAUGHT if not record.histories:
            return replace(heard, topic=None if heard.accused else Topic.WEAK)
        case Topic.SIGH if person in record.chatter.suspects.values() and heard.is_long:
            return replace(heard, topic=Topic.PLEA)
        case Topic.OPINION if heard.addressed and subject in record.histories:
            is_dead = subject not in record.state.alive
            return replace(heard, topic=Topic.WHO_IS_REAL) if is_dead else heard
        case Topic.FOLLOW_ME:
            topic = Topic.DISAGREE if own is None else Topic.VOTE_FOR  # "who, then?"
            return replace(heard, topic=topic, subject=own)
        case Topic.VOTE_FOR if subject == person:  # "fine, hang me"
            return replace(heard, topic=Topic.PLEA, subject=None)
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
