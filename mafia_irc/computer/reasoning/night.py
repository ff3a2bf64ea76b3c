"""Whom to choose for a power."""

from collections.abc import Callable, Mapping, Sequence

from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.game.effects.love import LOVER
from mafia_irc.game.moment import Trait
from mafia_irc.game.moves import Act
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Ability, Pick
from mafia_irc.game.terms import ATTACK

FIRST_NIGHT_MERCY = 0.6  # the chance that people, who came to play, are passed over
WARDS_THE_OBVIOUS = 0.85
ACTS_UNAIMED = 0.4  # the chance, each night or day, that it uses a power that names nobody


def night_move(mind: Mind) -> Act | None:
    """The next choice that it wants to make or change now, if any."""
    view, seat = mind.view, mind.seat
    usable = view.usable(seat)
    own = [ability for ability in usable if ability.id != ATTACK]
    is_open = not view.choice_is_final(seat, ATTACK) and not view.has_passed(seat, ATTACK)
    if (
        len(own) < len(usable)
        and is_open
        and (named := (victim(mind),)) != view.choice(seat, ATTACK)
    ):
        return Act(seat, named, ATTACK)
    if seat in view.answered or any((seat, ability.id) in view.choices for ability in own):
        return None
    # A later ability is the payoff of an earlier one, so it waits until there is some.
    is_primed = any(held.seat == seat and held.other in view.alive for held in view.statuses)
    return next(
        filter(None, (_use(mind, one) for one in (own[::-1] if is_primed else own[:1]))), None
    )


def day_move(mind: Mind) -> Act | None:
    usable = mind.view.usable(mind.seat)
    return _use(mind, usable[0]) if usable and mind.view.day > 1 else None


def _use(mind: Mind, ability: Ability) -> Act | None:
    named: list[int] = []
    pick = _PICKS[mind.tactics.pick or ability.effect.pick]
    targets = _worth_naming(mind, ability)
    if len(targets) < ability.count or not (ability.count or mind.dares("act", ACTS_UNAIMED)):
        return None
    for _name in range(ability.count):
        named.append(_best(mind, pick(mind, [seat for seat in targets if seat not in named])))
    return Act(mind.seat, tuple(named), ability.id)


def victim(mind: Mind) -> int:
    """A person's choice, then a person's word, then the team's choice, and only then its own."""
    view = mind.view
    wishes = [
        *(target for actor, target in view.attack_votes.items() if actor not in view.computers),
        mind.partner_wants,
        *(target for target in view.attack_votes.values() if target not in mind.partner_spares),
    ]
    targets = view.targets(mind.seat, ATTACK)
    for wish in wishes:
        if wish is not None and wish in targets:
            return wish
    spared = {*mind.partner_spares, *mind.bound_to(LOVER)}
    return _best(mind, _prey(mind, [s for s in targets if s not in spared] or targets))


def _worth_naming(mind: Mind, ability: Ability) -> Sequence[int]:
    view, suspicion = mind.view, mind.suspicion()
    targets = view.targets(mind.seat, ability.id)
    if (mind.tactics.pick or ability.effect.pick) not in (Pick.SUSPECT, Pick.WARD):
        # Its team's victim is spoken for, and nothing is learned or done twice.
        done = (held.other for held in view.statuses if held.seat == mind.seat)
        spent = {*mind.findings, *view.attack_votes.values(), *done}
        fresh = tuple(seat for seat in targets if seat not in spent)
        targets = fresh if len(fresh) >= ability.count else targets
    return [seat for seat in targets if suspicion[seat] >= mind.tactics.certainty]


def _best(mind: Mind, worth: Mapping[int, float]) -> int:
    return max(worth, key=lambda seat: worth[seat] * mind.rng.uniform(0.6, 1))


def _worth(role: str | None) -> float:
    return ROLES[role].tactics.worth if role else 1


def _protects(role: str | None) -> bool:
    return role is not None and any(effect.protects for effect in ROLES[role].effects)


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
    if any(effect.kills for effect in ROLES[mind.role].effects):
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
    guards_dealt = sum(count for role, count in record.expected.items() if _protects(role))
    guard_about = guards_dealt > 0.5 + sum(seat not in view.alive for seat in guards)
    last_night_failed = view.day > 1 and view.day - 1 not in record.victims
    likely_ward = max(targets, key=lambda s: 0 if s in guards else _worth(record.apparent_role(s)))
    is_obvious = likely_ward not in guards and _worth(record.apparent_role(likely_ward)) > 1
    merciful = view.day == 1 and mind.dares("mercy", FIRST_NIGHT_MERCY)
    worth = {}
    for seat in targets:
        role = role_of[seat]
        # Those whom the town suspects are worth more alive.
        worth[seat] = (1.05 - public[seat]) ** 2
        if role and Trait.IMMUNE in ROLES[role].traits:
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
