"""The grounds that one player can give for suspecting another, from the public record alone."""

from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.deeds import Ballot
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.remarks import AGAINST, Point, Remark, Speech
from mafia_irc.game.effects.track import TRACK
from mafia_irc.game.effects.watch import WATCH
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Cause, Role, Side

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
    if record.nights and 2 * len(cleared) > len(rest) > 0 and not record.accusers(who):
        yield Remark(Point.ELIMINATION, who)


def _has_an_alibi(record: PublicRecord, seat: int) -> bool:
    role = record.apparent_role(seat)
    is_unrivalled = role not in (None, Role.CITIZEN) and not record.is_contested(str(role))
    return is_unrivalled or record.is_known_town(seat) or bool(vouchers(record, seat))


def has_changed_sides(record: PublicRecord, speaker: int, who: int) -> bool:
    """It is against a claimant whose rival it helped to execute."""
    rivals = {r.other for r in _from_claims(record, speaker, who) if r.point is Point.WRONG_ONE}
    return any(ballot.votes.get(speaker) in rivals for ballot in record.ballots[-1:])


def was_provoked(record: PublicRecord, speaker: int, who: int) -> bool:
    """Has `who` accused the speaker today, and not in return for being accused?"""
    suspects = record.chatter.suspects
    first = next((seat for seat in suspects if seat in (speaker, who)), None)
    return suspects.get(who) == speaker and (first == who or suspects[speaker] != who)


def impressions(record: PublicRecord, speaker: int, who: int) -> Iterator[Remark]:
    """Weaker than any of the `reasons`."""
    suspects = record.chatter.suspects
    theirs = suspects.get(who)
    if was_provoked(record, speaker, who):
        yield Remark(Point.AFTER_ME, who, speaker)
    elif theirs not in (None, speaker) and next(iter(suspects)) == who and not record.ballots:
        yield Remark(Point.TOO_QUICK, who, theirs)
    elif theirs is not None and _has_followed(record, who, record.chatter.led_by[theirs], speaker):
        yield Remark(Point.ECHOED, who, record.chatter.led_by[theirs])
    for ballot in record.ballots[-1:] if record.nights else ():
        target, votes = ballot.votes.get(who), [*ballot.votes.values()]
        if target in (None, speaker, ballot.votes.get(speaker)) or ballot.day == record.state.day:
            continue
        if votes.count(target) == 1:
            yield Remark(Point.LONE_VOTE, who, target)
        elif target not in record.state.alive and record.odds.suspicion()[target] < DOUBTED:
            yield Remark(Point.WITH_THE_CROWD, who, target)
    for ally in suspects:
        if suspects[ally] == who and ally != speaker:
            yield Remark(Point.NOT_ALONE, who, ally)
            return


def _has_followed(record: PublicRecord, who: int, leader: int, speaker: int) -> bool:
    """Only among computer players, since a person may have been misheard."""
    suspects = record.chatter.suspects
    first = next(seat for seat in suspects if seat in (speaker, who))
    is_known = leader not in (who, speaker) and {who, leader} <= {*record.state.computers}
    is_a_retort = (suspects[who], who) in record.accusations
    return is_known and not is_a_retort and (first == who or suspects[speaker] != who)


def despite_the_claim(record: PublicRecord, who: int) -> Speech:
    """What it owes the table, if it is against the only one to claim a power."""
    told = record.histories.get(who)
    if told is None or told.role == Role.CITIZEN or not is_credible(record, who):
        return ()
    is_alone = record.claimants(told.role) == [who] and not record.accusers(who)
    return (Remark(Point.DESPITE_THE_CLAIM, who, role=told.role),) * is_alone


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
    if found == record.apparent_role(speaker) and not ROLES[found].abilities:
        return Remark(Point.FELLOW, who, role=found)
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


