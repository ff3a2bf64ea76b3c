"""Whom to attack, guard or investigate."""

from collections.abc import Callable

from mafia_irc.computer.mind import Mind
from mafia_irc.game.moves import Act
from mafia_irc.game.rules import Role

FIRST_NIGHT_MERCY = 0.3  # for people, who came to play
GUARDS_THE_POLICE = 0.85


def night_move(mind: Mind) -> Act | None:
    """The choice that it wants to make or change now, if any."""
    view = mind.view
    if not view.targets(mind.seat) or view.choice_is_final(mind.seat):
        return None
    if mind.role is Role.MAFIA:
        target = victim(mind)
        return None if view.choices.get(mind.seat) == target else Act(mind.seat, target)
    if mind.seat in view.choices:
        return None
    return Act(mind.seat, _patient(mind) if mind.role is Role.DOCTOR else _lead(mind))


def victim(mind: Mind) -> int:
    """A person's choice, then a person's word, then the team's choice, and only then its own."""
    view = mind.view
    wishes = [
        *(target for actor, target in view.choices.items() if actor not in view.computers),
        mind.partner_wants,
        *(target for target in view.choices.values() if target not in mind.partner_spares),
    ]
    targets = view.targets(mind.seat)
    for wish in wishes:
        if wish is not None and wish in targets:
            return wish
    return _best(mind, lambda seat: 0 if seat in mind.partner_spares else _threat(mind, seat))


def _best(mind: Mind, worth: Callable[[int], float]) -> int:
    targets = mind.view.targets(mind.seat)
    return max(targets, key=lambda seat: worth(seat) * mind.rng.uniform(0.6, 1))


def _claims(mind: Mind, seat: int, role: Role) -> bool:
    return seat in mind.record.claimants(role)


def _threat(mind: Mind, seat: int) -> float:
    record, view = mind.record, mind.view
    # Those whom the town suspects are worth more alive.
    threat = (1.05 - record.odds.suspicion()[seat]) ** 2
    doctors = [s for s in record.claimants(Role.DOCTOR) if view.roles.get(s) is not Role.MAFIA]
    doctors_lost = sum(s not in view.alive for s in doctors)
    guard_about = record.odds.dealt[Role.DOCTOR] > doctors_lost
    last_night_failed = view.day > 1 and view.day - 1 not in record.victims
    if _claims(mind, seat, Role.POLICE):
        threat *= 4 if not guard_about else 0.3 if last_night_failed or doctors else 1.1
    elif _claims(mind, seat, Role.DOCTOR):
        busy = any(s in view.alive for s in record.claimants(Role.POLICE))
        threat *= 3 if busy or not view.rules.doctor_self else 0.7
    if record.chatter.suspects.get(seat) in (mind.seat, *mind.partners):
        threat *= 1.15
    if view.day == 1 and seat not in view.computers:
        threat *= FIRST_NIGHT_MERCY
    return threat


def _patient(mind: Mind) -> int:
    suspicion, targets = mind.suspicion(), mind.view.targets(mind.seat)
    police = [s for s in targets if _claims(mind, s, Role.POLICE) and suspicion[s] < 0.5]
    if police and mind.rng.random() < GUARDS_THE_POLICE:
        return min(police, key=suspicion.__getitem__)
    # Itself it knows to be town, but a doctor who never guards another is easy to play around.
    return _best(mind, lambda seat: 1 - suspicion[seat])


def _lead(mind: Mind) -> int:
    suspicion = mind.suspicion()
    checked = {finding.target for finding in mind.view.findings}
    # Nothing is learned from someone who is certain either way.
    return _best(
        mind, lambda s: 0 if s in checked else 0.01 + suspicion[s] * (1 - suspicion[s] ** 3)
    )
