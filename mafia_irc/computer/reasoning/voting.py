"""Whom to suspect aloud, and how to vote."""

from collections import Counter
from collections.abc import Mapping, Sequence

from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.game.effects.love import LOVER
from mafia_irc.game.effects.pursue import QUARRY
from mafia_irc.game.moves import Judge, Vote
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Manner
from mafia_irc.game.terms import Phase

# What each adds to the case against a player, as a share of the suspicion already on them.
A_VOTE = 0.3  # or a word, which is a promise of one
A_TRUST = 0.03
BEING_ACCUSED = 0.6
A_GRUDGE = 0.15
HAVING_SAID_SO = 0.3
A_VOTE_FOR_A_MAJORITY = 1.5  # where a split vote executes nobody
AFTER_MISLEADING = 0.15  # of its sway, for whoever has led the town wrong
WARINESS = 6  # the power of the chance that someone does not want to be executed
PLIANT = 3  # times as far as others are moved

# Mafia who always shield each other are easy to find, but a person expects loyalty.
SHIELD_PARTNER = 0.7
SHIELD_PERSON = 0.5
LOST_CAUSE = 0.6
LOST_PERSON = 0.7

TO_UNITE = 1.5  # times the best case, for the target that a team can agree on
TO_WIN_TODAY = 8.0

ITS_OWN_TARGET = 4.0
ITS_LOVER = 0.1

GUILTY_ENOUGH = 0.65


def ballot(mind: Mind) -> Vote | Judge:
    """Where it has no chance to say why it changed its mind, it keeps its word."""
    public, chatter, seat = mind.record.state, mind.record.chatter, mind.seat
    spoken = chatter.suspects.get(seat)
    muted = not public.may_speak(seat)
    if public.phase is not Phase.VERDICT:
        keeps_word = muted and public.phase is Phase.VOTE and spoken in mind.others
        return Vote(seat, spoken if keeps_word and spoken is not None else prime_suspect(mind))
    accused = public.accused[0]
    if (
        muted
        and not public.rules.defense
        and (spoken == accused or (seat, accused) in chatter.defended)
    ):
        return Judge(seat, spoken == accused)
    return Judge(seat, _is_guilty(mind, accused))


def prime_suspect(mind: Mind) -> int:
    case = cases(mind)
    if mind.tactics.manner is Manner.PROVOKING:
        return min(case, key=case.__getitem__)
    return max(case, key=case.__getitem__)


def cases(mind: Mind) -> dict[int, float]:
    """How much it wants each other living player executed."""
    public, suspicion = mind.record.state, mind.suspicion()
    pressure, martyrdom = _pressure(mind, suspicion), mind.record.odds.martyrdom()
    pliancy = mind.pliancy * (PLIANT if mind.tactics.manner is Manner.PLIANT else 1)
    case = {}
    for seat in mind.others:
        # Doubt bends to hunches and to the room; certainty does not.
        chance = suspicion[seat]
        weight = (chance + 1e-6) / (1.01 - chance) * mind.hunch(seat)
        weight *= (1 - martyrdom[seat]) ** WARINESS
        case[seat] = weight * max(0.3, 1 + pliancy * pressure[seat])
    if mind.record.histories and not mind.record.is_last_chance:
        # While there is time to spare, a role that the town needs gets the benefit of the doubt.
        for seat, history in mind.record.histories.items():
            if seat in case and not mind.record.is_contested(history.role):
                case[seat] /= max(1, ROLES[history.role].tactics.worth) ** 0.5
    if mind.is_merciful:
        for person in case.keys() - public.computers:
            case[person] *= mind.level.mercy
    for seat, nights in mind.withstood.items():
        if seat in case and nights > 1:  # only an execution will do
            case[seat] *= nights
    for status, factor in ((QUARRY, ITS_OWN_TARGET), (LOVER, ITS_LOVER)):
        for seat in case.keys() & mind.bound_to(status):
            case[seat] *= factor
    for partner in mind.partners:
        if not _is_lost(mind, partner):
            case[partner] *= SHIELD_PARTNER if partner in public.computers else SHIELD_PERSON
            case[partner] *= 1e-9 if partner == mind.stands_by else 1
    if _has_team(mind) and (target := _mafia_target(mind, case)) is not None:
        case[target] = max(case.values()) * (TO_WIN_TODAY if _can_win_today(mind) else TO_UNITE)
    return case


