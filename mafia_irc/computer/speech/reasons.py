"""The grounds that one player can give for suspecting another, from the public record alone."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.deeds import Ballot
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.remarks import AGAINST, Point, Remark, Speech
from mafia_irc.game.effects.track import TRACK
from mafia_irc.game.effects.watch import WATCH
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Cause, Role

# Public chances of being an enemy.
DOUBTED = 0.4
DISCREDITED = 0.8

# What cannot be said of someone whom the speaker has reported as an enemy, and as a friend.
_UNSURE = {Point.NO_READ, Point.WARY, Point.ADVISE_CHECK}
_LENIENT = _UNSURE | {Point.SEEMS_FINE, Point.NOT_THEM, Point.DISAGREE, Point.NOT_ENOUGH}
_LENIENT |= {Point.WONT_VOTE, Point.WILL_SPARE, Point.REASSURE, Point.OTHER_FIRST}
_DOUBTFUL = _UNSURE | {Point.NEXT_WORST, Point.OTHER_FIRST}


def reasons(record: PublicRecord, speaker: int, who: int) -> Iterator[Remark]:
    """The strongest first."""
    if (shown := record.state.roles.get(who)) and is_damning(shown):
        yield Remark(Point.EXPOSED, who, role=shown)
    yield from _from_claims(record, speaker, who)
    recent = [ballot for ballot in record.ballots if ballot.day >= record.state.day - 1]
    for ballot in reversed(recent):
        yield from _from_ballot(record, ballot, speaker, who)
    for before, after in pairwise(recent):
        old, new = before.votes.get(who), after.votes.get(who)
        switched = before.day == after.day and None not in (old, new) and old != new
        if switched and new not in (speaker, after.votes.get(speaker), *after.accused):
            yield Remark(Point.SWITCHED, who, new)
    suspicion = record.odds.suspicion()
    rest = [seat for seat in record.state.alive if seat not in (speaker, who)]
    cleared = [s for s in rest if suspicion[s] < suspicion[who] / 2 and _has_an_alibi(record, s)]
    if record.nights and 2 * len(cleared) > len(rest):
        yield Remark(Point.ELIMINATION, who)


def _has_an_alibi(record: PublicRecord, seat: int) -> bool:
    role = record.apparent_role(seat)
    is_unrivalled = role not in (None, Role.CITIZEN) and not record.is_contested(str(role))
    return is_unrivalled or record.is_known_town(seat) or bool(vouchers(record, seat))


def was_provoked(record: PublicRecord, speaker: int, who: int) -> bool:
    """Has `who` accused the speaker today, and not in return for being accused?"""
    suspects = record.chatter.suspects
    first = next((seat for seat in suspects if seat in (speaker, who)), None)
    return suspects.get(who) == speaker and (first == who or suspects[speaker] != who)


def impressions(record: PublicRecord, speaker: int, who: int) -> Iterator[Remark]:
    """Weaker than any of the `reasons`, and from today's talk alone."""
    suspects = record.chatter.suspects
    theirs = suspects.get(who)
    if was_provoked(record, speaker, who):
        yield Remark(Point.AFTER_ME, who, speaker)
    elif theirs not in (None, speaker) and next(iter(suspects)) == who and not record.ballots:
        yield Remark(Point.TOO_QUICK, who, theirs)
    elif theirs is not None and _has_followed(record, who, record.chatter.led_by[theirs], speaker):
        yield Remark(Point.ECHOED, who, record.chatter.led_by[theirs])
    for ally in suspects:
        if suspects[ally] == who and ally != speaker:
            yield Remark(Point.NOT_ALONE, who, ally)
            return


def _has_followed(record: PublicRecord, who: int, leader: int, speaker: int) -> bool:
    """Only among computer players, since a person may have been misheard."""
    return leader not in (who, speaker) and {who, leader} <= {*record.state.computers}


def true_to_claim(record: PublicRecord, speaker: int, speech: Speech) -> Speech:
    """If it goes against one of the speaker's own findings, that finding instead."""
    history = record.histories.get(speaker)
    for who, found in history.reports if history else ():
        barred = _LENIENT if who in record.histories[speaker].named else _DOUBTFUL
        if any(remark.who == who and remark.point in barred for remark in speech):
            case = dropwhile(lambda remark: remark.point not in AGAINST, speech)
            return tuple(dict.fromkeys((report(record, speaker, who, found), *case)))
    return speech


def is_a_witness(record: PublicRecord, teller: int) -> bool:
    """Do they claim a role that sees visits, and not sides?"""
    role = record.apparent_role(teller)
    return role is not None and any(effect in (WATCH, TRACK) for effect in ROLES[role].effects)


