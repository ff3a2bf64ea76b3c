"""What each player is worth naming, for each kind of power."""

from collections.abc import Callable, Mapping, Sequence

from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.game.moment import Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal, Pick
from mafia_irc.game.terms import Side

WARDS_THE_OBVIOUS = 0.85
WARDS_ITSELF = 1.25  # a factor, since it knows its own worth
GAMBLES = 0.4  # that whoever is likeliest to be guarded is not
ITS_ACCUSER = 0.6  # a factor, since their death would point back at it
WITHSTOOD = 0.4  # a factor, for each of its attacks that they lived through
TOWN_LOSES_AT = 0.5  # the share of the living who are its enemies

Worth = dict[int, float]


def _worth(role: str | None) -> float:
    return ROLES[role].tactics.worth if role else 1


def _protects(role: str | None) -> bool:
    return role is not None and any(effect.protects for effect in ROLES[role].effects)


def _unknown(mind: Mind, targets: Sequence[int]) -> Worth:
    # Nothing is learned from someone who is certain either way.
    suspicion = mind.suspicion()
    return {seat: 0.01 + suspicion[seat] * (1 - suspicion[seat] ** 3) for seat in targets}


def _suspect(mind: Mind, targets: Sequence[int]) -> Worth:
    suspicion = mind.suspicion()
    return {seat: 0.01 + suspicion[seat] for seat in targets}


def _ward(mind: Mind, targets: Sequence[int]) -> Worth:
    suspicion, record = mind.suspicion(), mind.record
    if mind.is_doomed and mind.seat in targets:
        return {mind.seat: 1}
    # One who always goes to the same player, or never to another, is easy to play around.
    heed = mind.dares("ward the obvious", WARDS_THE_OBVIOUS)
    return {
        seat: (1.01 - suspicion[seat])
        * (_worth(record.apparent_role(seat)) if heed else 1)
        * (WARDS_ITSELF if seat == mind.seat else 1)
        for seat in targets
    }


def _ally(mind: Mind, targets: Sequence[int]) -> Worth:
    suspicion, record = mind.suspicion(), mind.record
    sides = {seat: ROLES[role].side for seat in targets if (role := record.apparent_role(seat))}
    return {
        seat: (1.01 - suspicion[seat]) ** 3
        * (1 if sides.get(seat, Side.TOWN) is Side.TOWN else 0.1)
        for seat in targets
    }


def _threat(mind: Mind, targets: Sequence[int]) -> Worth:
    public, role_of = mind.record.odds.suspicion(), _roles_believed(mind)
    return {seat: (1.05 - public[seat]) * _worth(role_of[seat]) for seat in targets}


def _scapegoat(mind: Mind, targets: Sequence[int]) -> Worth:
    public = mind.record.odds.suspicion()
    return {seat: 0.01 + public[seat] for seat in targets}


def _victim(mind: Mind, targets: Sequence[int]) -> Worth:
    named = list(mind.view.attack_votes.values())
    return {seat: 0.01 + named.count(seat) for seat in targets}


def _legacy(mind: Mind, targets: Sequence[int]) -> Worth:
    """The side that is ahead is the one to join."""
    suspicion, alive = mind.suspicion(), mind.view.alive
    peril = min(1, sum(suspicion[seat] for seat in alive) / len(alive) / TOWN_LOSES_AT)

    def prospects(role: str) -> float:
        spec = ROLES[role]
        if spec.goal is not Goal.TEAM:
            return 0.01 if spec.goal is Goal.NONE else 0.25
        if camp_of(role) is Camp.HARMLESS:
            return (1.05 - peril) * (1.2 if spec.abilities else 1)
        return peril if camp_of(role) is Camp.MAFIA else 0.2

    shown = mind.view.roles
    return {
        seat: prospects(shown[seat])
        if seat in shown
        else suspicion[seat] * peril + (1 - suspicion[seat]) * (1.05 - peril)
        for seat in targets
    }


def _roles_believed(mind: Mind) -> dict[int, str | None]:
    """An enemy of the town knows its partners' claims to be false, and takes the rest as true."""
    seats = range(len(mind.view.names))
    return {seat: mind.record.apparent_role(seat) for seat in seats} | mind.known_roles()


def _prey(mind: Mind, targets: Sequence[int]) -> Worth:
    record, view = mind.record, mind.view
    public, role_of = record.odds.suspicion(), _roles_believed(mind)
    guards = [seat for seat, role in role_of.items() if _protects(role)]
    guards_dealt = sum(count for role, count in record.expected.items() if _protects(role))
    guard_about = guards_dealt > 0.5 + sum(seat not in view.alive for seat in guards)
    guard_about &= Trait.PIERCING not in ROLES[mind.role].traits
    last_night_failed = view.day > 1 and view.day - 1 not in record.victims
    likely_ward = max(targets, key=lambda s: 0 if s in guards else _worth(record.apparent_role(s)))
    is_obvious = likely_ward not in guards and _worth(record.apparent_role(likely_ward)) > 1
    worth = {}
    for seat in targets:
        role = role_of[seat]
        # Those whom the town suspects are worth more alive.
        worth[seat] = (1.05 - public[seat]) ** 2
        if mind.slips:
            worth[seat] = 1.05 - worth[seat] / 2
        elif role and Trait.IMMUNE in ROLES[role].traits:
            worth[seat] = 0
        elif seat == likely_ward and is_obvious and guard_about:
            is_wary = last_night_failed or guards or mind.is_ruthless
            worth[seat] *= 1.1 if not is_wary and mind.dares("gamble", GAMBLES) else 0.3
        elif seat in guards and seat in record.histories and view.rules.doctor_self:
            # With nobody better to guard, it guards itself.
            worth[seat] *= (3 if is_obvious else 0.1) * WITHSTOOD ** mind.withstood[seat]
        else:
            worth[seat] *= _worth(role) * WITHSTOOD ** mind.withstood[seat]
        if record.chatter.suspects.get(seat) in (mind.seat, *mind.partners):
            worth[seat] *= ITS_ACCUSER
    return worth


PICKS: Mapping[Pick, Callable[[Mind, Sequence[int]], Worth]] = {
    Pick.UNKNOWN: _unknown,
    Pick.SUSPECT: _suspect,
    Pick.WARD: _ward,
    Pick.ALLY: _ally,
    Pick.THREAT: _threat,
    Pick.PREY: _prey,
    Pick.SCAPEGOAT: _scapegoat,
    Pick.VICTIM: _victim,
    Pick.LEGACY: _legacy,
}
