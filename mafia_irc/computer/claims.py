"""When to claim a role, truly or not, and which findings to report."""

from mafia_irc.computer.mind import Mind
from mafia_irc.computer.voting import cases
from mafia_irc.game.flow import leaders
from mafia_irc.game.moves import Claim
from mafia_irc.game.rules import Role

# The nerve, from 0 to 1, that each takes.
TO_REPORT_ONE_INNOCENT = 0.5
TO_BLUFF_UNPROVOKED = 0.75
TO_POSE_AS_DOCTOR = 0.6
TO_COUNTER_FOR_A_PARTNER = 0.6
TO_COUNTER_FOR_ITSELF = 0.1
TO_BLUFF_WHEN_ACCUSED = 0.2

FRAMES = 0.5  # the share of invented findings that name a mafia


def claims(mind: Mind) -> list[Claim]:
    """What it wants to claim now and has not yet; usually nothing."""
    if not mind.view.may_speak(mind.seat):
        return []
    story = mind.record.stories.get(mind.seat)
    role = story.role if story else _role_to_claim(mind)
    if role is None:
        return []
    reports = []
    if role is Role.POLICE:
        told = dict(story.reports) if story else {}
        found = _true_findings(mind) if mind.role is role else _invent_findings(mind, told)
        reports = [Claim(mind.seat, role, s, found[s]) for s in found if s not in told]
    return reports or ([] if story else [Claim(mind.seat, role)])


def _role_to_claim(mind: Mind) -> Role | None:
    match mind.role:
        case Role.POLICE if _must_speak_up(mind) or _has_news(mind):
            return Role.POLICE
        case Role.DOCTOR if _must_speak_up(mind) or mind.record.is_last_chance:
            return Role.DOCTOR
        case Role.MAFIA:
            return _bluff(mind)
    return None


def _in_danger(mind: Mind, seat: int) -> bool:
    """Accused, or about to be where the accused get no defense."""
    view = mind.view
    if view.rules.defense or view.rules.talk_while_voting:
        return seat in view.accused
    talk = mind.record.chatter.suspects
    return seat in leaders(talk) and list(talk.values()).count(seat) > 1


def _must_speak_up(mind: Mind) -> bool:
    impostor = len(mind.record.claimants(mind.role)) >= mind.record.odds.dealt[mind.role]
    return impostor or _in_danger(mind, mind.seat) or _is_named(mind, mind.seat)


def _is_named(mind: Mind, seat: int) -> bool:
    return any((seat, True) in story.reports for story in mind.record.stories.values())


def _true_findings(mind: Mind) -> dict[int, Role]:
    # To report a doctor as one would tell the mafia whom to kill.
    return {
        finding.target: Role.MAFIA if finding.result is Role.MAFIA else Role.CITIZEN
        for finding in mind.view.findings
    }


def _has_news(mind: Mind) -> bool:
    living = {s: role for s, role in _true_findings(mind).items() if s in mind.view.alive}
    return (
        Role.MAFIA in living.values()
        or len(living) >= (1 if mind.nerve > TO_REPORT_ONE_INNOCENT else 2)
        or any(_in_danger(mind, seat) for seat in living)
        or mind.record.is_last_chance
    )


def _bluff(mind: Mind) -> Role | None:
    record = mind.record
    taken = {record.stories[s].role for s in mind.view.partners(mind.seat) if s in record.stories}
    free = [r for r in (Role.POLICE, Role.DOCTOR) if record.odds.dealt[r] and r not in taken]
    if Role.POLICE in free and mind.view.day > 1:
        if _is_named(mind, mind.seat):
            needed = TO_COUNTER_FOR_ITSELF
        elif any(_is_named(mind, partner) for partner in mind.partners):
            needed = TO_COUNTER_FOR_A_PARTNER
        else:
            needed = TO_BLUFF_UNPROVOKED
        if mind.nerve > needed:
            return Role.POLICE
    if Role.DOCTOR in free and record.is_last_chance and mind.nerve > TO_POSE_AS_DOCTOR:
        return Role.DOCTOR
    if free and _in_danger(mind, mind.seat) and mind.nerve > TO_BLUFF_WHEN_ACCUSED:
        return min(free, key=lambda role: (len(record.claimants(role)), mind.rng.random()))
    return None


def _invent_findings(mind: Mind, told: dict[int, bool]) -> dict[int, Role]:
    """One for each night not yet accounted for, such that the story could be true."""
    found: dict[int, Role] = {}
    missing = mind.view.day - 1 - len(told)
    if missing <= 0:
        return found
    case, suspicion = cases(mind), mind.suspicion()
    unchecked = [seat for seat in mind.others if seat not in told]
    marks = [s for s in unchecked if s not in mind.partners and suspicion[s] > 0]
    may_frame = sum(told.values()) < mind.record.odds.dealt[Role.MAFIA]
    if marks and may_frame and mind.rng.random() < FRAMES:
        found[max(marks, key=case.__getitem__)] = Role.MAFIA
    rivals = mind.record.claimants(Role.POLICE)
    harmless = [seat for seat in unchecked if seat not in found and seat not in rivals]
    harmless += [seat for seat in mind.record.victims.values() if seat not in told]
    for seat in mind.rng.sample(harmless, min(len(harmless), missing - len(found))):
        found[seat] = Role.CITIZEN
    # The newest finding comes last, and it is the one that made a real police speak up.
    return dict(reversed(found.items()))
