"""One computer player's secrets and temperament, and what it makes of the record with them."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from mafia_irc.computer.levels import LEVELS, Level
from mafia_irc.computer.reasoning.claim_history import Finding
from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.odds import Knowledge
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.game import events as e
from mafia_irc.game.effects import STATUSES
from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.effects.block import BLOCK
from mafia_irc.game.effects.guard import GUARD
from mafia_irc.game.effects.track import TRACK
from mafia_irc.game.effects.vouch import BEFRIENDED
from mafia_irc.game.effects.watch import WATCH
from mafia_irc.game.folding import apply
from mafia_irc.game.moment import Status
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.rules import MAX_SEATS
from mafia_irc.game.spec import Tactics
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, Phase, Role

# How many times likelier an enemy of the town is than anyone else to be the one who...
WAS_CHOSEN_ON_A_QUIET_NIGHT = {GUARD: 0.15, BLOCK: 3.0}
LIVED_THROUGH_ITS_ATTACK = 2.0
STAYED_AT_HOME = 0.6
WAS_ONE_OF_A_VICTIMS_VISITORS = 4.0

HUNCH = 0.13  # the spread of its logarithm

_DAYTIME = (e.Voted, e.Judged, e.Requested, e.Claimed)


def is_in_the_record(event: e.Event) -> bool:
    """Most events are. A mind finds them there, and need not learn them."""
    return isinstance(event, _DAYTIME) and event.is_for(None)


class Mind:
    def __init__(self, seat: int, record: PublicRecord, rng: Random) -> None:
        self.seat = seat
        self.record = record
        self.rng = rng
        self.view = State()
        self.pliancy = rng.uniform(0.6, 1.4)  # how far others' opinions move it
        self._hunches = [rng.lognormvariate(0, HUNCH) for _ in range(MAX_SEATS)]
        self.findings: dict[int, str] = {}
        self.partner_wants: int | None = None  # the target that a person named in #mafia
        self.partner_spares: set[int] = set()  # and those that they ruled out
        self.agreed_role: str | None = None  # that a person on its team asked it to claim
        self.agreed_finding: Finding | None = None  # and to report
        self.agreed_choice: int | None = None  # for its own power, tonight
        self.agreed_votes: dict[int, int | None] = {}  # by day
        self.keeps_apart = False  # it was asked not to vote as they do
        self.stands_by: int | None = None  # who asked it never to vote against them
        self.asked_to_name: dict[str, int] = {}  # by the name of a `Pick`, for tonight
        self.named: set[int] = set()  # by its own powers, on the nights when they worked
        self.withstood: Counter[int] = Counter()  # its or its team's attacks, in a row
        self._hints: tuple[tuple[int, float], ...] = ()
        self._knowledge: Knowledge | None = None
        self._resolves: dict[str, float] = {}

    def learn(self, event: e.Event) -> None:
        match event:
            case e.PhaseBegan(Phase.DAY | Phase.NIGHT):
                self.partner_wants, self.partner_spares = None, set()
                self.agreed_choice = None
                self._resolves.clear()
            case e.Found(target=target, result=str(result)):
                self.findings[target] = result
                self._knowledge = None
            case e.StatusGained(BEFRIENDED.id, other=int(friend)):
                self._hints += ((friend, 0),)
            case e.Dealt() | e.Joined():
                self._knowledge = None
            case e.Dawn():
                self._review_night(event.deaths)
                self.asked_to_name.clear()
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
    def level(self) -> Level:
        return LEVELS[self.view.level]

    @property
    def is_merciful(self) -> bool:
        return max(1, self.view.day) <= self.level.merciful_rounds

    @property
    def slips(self) -> bool:
        """Does it play carelessly, for now?"""
        lapses = self.level.lapses
        return bool(lapses) and self._is_against_all_people and self.dares("slip", lapses)

    @property
    def is_ruthless(self) -> bool:
        return self.level.is_ruthless and self._is_against_all_people

    @property
    def _is_against_all_people(self) -> bool:
        team = self.view.partners(self.seat)
        people = set(range(len(self.view.names))).difference(self.view.computers)
        return self.camp is not Camp.HARMLESS and bool(people) and people.isdisjoint(team)

    @property
    def is_doomed(self) -> bool:
        """Has it been told of something that will kill it in the night?"""
        return any(
            s.seat == self.seat and STATUSES[s.status].each_night for s in self.view.statuses
        )

    @property
    def partners(self) -> list[int]:
        """The other living members of its team, if that plots."""
        return list(self.view.teammates(self.seat))

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.view.alive if seat != self.seat]

    def bound_to(self, status: Status) -> list[int | None]:
        """The others whom its statuses of that kind concern."""
        return [s.other for s in self.view.statuses if (s.status, s.seat) == (status.id, self.seat)]

    def dares(self, deed: str, chance: float) -> bool:
        """Its nerve for each deed is drawn once a day, so asking again does not wear it down."""
        if deed not in self._resolves:
            self._resolves[deed] = self.rng.random()
        return self._resolves[deed] < chance

    def hunch(self, seat: int) -> float:
        """How much more than the odds it suspects them. Before any vote it has little else."""
        hunch: float = self._hunches[seat] ** self.level.whim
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
        choices = self.view.choices.items()
        own = [(power, on[0]) for (by, power), on in choices if by == self.seat and on]
        results = [result for night, result in self.view.results if night == self.view.day]
        if e.Blocked(self.seat) in results:
            return
        attacked = {on[0] for (_by, power), on in choices if on and ABILITIES[power].kills}
        self.withstood = Counter({seat: self.withstood[seat] + 1 for seat in attacked})
        self.named.update(target for power, target in own if power != ATTACK)
        if not own:
            return
        effect, target = ABILITIES[own[-1][0]].effect, own[-1][1]
        seen = [seat for result in results if isinstance(result, e.Found) for seat in result.seen]
        if effect in WAS_CHOSEN_ON_A_QUIET_NIGHT and not deaths:
            self._hints += ((target, WAS_CHOSEN_ON_A_QUIET_NIGHT[effect]),)
        elif effect is STRIKE and target not in deaths:
            self._hints += ((target, LIVED_THROUGH_ITS_ATTACK),)
        elif effect is TRACK and not seen:
            self._hints += ((target, STAYED_AT_HOME),)
        elif effect is TRACK and set(seen) & set(deaths):
            self.findings[target] = Role.MAFIA
        elif effect is WATCH and target in deaths and len(seen) == 1:
            self.findings[seen[0]] = Role.MAFIA
        elif effect is WATCH and target in deaths:
            self._hints += tuple((seat, WAS_ONE_OF_A_VICTIMS_VISITORS) for seat in seen)
