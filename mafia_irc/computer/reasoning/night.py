"""Whom to choose at night."""

from collections.abc import Callable, Mapping, Sequence

from mafia_irc.computer.reasoning.deals import Camp
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.game.moves import Act
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Defence, Effect
from mafia_irc.game.tactics import Pick
from mafia_irc.game.terms import ATTACK

FIRST_NIGHT_MERCY = 0.6  # the chance that people, who came to play, are passed over
WARDS_THE_OBVIOUS = 0.85
PROTECTIONS = (Effect.GUARD, Effect.INTERCEPT)


def night_move(mind: Mind) -> Act | None:
    """The next choice that it wants to make or change now, if any."""
    view, seat = mind.view, mind.seat
    for power in view.powers(seat):
        targets = view.targets(seat, power)
        if not targets or view.choice_is_final(seat, power) or view.has_passed(seat, power):
            continue
        if power == ATTACK:
            target: int | None = victim(mind)
        elif view.choice(seat, power) is None:
            target = _own_choice(mind, targets)
        else:
            continue
        if target is not None and target != view.choice(seat, power):
            return Act(seat, target, power if view.is_second(seat, power) else None)
    return None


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
    return _best(mind, _prey(mind, [s for s in targets if s not in mind.partner_spares] or targets))


def _own_choice(mind: Mind, targets: Sequence[int]) -> int | None:
    suspicion = mind.suspicion()
    # Its team's victim is spoken for, and nothing is learned twice.
    spent = {*mind.findings, *(mind.view.choices.values() if mind.camp is Camp.MAFIA else ())}
    if mind.tactics.pick not in (Pick.SUSPECT, Pick.WARD):
        targets = [seat for seat in targets if seat not in spent] or targets
    targets = [seat for seat in targets if suspicion[seat] >= mind.tactics.certainty]
    return _best(mind, _PICKS[mind.tactics.pick](mind, targets)) if targets else None


def _best(mind: Mind, worth: Mapping[int, float]) -> int:
    return max(worth, key=lambda seat: worth[seat] * mind.rng.uniform(0.6, 1))


def _worth(role: str | None) -> float:
    return ROLES[role].tactics.worth if role else 1


def _protects(role: str | None) -> bool:
    power = ROLES[role].power if role else None
    return power is not None and power.effect in PROTECTIONS


def _unknown(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    # Nothing is learned from someone who is certain either way.
    suspicion = mind.suspicion()
    return {seat: 0.01 + suspicion[seat] * (1 - suspicion[seat] ** 3) for seat in targets}


def _suspect(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    suspicion = mind.suspicion()
    return {seat: 0.01 + suspicion[seat] for seat in targets}


def _ward(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    suspicion, record = mind.suspicion(), mind.record
    # One who always goes to the same player, or never to another, is easy to play around.
    heed = mind.dares("ward the obvious", WARDS_THE_OBVIOUS)
    return {
        seat: (1.01 - suspicion[seat]) * (_worth(record.apparent_role(seat)) if heed else 1)
        for seat in targets
    }


def _threat(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    power = ROLES[mind.role].power
    if power and power.effect is Effect.ATTACK:
        return _prey(mind, targets)
    public, role_of = mind.record.odds.suspicion(), _roles_believed(mind)
    return {seat: (1.05 - public[seat]) * _worth(role_of[seat]) for seat in targets}


def _scapegoat(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    public = mind.record.odds.suspicion()
    return {seat: 0.01 + public[seat] for seat in targets}


def _roles_believed(mind: Mind) -> dict[int, str | None]:
    """An enemy of the town knows its partners' claims to be false, and takes the rest as true."""
    seats = range(len(mind.view.names))
    return {seat: mind.record.apparent_role(seat) for seat in seats} | mind.known_roles()


def _prey(mind: Mind, targets: Sequence[int]) -> dict[int, float]:
    record, view = mind.record, mind.view
    public, role_of = record.odds.suspicion(), _roles_believed(mind)
    guards = [seat for seat, role in role_of.items() if _protects(role)]
    guards_dealt = sum(count for role, count in view.deck.items() if _protects(role))
    guard_about = guards_dealt > sum(seat not in view.alive for seat in guards)
    last_night_failed = view.day > 1 and view.day - 1 not in record.victims
    likely_ward = max(targets, key=lambda s: 0 if s in guards else _worth(record.apparent_role(s)))
    is_obvious = likely_ward not in guards and _worth(record.apparent_role(likely_ward)) > 1
    merciful = view.day == 1 and mind.dares("mercy", FIRST_NIGHT_MERCY)
    worth = {}
    for seat in targets:
        role = role_of[seat]
        # Those whom the town suspects are worth more alive.
        worth[seat] = (1.05 - public[seat]) ** 2
        if role and ROLES[role].defence is Defence.IMMUNE:
            worth[seat] = 0
        elif seat == likely_ward and is_obvious and guard_about:
            worth[seat] *= 0.3 if last_night_failed or guards else 1.1
        elif seat in guards and seat in record.histories and view.rules.doctor_self:
            worth[seat] *= 3 if is_obvious else 0.7
        else:
            worth[seat] *= _worth(role)
        if record.chatter.suspects.get(seat) in (mind.seat, *mind.partners):
            worth[seat] *= 1.15
        if merciful and seat not in view.computers:
            worth[seat] /= 2
    return worth


_PICKS: Mapping[Pick, Callable[[Mind, Sequence[int]], dict[int, float]]] = {
    Pick.UNKNOWN: _unknown,
    Pick.SUSPECT: _suspect,
    Pick.WARD: _ward,
    Pick.THREAT: _threat,
    Pick.SCAPEGOAT: _scapegoat,
}
