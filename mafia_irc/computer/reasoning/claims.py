"""When to claim a role, and which findings to report."""

from mafia_irc.computer.reasoning.bluffs import bluff, invent_findings
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.game.moves import Claim
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import CLAIMS_PER_PLAYER
from mafia_irc.game.spec import Goal
from mafia_irc.game.terms import Role

# Chances, each for a day.
COUNTERS_ON_THE_FIRST_DAY = 0.5  # a claim so early may be bait
REPORTS_ONE_INNOCENT = 0.5


def claims(mind: Mind) -> list[Claim]:
    """What it wants to claim now and has not yet; usually nothing."""
    seat, public = mind.seat, mind.record.state
    if not public.may_speak(seat):
        return []
    history = mind.record.histories.get(seat)
    if history and history.role == Role.CITIZEN:
        history = None
    role = history.role if history else _role_to_claim(mind)
    if role is None:
        return []
    told = dict(history.reports) if history else {}
    found = _findings_to_tell(mind, role, told)
    wanted = [Claim(seat, role, about, found[about]) for about in found if about not in told]
    if not wanted and history:
        return []
    made = sum(claim.seat == seat for claim in public.claims)
    return (wanted or [Claim(seat, role)])[: CLAIMS_PER_PLAYER - made]


def _lies(mind: Mind) -> bool:
    return mind.camp is not Camp.HARMLESS or ROLES[mind.role].goal is Goal.EXECUTE_TARGET


def _role_to_claim(mind: Mind) -> str | None:
    shown = mind.seat in mind.record.state.roles
    if _lies(mind):
        return None if shown else bluff(mind)
    if not mind.tactics.candor:
        return None
    speaks = bool(_true_findings(mind)) if shown else _has_cause(mind)
    return mind.role if speaks else None


def _has_cause(mind: Mind) -> bool:
    record, candor = mind.record, mind.tactics.candor
    first_day = record.state.day == 1
    if record.in_danger(mind.seat) or record.accusers(mind.seat) or mind.is_doomed:
        return mind.dares("claim", 4 * candor)
    if any(
        map(record.in_danger, {*record.claimants(mind.role)} & {*mind.view.partners(mind.seat)})
    ):
        return True  # it can confirm one of its own kind
    if record.is_taken(mind.role):
        return not first_day or mind.dares("counter", COUNTERS_ON_THE_FIRST_DAY)
    if first_day:
        return mind.dares("claim", mind.tactics.volunteers)
    return _has_news(mind) or (record.is_last_chance and mind.dares("claim", 2 * candor))


def _findings_to_tell(mind: Mind, role: str, told: dict[int, str]) -> dict[int, str]:
    if not ROLES[role].tactics.accuracy:
        return {}
    if _lies(mind):
        return invent_findings(mind, role, told)
    # Where it stands in for one of the town who lied, it keeps up the role but frames nobody.
    return _true_findings(mind) if role in (mind.role, mind.view.dealt[mind.seat]) else {}


def _true_findings(mind: Mind) -> dict[int, str]:
    # To report a hidden doctor as one would tell the mafia whom to kill.
    found = dict(mind.findings)
    for seat, result in mind.findings.items():
        if camp_of(result) is Camp.HARMLESS and result != mind.record.as_harmless(seat, mind.role):
            found[seat] = Role.CITIZEN
    return found | dict.fromkeys(mind.view.partners(mind.seat), mind.role)


def _has_news(mind: Mind) -> bool:
    if not mind.tactics.accuracy:
        return False
    found, record = _true_findings(mind), mind.record
    living = [seat for seat in mind.findings if seat in mind.view.alive]
    return (
        any(map(is_damning, found.values()))
        or len(living) >= (1 if mind.dares("clear one", REPORTS_ONE_INNOCENT) else 2)
        or any(
            record.in_danger(seat) or seat in record.histories
            for seat in found.keys() - mind.findings.keys()
        )
        or any(record.in_danger(seat) for seat in living)
    )
