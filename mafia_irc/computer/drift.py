"""What a person's words leave open, the game so far may settle."""

from dataclasses import replace

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.topics import THEORIES, Deed, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import check

_BALLOTS = (Deed.VOTED, Deed.VOTED_FIRST, Deed.ABSTAINED)
_ON_RECORD = (Deed.VOTED, Deed.CLAIMED)


def as_meant(record: PublicRecord, person: int, heard: Heard) -> Heard:
    return _of_its_topic(record, person, _of_its_argument(record, person, heard))


def _of_its_argument(record: PublicRecord, person: int, heard: Heard) -> Heard:
    if (argument := heard.argument) is None:
        return heard
    if argument[:2] in ((Deed.ABSTAINED, person), (Deed.KEPT_QUIET, person)):  # an excuse
        return replace(heard, topic=heard.topic or Topic.PLEA, argument=None)
    rests_on_it = heard.topic in THEORIES | {Topic.ROLE} and argument.deed in _ON_RECORD
    if rests_on_it and check(record, person, argument)[0] is False:
        return replace(heard, topic=None)  # so it is put right instead
    is_of_its_vote = argument.deed in _BALLOTS and argument.who in heard.addressed
    if heard.topic is Topic.WHY and is_of_its_vote and record.ballots:  # "you voted for Ada. Why?"
        return replace(heard, topic=Topic.WHY_VOTED, subject=argument.other)
    return heard


def _of_its_topic(record: PublicRecord, person: int, heard: Heard) -> Heard:
    subject, own = heard.subject, record.chatter.suspects.get(person)
    match heard.topic:
        case Topic.CAUGHT if not record.histories:
            return replace(heard, topic=None if heard.accused else Topic.WEAK)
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
