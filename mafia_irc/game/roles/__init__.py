"""The registry. Each file of this folder declares one role, and is found by being here."""

from collections.abc import Mapping

from mafia_irc.game.effects import declared_in
from mafia_irc.game.effects.guess import DECOY
from mafia_irc.game.spec import Ability, RoleSpec
from mafia_irc.game.terms import Role, Side


def _rank(spec: RoleSpec) -> tuple[int, str]:
    if spec.id in list(Role):
        return list(Role).index(Role(spec.id)) - len(Role), ""
    return list(Side).index(spec.side), spec.id


ROLES: dict[str, RoleSpec] = {
    spec.id: spec for spec in sorted(declared_in(__name__, RoleSpec), key=_rank)
}
"""By id: the first four, and then side by side."""

ABILITIES: dict[str, Ability] = {
    ability.id: ability for spec in ROLES.values() for ability in (*spec.all_abilities, DECOY)
}


def side(role: str) -> str:
    """Whom a role plays for: its team, or else itself."""
    held = ROLES[role].side
    return role if held is Side.OWN else held


def in_order(counts: Mapping[str, int]) -> dict[str, int]:
    """The roles that have any, in the registry's order."""
    return {role: counts[role] for role in ROLES if counts.get(role)}
