"""The registry. Each file of this folder declares one role, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from mafia_irc.game.spec import RoleSpec, Side
from mafia_irc.game.terms import FIRST_FOUR, Role


def declared_in(module: ModuleType) -> RoleSpec:
    (spec,) = (value for value in vars(module).values() if isinstance(value, RoleSpec))
    return spec


def _rank(spec: RoleSpec) -> tuple[int, str]:
    if spec.id in FIRST_FOUR:
        return list(Role).index(Role(spec.id)) - len(Role), ""
    return list(Side).index(spec.side), spec.id


_FOUND = [declared_in(import_module(f"{__name__}.{file.name}")) for file in iter_modules(__path__)]

ROLES: dict[str, RoleSpec] = {spec.id: spec for spec in sorted(_FOUND, key=_rank)}
"""By id: the first four, then the town, the mafia, and those on their own side."""
