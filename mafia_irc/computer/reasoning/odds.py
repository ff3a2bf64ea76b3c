"""Who is the town's enemy? Bayes' rule over the deals that the recipe allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mafia_irc.computer.reasoning.claim_history import ClaimHistory, Finding, is_damning
from mafia_irc.computer.reasoning.deals import DEALS_PER_SEAT, Camp, Deals, camp_of, dealt_camp
from mafia_irc.computer.reasoning.deeds import Deeds
from mafia_irc.computer.reasoning.pool import Pool
from mafia_irc.computer.reasoning.testimony import Testimony
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Role

RECRUITS_A_NIGHT = 0.3  # who live on, where a role recruits
MOST_RECRUITED = 0.3  # as a share of the living


class Knowledge(NamedTuple):
    """What one player knows, or pretends to, beyond what is public."""

    roles: tuple[tuple[int, str], ...] = ()
    finder: str = Role.CITIZEN  # the role whose `findings` these are
    findings: tuple[Finding, ...] = ()
    hints: tuple[tuple[int, float], ...] = ()  # a seat, and a factor for its being an enemy


NO_SECRETS = Knowledge()


class Odds:
    """When a card is shown, the rest are dealt afresh and all the evidence is weighed again.

    Otherwise a sample would dwindle, and a card would say nothing of what else was drawn.
    """

    def __init__(
        self, rules: Rules, seats: int, pool: Pool, per_seat: int = DEALS_PER_SEAT
    ) -> None:
        self._seats, self._per_seat = seats, per_seat
        self.pool = pool
        """The cards that have not been shown."""
        self.testimony = Testimony(rules, pool.expected)
        self._histories: dict[int, ClaimHistory] = {}
        self._shown: dict[int, str] = {}
        self._settled: dict[int, Camp] = {}
        self._evidence: list[Callable[[Deeds], None]] = []
        self._deeds: Deeds | None = None
        self._alive: Sequence[int] = ()
        self._nights = 0
        self._reconsider()
        self.weigh_going_on(tuple(range(seats)), 0)

    def _reconsider(self) -> None:
        self._with_lies: Weights | None = None
        self._answers: dict[Knowledge, Sequence[float]] = {}
        self._martyrs: Sequence[float] | None = None

    # Evidence

    def weigh(self, evidence: Callable[[Deeds], None]) -> None:
        self._evidence.append(evidence)
        if self._deeds:
            evidence(self._deeds)
        self._reconsider()

    def weigh_history(self, seat: int, history: ClaimHistory) -> None:
        if self._histories.get(seat) != history:
            self._histories[seat] = history
            self._reconsider()

    def weigh_going_on(self, alive: tuple[int, ...], nights: int) -> None:
        if (alive, nights) != (self._alive, self._nights):
            if alive != self._alive:
                self.weigh(lambda deeds: deeds.going_on(alive))
            self._alive, self._nights = alive, nights
            self._reconsider()

    def reveal(self, seat: int, roles: Sequence[str]) -> None:
        """The seat has one of these roles now."""
        if len(roles) == 1:
            self._shown[seat] = roles[0]
        dealt = [role for role in roles if role in self.pool.expected]
        # With none of them in the pool, it has changed its role, as only the harmless do.
        camps = {dealt_camp(role) for role in dealt} or {Camp.HARMLESS}
        if len(camps) > 1:
            self.weigh(lambda d: d.insist(sum(d.deals.holding[camp][seat] for camp in camps)))
        elif seat not in self._settled:
            self._settled[seat], self._deeds = camps.pop(), None
            self.pool = self.pool.without(*dealt)
        self._reconsider()

    # Answers

    def suspicion(self, knowledge: Knowledge = NO_SECRETS) -> Sequence[float]:
        """Each seat's chance of being an enemy. Knowledge that fits no deal is ignored."""
        if knowledge not in self._answers:
            weights, deeds = self._given(knowledge), self._weighed()
            if weights.possible:
                chances = weights.chances(deeds.deals.enemy)
            elif knowledge is NO_SECRETS:
                chances = deeds.weights.chances(deeds.deals.enemy)
            else:
                chances = list(self.suspicion())
            recruits = deeds.recruiters * RECRUITS_A_NIGHT * self._nights
            for seat in self._alive if recruits else ():
                turned = min(MOST_RECRUITED, recruits / len(self._alive))
                for teller, history in self._histories.items():
                    if any(
                        s == seat and dealt_camp(r) is not camp_of(r) for s, r in history.reports
                    ):
                        turned = max(turned, 1 - chances[teller])
                chances[seat] += (1 - chances[seat]) * turned
            for seat, role in (*knowledge.roles, *self._shown.items()):
                if is_damning(role) or not recruits or seat not in self._alive:
                    chances[seat] = is_damning(role)
            self._answers[knowledge] = chances
        return self._answers[knowledge]

    def martyrdom(self) -> Sequence[float]:
        """Each seat's chance of wanting to be executed, as far as is public."""
        if self._martyrs is None:
            martyrs = self._weighed().deals.holding[Camp.MARTYR]
            self._martyrs = self._given(NO_SECRETS).chances(martyrs) if any(martyrs) else martyrs
        return self._martyrs

    def _weighed(self) -> Deeds:
        if self._deeds is None:
            deals = Deals(self._seats, self.pool.mixes, self._settled, self._per_seat)
            expected = Counter(self._shown.values())
            expected.update(self.pool.expected)
            self._deeds = Deeds(deals, expected)
            for evidence in self._evidence:
                evidence(self._deeds)
        return self._deeds

    def _given(self, knowledge: Knowledge) -> Weights:
        deeds, testimony = self._weighed(), self.testimony
        deals = deeds.deals
        if self._with_lies is None:
            self._with_lies = deeds.weights.copy()
            for seat, history in self._histories.items():
                testimony.weigh_lies(deals, self._with_lies, seat, history)
        weights, pool = self._with_lies.copy(), self.pool
        for seat, role in knowledge.roles:
            if seat not in self._settled:
                weights.keep(deals.holding[dealt_camp(role)][seat])
                pool = pool.without(role)
        testimony.weigh_findings(deals, weights, knowledge.finder, knowledge.findings)
        for seat, factor in knowledge.hints:
            weights.scale(deals.enemy[seat], factor)
        known = dict(knowledge.roles) | self._shown
        testimony.weigh_truths(deals, weights, self._histories, known, pool)
        return weights
