"""Whom to suspect aloud, and how to vote."""

from collections import Counter

from mafia_irc.computer.mind import Mind
from mafia_irc.game.moves import Judge, Vote
from mafia_irc.game.rules import Phase, Role

# What each adds to the case against a player, as a share of the suspicion already on them.
A_VOTE = 0.3
A_WORD = 0.08
BEING_ACCUSED = 0.6
A_GRUDGE = 0.15
HAVING_SAID_SO = 0.2
LYING_LOW = 0.25  # or silence would be the safest way to play
A_PERSONS_VOTE = 0.6
A_PERSONS_WORD = 0.45

# Nobody enjoys being voted out of a game before anything has happened in it.
FIRST_DAY_MERCY = 0.6

# Mafia who always shield each other are easy to find, but a person expects loyalty.
SHIELD_PARTNER = 0.7
SHIELD_PERSON = 0.1
LOST_CAUSE = 0.6
LOST_PERSON = 0.9

GUILTY_ENOUGH = 0.65


def ballot(mind: Mind) -> Vote | Judge:
    if mind.view.phase is Phase.VERDICT:
        return Judge(mind.seat, _is_guilty(mind, mind.view.accused[0]))
    return Vote(mind.seat, prime_suspect(mind))


def prime_suspect(mind: Mind) -> int:
    if mind.role is Role.MAFIA and (target := _mafia_target(mind)) is not None:
        return target
    case = cases(mind)
    return max(case, key=case.__getitem__)


def cases(mind: Mind) -> dict[int, float]:
    """How much it wants each other living player executed."""
    view, suspicion, pressure = mind.view, mind.suspicion(), _pressure(mind)
    case = {}
    for seat in mind.others:
        # Doubt bends to hunches and to the room; certainty does not.
        chance = suspicion[seat]
        weight = chance / (1.01 - chance) * mind.hunches[seat]
        case[seat] = weight * max(0.3, 1 + mind.pliancy * pressure[seat])
        if view.day == 1 and seat not in view.computers:
            case[seat] *= FIRST_DAY_MERCY
    for partner in mind.partners:
        if not _is_lost(mind, partner):
            case[partner] *= SHIELD_PARTNER if partner in view.computers else SHIELD_PERSON
    return case


def _pressure(mind: Mind) -> list[float]:
    view, chatter, suspicion = mind.view, mind.record.chatter, mind.suspicion()
    pressure = [BEING_ACCUSED * (seat in view.accused) for seat in range(len(view.names))]
    for seat in mind.record.uncommitted():
        pressure[seat] += LYING_LOW
    for stands, worth, from_a_person in (
        (view.votes, A_VOTE, A_PERSONS_VOTE),
        (chatter.suspects, A_WORD, A_PERSONS_WORD),
        (chatter.trusts, -A_WORD, -A_PERSONS_WORD),
    ):
        for speaker, target in stands.items():
            if target is None or target == speaker or speaker not in view.alive:
                continue
            if speaker == mind.seat:
                pressure[target] += HAVING_SAID_SO
            elif target == mind.seat:
                pressure[speaker] += A_GRUDGE if worth > 0 else -A_GRUDGE
            else:
                sway = worth if speaker in view.computers else from_a_person
                pressure[target] += sway * (1 - suspicion[speaker])
    return pressure


def _is_lost(mind: Mind, partner: int) -> bool:
    """Is standing by this partner only a way of being next?"""
    limit = LOST_CAUSE if partner in mind.view.computers else LOST_PERSON
    return mind.record.odds.suspicion()[partner] > limit and not _can_win_today(mind)


def _can_win_today(mind: Mind) -> bool:
    return 2 * (len(mind.partners) + 1) >= len(mind.view.alive) - 1


def _mafia_target(mind: Mind) -> int | None:
    """A town player whom the team has a reason to unite on."""
    view, partners = mind.view, mind.partners
    town = [seat for seat in mind.others if seat not in partners]
    for lead in (view.votes, mind.record.chatter.suspects):
        for partner in partners:
            if partner not in view.computers and lead.get(partner) in town:
                return lead[partner]
    if mind.partner_wants in town:
        return mind.partner_wants
    if any(_is_lost(mind, partner) for partner in partners):
        return None
    tally = Counter(view.votes[voter] for voter in mind.others if voter in view.votes)
    case = cases(mind)
    best = max(case[seat] for seat in town)
    plausible = [seat for seat in town if case[seat] > best / 3 or _can_win_today(mind)]
    leader = max(plausible or town, key=lambda seat: (tally[seat], case[seat]))
    return leader if tally[leader] or _can_win_today(mind) else None


def _is_guilty(mind: Mind, accused: int) -> bool:
    if accused == mind.seat:
        return False
    if accused in mind.partners:
        return _is_lost(mind, accused)
    for partner in mind.partners:
        if partner not in mind.view.computers and mind.view.verdicts.get(partner) is not None:
            return bool(mind.view.verdicts[partner])
    if mind.role is Role.MAFIA and _can_win_today(mind):
        return True
    suspicion = mind.suspicion()
    chance = suspicion[accused] * mind.hunches[accused]
    for person in mind.view.living_people:
        if person != accused and (guilty := mind.view.verdicts.get(person)) is not None:
            sway = 1 + A_PERSONS_VOTE * mind.pliancy * (1 - suspicion[person])
            chance *= sway if guilty else 1 / sway
    usual = sum(suspicion[seat] for seat in mind.others) / len(mind.others)
    return chance >= GUILTY_ENOUGH * usual