def report(record: PublicRecord, speaker: int, who: int, found: str) -> Remark:
    """One of its public findings, in the terms of the role that it claims."""
    if not is_a_witness(record, speaker):
        return Remark(Point.REPORT, who, role=found)
    return Remark(Point.I_SAW, who, speaker) if is_damning(found) else Remark(Point.SEEMS_FINE, who)


def vouchers(record: PublicRecord, seat: int) -> list[int]:
    """Who has cleared this seat, and might be believed."""
    tellers = [teller for teller, history in record.histories.items() if seat in history.cleared]
    return [teller for teller in tellers if teller != seat and is_credible(record, teller)]


def rivals_of(record: PublicRecord, teller: int) -> list[int]:
    """The others who claim their role, the most trusted first."""
    rivals = [seat for seat in record.claimants(record.histories[teller].role) if seat != teller]
    return sorted(rivals, key=record.odds.suspicion().__getitem__)


def is_credible(record: PublicRecord, teller: int) -> bool:
    history = record.histories[teller]
    possible = (
        record.places(history.role) > 0 and not history.too_early and not is_damning(history.role)
    )
    return possible and record.odds.suspicion()[teller] < DISCREDITED


def _from_claims(record: PublicRecord, speaker: int, who: int) -> Iterator[Remark]:
    accusers = record.accusers(who)
    if speaker in accusers:
        yield Remark(Point.I_SAW if is_a_witness(record, speaker) else Point.I_FOUND, who, speaker)
    if history := record.histories.get(who):
        if is_damning(history.role):
            yield Remark(Point.CONFESSED, who)
        elif not record.places(history.role):
            yield Remark(Point.NO_SUCH_ROLE, who, role=history.role)
        elif history.too_early:
            yield Remark(Point.TOO_EARLY, who)
        if history.changed:
            yield Remark(Point.CHANGED_STORY, who)
        for named in history.named:
            if named == speaker:
                yield Remark(Point.FRAMED_ME, who, speaker, history.role)
            elif record.is_known_town(named):
                yield Remark(Point.DISPROVED, who, named)
    for teller in accusers:
        if teller not in (speaker, who) and is_credible(record, teller):
            yield Remark(Point.SEEN if is_a_witness(record, teller) else Point.NAMED, who, teller)
    if history and history.role != Role.CITIZEN and record.is_contested(history.role):
        rivals = rivals_of(record, who)
        if speaker in rivals:
            yield Remark(Point.TOOK_MY_ROLE, who, speaker, history.role)
        elif rivals:
            is_shown = record.state.roles.get(rivals[0]) == history.role
            point = Point.RIVAL_SHOWN if is_shown else Point.RIVALS
            hanged = (d.seat for d in record.state.deaths if d.cause is Cause.EXECUTED)
            point = Point.WRONG_ONE if rivals[0] in hanged and not is_shown else point
            yield Remark(point, who, rivals[0], history.role)


def _from_ballot(record: PublicRecord, ballot: Ballot, speaker: int, who: int) -> Iterator[Remark]:
    suspicion, target = record.odds.suspicion(), ballot.votes.get(who)
    for victim in record.victims.get(ballot.day, ()):
        if ballot.votes.get(victim) == who:
            yield Remark(Point.SILENCED, who, victim)
    if ballot.choice(who) == ballot.choice(speaker):
        return  # it cannot hold against another what it did itself
    spared = ballot.verdicts.get(who) is False or target not in (None, *ballot.accused)
    for accused in ballot.accused:
        pressed = ballot.verdicts.get(speaker) or ballot.votes.get(speaker) == accused
        if spared and pressed and accused not in (who, speaker) and suspicion[accused] > DOUBTED:
            yield Remark(Point.SPARED, who, accused)
    if who in {*ballot.votes, *ballot.verdicts} and ballot.choice(who) == (None, None):
        yield Remark(Point.ABSTAINED, who)
    if target is None or (speaker, target) in record.accusations:
        return
    if target == speaker:
        first = next(voter for voter in ballot.votes if voter in (speaker, who))
        if first == who or ballot.votes[speaker] != who:
            yield Remark(Point.AGAINST_ME, who, speaker)
    elif record.is_known_town(target):
        yield Remark(Point.HOUNDED, who, target)
    elif any(d.seat == target and d.cause is Cause.EXECUTED for d in record.state.deaths):
        first = next(voter for voter in ballot.votes if ballot.votes[voter] == target)
        if first == who and not ballot.accused and suspicion[target] < DOUBTED:
            yield Remark(Point.STARTED_IT, who, target)