def grounds_for_belief(record: PublicRecord, seat: int, real: int, fake: int) -> Iterator[Remark]:
    """In one of two rival claims."""
    true, false = record.histories.get(real), record.histories.get(fake)
    if true is None or false is None:
        return
    if seat in true.cleared:
        yield Remark(Point.CLEARED_ME, real)
    if false.pressed and not true.pressed:
        yield Remark(Point.CORNERED, fake)
    if not true.counters and not true.pressed:
        yield Remark(Point.CLAIMED_FIRST, real)
    if true.counters and not true.pressed:
        yield Remark(Point.COUNTERED, real)


def is_credible(record: PublicRecord, teller: int) -> bool:
    history = record.histories[teller]
    possible = (
        record.places(history.role) > 0 and not history.too_early and not is_damning(history.role)
    )
    return possible and record.odds.suspicion()[teller] < DISCREDITED


def is_disproved(record: PublicRecord, teller: int) -> bool:
    """Has the moderator shown each holder of the role that they claim to be someone else?"""
    role = record.histories[teller].role
    holders = [seat for seat, shown in record.state.roles.items() if shown == role]
    return teller not in holders and 0 < record.places(role) <= len(holders)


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
        is_believed = is_credible(record, teller) and not record.are_at_odds(speaker, teller)
        if teller not in (speaker, who) and is_believed:
            yield Remark(Point.SEEN if is_a_witness(record, teller) else Point.NAMED, who, teller)
    if history and history.role != Role.CITIZEN and record.is_contested(history.role):
        yield from _from_a_contest(record, speaker, who, history.role)


def _from_a_contest(record: PublicRecord, speaker: int, who: int, role: str) -> Iterator[Remark]:
    rivals = rivals_of(record, who)
    if speaker in rivals:
        yield Remark(Point.TOOK_MY_ROLE, who, speaker, role)
    elif rivals:
        is_shown = record.state.roles.get(rivals[0]) == role
        point = Point.RIVAL_SHOWN if is_shown else Point.RIVALS
        point = Point.WRONG_ONE if rivals[0] in _executed(record) and not is_shown else point
        yield Remark(point, who, rivals[0], role)
        if point is Point.WRONG_ONE and _hangs_on_it(record):
            yield Remark(Point.SAFER, who)
        if point is Point.RIVALS:
            yield from islice(grounds_for_belief(record, speaker, rivals[0], who), 1)


def _executed(record: PublicRecord) -> set[int]:
    return {death.seat for death in record.state.deaths if death.cause is Cause.EXECUTED}


def _hangs_on_it(record: PublicRecord) -> bool:
    """Would a miss today lose the game if no enemy is dead yet, and not if one is?"""
    state = record.state
    dealt = sum(n for role, n in record.expected.items() if ROLES[role].side is Side.MAFIA)
    is_none_shown = not any(is_damning(state.roles.get(d.seat, Role.CITIZEN)) for d in state.deaths)
    return is_none_shown and 2 * (dealt - 1) < len(state.alive) - 2 <= 2 * dealt


def _from_ballot(record: PublicRecord, ballot: Ballot, speaker: int, who: int) -> Iterator[Remark]:
    suspicion, target = record.odds.suspicion(), ballot.votes.get(who)
    for victim in record.victims.get(ballot.day, ()):
        if ballot.votes.get(victim) == who:
            yield Remark(Point.SILENCED, who, victim)
    if ballot.choice(who) == ballot.choice(speaker):
        return  # it cannot hold against another what it did itself
    # A final vote may fall on someone else.
    pick, executed = ballot.votes.get(speaker), _executed(record)
    hanged = (pick,) if ballot.accused and pick is not None and pick in executed else ballot.accused
    spared = ballot.verdicts.get(who) is False or target not in (None, *hanged)
    for accused in hanged:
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
    elif target in executed:
        first = next(voter for voter in ballot.votes if ballot.votes[voter] == target)
        if first == who and not ballot.accused and suspicion[target] < DOUBTED:
            yield Remark(Point.STARTED_IT, who, target)