def _pressure(mind: Mind, suspicion: Sequence[float]) -> list[float]:
    public, chatter = mind.record.state, mind.record.chatter
    pressure = [0.0] * len(public.names)
    for seat in public.accused:
        pressure[seat] += BEING_ACCUSED
    a_vote = A_VOTE_FOR_A_MAJORITY if public.rules.decision == "majority" else A_VOTE
    said = dict({**chatter.suspects, **public.votes}.items() - chatter.outdated)
    for stands, worth in ((said, a_vote), (chatter.trusts, -A_TRUST)):
        for speaker, target in stands.items():
            if target is None or target == speaker or speaker not in public.alive:
                continue
            if speaker == mind.seat:
                pressure[target] += HAVING_SAID_SO if worth > 0 else -HAVING_SAID_SO
            elif target == mind.seat:
                pressure[speaker] += A_GRUDGE if worth > 0 else 0
            elif not mind.record.are_at_odds(speaker, target):  # that is in the odds already
                sway = worth * public.weight(speaker)
                if speaker not in public.computers:
                    sway += min(worth, A_VOTE) * (mind.level.heed - 1)
                if mind.record.has_misled(speaker):
                    sway *= AFTER_MISLEADING
                pressure[target] += sway * (1 - suspicion[speaker])
    return pressure


def _has_team(mind: Mind) -> bool:
    return mind.view.channel_of(mind.seat) is not None and not mind.slips


def _is_lost(mind: Mind, partner: int) -> bool:
    """Is standing by this partner only a way of being next?"""
    history = mind.record.histories.get(mind.seat)
    if history and partner in history.named:
        return True
    if partner == mind.stands_by:
        return False
    limit = LOST_CAUSE if partner in mind.view.computers else LOST_PERSON
    return mind.record.odds.suspicion()[partner] > limit and not _can_win_today(mind)


def _can_win_today(mind: Mind) -> bool:
    return 2 * (len(mind.partners) + 1) >= len(mind.view.alive) - 1


def _mafia_target(mind: Mind, case: Mapping[int, float]) -> int | None:
    """A town player whom the team has a reason to unite on."""
    public, chatter, partners = mind.record.state, mind.record.chatter, mind.partners
    town = [seat for seat in mind.others if seat not in partners]
    if any(_is_lost(mind, partner) for partner in partners):
        return None
    for lead in () if mind.keeps_apart else (public.votes, chatter.suspects):
        for partner in partners:
            if partner not in public.computers and lead.get(partner) in town:
                return lead[partner]
    if mind.partner_wants in town:
        return mind.partner_wants
    if story := mind.record.histories.get(mind.seat):  # it cannot go against its own reports
        town = [s for s in town if s in story.named] or [s for s in town if s not in story.cleared]
    if not town:
        return None
    stands = {**chatter.suspects, **public.votes}
    tally = Counter(stands[voter] for voter in mind.others if voter in stands)
    best, decisive = max(case[seat] for seat in town), _can_win_today(mind)
    plausible = [seat for seat in town if case[seat] > best / 3 or decisive]
    leader = max(plausible or town, key=lambda seat: (tally[seat], case[seat]))
    return leader if tally[leader] or decisive else None


def _is_guilty(mind: Mind, accused: int) -> bool:
    public = mind.record.state
    if accused == mind.seat:
        return mind.tactics.manner is Manner.PROVOKING
    if accused in mind.bound_to(QUARRY) or accused in mind.bound_to(LOVER):
        return accused not in mind.bound_to(LOVER)
    if accused in mind.partners:
        return _is_lost(mind, accused)
    for partner in mind.partners:
        if partner not in public.computers and public.verdicts.get(partner) is not None:
            return bool(public.verdicts[partner])
    if _has_team(mind) and _can_win_today(mind):
        return True
    suspicion = mind.suspicion()
    chance = suspicion[accused] * mind.hunch(accused) * (1 - mind.record.odds.martyrdom()[accused])
    for person in public.living_people:
        if person != accused and (guilty := public.verdicts.get(person)) is not None:
            sway = 1 + A_VOTE * mind.level.heed * mind.pliancy * (1 - suspicion[person])
            chance *= sway if guilty else 1 / sway
    usual = sum(suspicion[seat] for seat in mind.others) / len(mind.others)
    return chance >= GUILTY_ENOUGH * usual
