"""One computer player's secrets and temperament, and what it makes of the record with them."""

from collections.abc import Sequence
from random import Random

from mafia_irc.computer.reasoning.claim_history import Finding
from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.odds import Knowledge
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import MAX_SEATS
from mafia_irc.game.spec import Effect
from mafia_irc.game.state import State, apply
from mafia_irc.game.tactics import Tactics
from mafia_irc.game.terms import Phase, Role

# How many times likelier an enemy of the town is than anyone else to be the one who...
WAS_CHOSEN_ON_A_QUIET_NIGHT = {Effect.GUARD: 0.15, Effect.BLOCK: 3.0}
LIVED_THROUGH_ITS_ATTACK = 2.0
STAYED_AT_HOME = 0.6
WAS_ONE_OF_A_VICTIMS_VISITORS = 4.0

HUNCH = 0.13  # the spread of its logarithm

DAYTIME = (e.Voted, e.Judged, e.Requested, e.Claimed)
"""Most events are these. A mind finds them in the record, and need not learn them."""


class Mind:
    def __init__(self, seat: int, record: PublicRecord, rng: Random) -> None:
        self.seat = seat
        self.record = record
        self.rng = rng
        self.view = State()
        self.pliancy = rng.uniform(0.6, 1.4)  # how far others' opinions move it
        self._hunches = [rng.lognormvariate(0, HUNCH) for _ in range(MAX_SEATS)]
        self.findings: dict[int, str] = {}
        self.is_decoy = False  # its claim is a citizen's ruse, to be taken back
        self.partner_wants: int | None = None  # the target that a person named in #mafia
        self.partner_spares: set[int] = set()  # and those that they ruled out
        self._hints: tuple[tuple[int, float], ...] = ()
        self._knowledge: Knowledge | None = None
        self._resolves: dict[str, float] = {}

    def learn(self, event: e.Event) -> None:
        match event:
            case e.PhaseBegan(Phase.DAY | Phase.NIGHT):
                self.partner_wants, self.partner_spares = None, set()
                self._resolves.clear()
            case e.Found(_, target, str(result)):
                self.findings[target] = result
                self._knowledge = None
            case e.Dawn():
                self._review_night(event.deaths)
                self._knowledge = None
        self.view = apply(self.view, event)

    @property
    def role(self) -> str:
        return self.view.roles[self.seat]

    @property
    def tactics(self) -> Tactics:
        return ROLES[self.role].tactics

    @property
    def camp(self) -> Camp:
        return camp_of(self.role)

    @property
    def partners(self) -> list[int]:
        """The other living mafia, if it is one."""
        return [s for s in self.view.mafia if s != self.seat] if self.camp is Camp.MAFIA else []

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.view.alive if seat != self.seat]

    def dares(self, deed: str, chance: float) -> bool:
        """Its nerve for each deed is drawn once a day, so asking again does not wear it down."""
        if deed not in self._resolves:
            self._resolves[deed] = self.rng.random()
        return self._resolves[deed] < chance

    def hunch(self, seat: int) -> float:
        """How much more than the odds it suspects them. Before any vote it has little else."""
        hunch = self._hunches[seat]
        return hunch if self.record.ballots else hunch * hunch

    def suspicion(self) -> Sequence[float]:
        """Each seat's chance of being the town's enemy. A liar gets what its cover would."""
        if self.camp is not Camp.HARMLESS:
            return self.record.odds.suspicion(self._cover())
        self._knowledge = self._knowledge or self._recall()
        return self.record.odds.suspicion(self._knowledge)

    def known_roles(self) -> dict[int, str]:
        testimony = self.record.odds.testimony
        found = {s: testimony.role_shown_by(self.role, r) for s, r in self.findings.items()}
        told = {s: self.view.roles[s] for s in (self.seat, *self.view.partners(self.seat))}
        return {seat: role for seat, role in found.items() if role} | told

    def _recall(self) -> Knowledge:
        roles = self.known_roles()
        unsure = tuple(finding for finding in self.findings.items() if finding[0] not in roles)
        return Knowledge(tuple(roles.items()), self.role, unsure, self._hints)

    def _cover(self) -> Knowledge:
        history = self.record.histories.get(self.seat)
        if history is None or camp_of(history.role) is not Camp.HARMLESS:
            return Knowledge(((self.seat, Role.CITIZEN),))
        reports: tuple[Finding, ...] = history.reports
        return Knowledge(((self.seat, history.role),), history.role, reports)

    def _review_night(self, deaths: Sequence[int]) -> None:
        """What its own power shows, now that it knows who died."""
        power, target = self.view.power(self.seat), self.view.choice(self.seat)
        results = [result for night, result in self.view.results if night == self.view.day]
        if not power or target is None or e.Blocked(self.seat) in results:
            return
        seen = [seat for result in results if isinstance(result, e.Found) for seat in result.seen]
        if power.effect in WAS_CHOSEN_ON_A_QUIET_NIGHT and not deaths:
            self._hints += ((target, WAS_CHOSEN_ON_A_QUIET_NIGHT[power.effect]),)
        elif power.effect is Effect.ATTACK and target not in deaths:
            self._hints += ((target, LIVED_THROUGH_ITS_ATTACK),)
        elif power.effect is Effect.TRACK and not seen:
            self._hints += ((target, STAYED_AT_HOME),)
        elif power.effect is Effect.TRACK and set(seen) & set(deaths):
            self.findings[target] = Role.MAFIA
        elif power.effect is Effect.WATCH and target in deaths and len(seen) == 1:
            self.findings[seen[0]] = Role.MAFIA
        elif power.effect is Effect.WATCH and target in deaths:
            self._hints += tuple((seat, WAS_ONE_OF_A_VICTIMS_VISITORS) for seat in seen)
