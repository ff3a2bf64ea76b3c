"""What one player's claims add up to."""

from dataclasses import dataclass, replace

from mafia_irc.computer.reasoning.deals import ENEMIES, camp_of
from mafia_irc.game.events import Claimed
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal
from mafia_irc.game.terms import Role

TAKES_THIS_ROLE = 0.3

Finding = tuple[int, str]
"""A seat, and the role that it was found, or is said, to have."""


def is_damning(result: str) -> bool:
    return camp_of(result) in ENEMIES


def inherits(heir: str, role: str) -> float:
    """The chance that the one becomes the other, once a holder of that is dead."""
    spec = ROLES[heir]
    given = {effect.gives_role for effect in spec.passives}
    takes_any = Role.CITIZEN in given or spec.goal is Goal.NONE  # a citizen is what is left over
    return 1 if role in given else TAKES_THIS_ROLE * takes_any


@dataclass(frozen=True, slots=True)
class ClaimHistory:
    role: str
    day: int  # on which the role was claimed
    pressed: bool = False  # claimed when a bluff would gain most
    counters: bool = False  # claimed after all its places had been
    reports: tuple[Finding, ...] = ()
    retorts: frozenset[int] = frozenset()  # those reported on when already at odds with it
    changed: bool = False
    too_early: bool = False  # more findings than there have been nights

    @property
    def named(self) -> list[int]:
        return [seat for seat, result in self.reports if is_damning(result)]

    @property
    def cleared(self) -> list[int]:
        return [seat for seat, result in self.reports if not is_damning(result)]

    @property
    def is_hasty(self) -> bool:
        """It was claimed on the first day for no cause, which few who hold such a role do."""
        unforced = self.day == 1 and not self.pressed and not self.counters
        return unforced and not ROLES[self.role].tactics.volunteers

    def replacing(self, old: "ClaimHistory") -> "ClaimHistory":
        pardonable = old.role == Role.CITIZEN or inherits(old.role, self.role) > 0
        return replace(self, changed=old.changed or not pardonable)

    def reporting(self, claim: Claimed, nights: int, is_retort: bool) -> "ClaimHistory":
        spec = ROLES[self.role]
        if not spec.tactics.accuracy or claim.target is None or not claim.result:
            return self
        reports = dict(self.reports)
        is_new, before = claim.target not in reports, reports.get(claim.target, claim.result)
        reports[claim.target] = claim.result
        return replace(
            self,
            reports=tuple(reports.items()),
            retorts=self.retorts | {claim.target} if is_retort and is_new else self.retorts,
            changed=self.changed or is_damning(before) != is_damning(claim.result),
            too_early=self.too_early or (bool(spec.abilities) and len(reports) > nights),
        )
