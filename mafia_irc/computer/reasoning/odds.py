"""Who is the town's enemy? Bayes' rule over the deals that the deck allows."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from mafia_irc.computer.reasoning.claim_history import ClaimHistory, Finding
from mafia_irc.computer.reasoning.deals import DEALS_PER_SEAT, Camp, camp_of, deals_of
from mafia_irc.computer.reasoning.testimony import Testimony
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game.moment import Stage, Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Role

# How many times likelier the town's enemies are than others to do it, or to suffer it.
VOTES_AGAINST_PARTNER = 0.45
DOES_SO_ON_THE_FIRST_DAY = 0.92  # when it is a cheap way to be trusted later
VOTES_AGAINST_THE_TRUSTED = 1.6
WASTES_A_VOTE = 1.2
SPARES_PARTNER = 2.0
KILLS_ACCUSER = 1.25
OVERLOOKS_THE_OBVIOUS = 1.6
FALLS_TO_ANOTHER_ATTACKER = 0.5
# How many times likelier a night is with a loner alive, by its victims: none, one, or more.
WITH_A_LONER = (0.3, 0.6, 6.0)

OBVIOUS = 0.7  # a chance of being an enemy


@dataclass(frozen=True, slots=True)
class Ballot:
    """A finished voting phase. In `votes` and `verdicts`, None is an abstention."""

    day: int
    alive: tuple[int, ...]
    accused: tuple[int, ...]
    votes: Mapping[int, int | None]
    verdicts: Mapping[int, bool | None]
    suspicion: Sequence[float]  # as it closed: nobody is blamed for what came out later

    def choice(self, voter: int) -> tuple[int | None, bool | None]:
        return self.votes.get(voter), self.verdicts.get(voter)


class Knowledge(NamedTuple):
    """What one player knows, or pretends to, beyond what is public."""

    roles: tuple[tuple[int, str], ...] = ()
    finder: str = Role.CITIZEN  # the role whose `findings` these are
    findings: tuple[Finding, ...] = ()
    hints: tuple[tuple[int, float], ...] = ()  # a seat, and a factor for its being an enemy


NO_SECRETS = Knowledge()


class Odds:
    def __init__(
        self,
        rules: Rules,
        deck: Mapping[str, int],
        per_seat: int = DEALS_PER_SEAT,
        drawable: Collection[str] = (),
    ) -> None:
        """Where the draw is hidden, `deck` is a guess, and any `drawable` role could be in it."""
        self._deals = deals_of(deck, per_seat)
        possible = Counter(deck) | Counter(drawable)
        self.testimony = Testimony(rules, possible, self._deals)
        specs = [ROLES[role] for role in possible]
        effects = [effect for spec in specs for effect in spec.effects]
        self._only_mafia_attack = not any(e.kills or e.stage < Stage.BLOCK for e in effects)
        loners = [spec for spec in specs if camp_of(spec.id) is Camp.LONER]
        self._loner_is_immune = all(Trait.IMMUNE in spec.traits for spec in loners) and not any(
            effect.kills == "anyone" for effect in effects
        )
        # Then half of the heads is not yet a win, or the camps are not as they were dealt.
        self._ends_at_half = (
            not drawable
            and not any(
                e.weight > 1 or e.gives_role or (e.kills and spec not in loners)
                for spec in specs
                for e in spec.effects
            )
            and not any(spec.pardon for spec in specs)
        )
        self._histories: dict[int, ClaimHistory] = {}
        self._shown: dict[int, str] = {}
        self._deeds = Weights(self._deals.all)  # from all that is public, other than claims
        self._standing = tuple(range(len(self._deals.enemy)))
        self._reconsider()

    def _reconsider(self) -> None:
        self._with_lies: Weights | None = None
        self._answers: dict[Knowledge, Sequence[float]] = {}
        self._martyrs: Sequence[float] | None = None

    # Evidence

    def weigh_history(self, seat: int, history: ClaimHistory) -> None:
        if self._histories.get(seat) != history:
            self._histories[seat] = history
            self._reconsider()

    def reveal(self, seat: int, role: str) -> None:
        self._shown[seat] = role
        self._insist(self._deals.holding[camp_of(role)][seat])

    def weigh_attacks(self, victims: Mapping[int, int | None]) -> None:
        """Each of a night's victims, with whomever they last voted against."""
        deals = self._deals
        for victim, their_suspect in victims.items():
            if self._only_mafia_attack:
                self._insist(deals.all ^ deals.mafia[victim])
            self._deeds.scale(deals.mafia[victim], FALLS_TO_ANOTHER_ATTACKER)
            if their_suspect is not None:
                self._deeds.scale(deals.enemy[their_suspect], KILLS_ACCUSER)
        self._deeds.scale(self._loner_among(self._standing), WITH_A_LONER[min(2, len(victims))])
        self._reconsider()

    def weigh_killing(self, victim: int) -> None:
        if self._loner_is_immune:
            self._insist(self._deals.all ^ self._deals.loner[victim])

    def weigh_going_on(self, alive: tuple[int, ...]) -> None:
        """The game has not ended, so a loner lives, or some mafia do and are fewer than half."""
        if alive != self._standing:
            self._standing = alive
            by_mafia = self._deals.counting(self._deals.mafia[seat] for seat in alive)
            undecided = by_mafia[1 : (len(alive) + 1) // 2 if self._ends_at_half else len(alive)]
            self._insist(reduce(or_, undecided, self._loner_among(alive)))

    def weigh_ballots(self, ballots: Iterable[Ballot]) -> None:
        mafia = self._deals.mafia
        for ballot in ballots:
            self._weigh_votes(ballot)
            for accused, (voter, guilty) in product(ballot.accused, ballot.verdicts.items()):
                if guilty is not None and voter != accused:
                    factor = 1 / SPARES_PARTNER if guilty else SPARES_PARTNER
                    self._deeds.scale(mafia[voter] & mafia[accused], factor)
        self._reconsider()

    def _weigh_votes(self, ballot: Ballot) -> None:
        deals, scale, suspicion = self._deals, self._deeds.scale, ballot.suspicion
        usual = sum(suspicion[seat] for seat in ballot.alive) / len(ballot.alive)
        obvious = [seat for seat in ballot.alive if suspicion[seat] > OBVIOUS]
        tally = Counter(ballot.accused)
        betrays = DOES_SO_ON_THE_FIRST_DAY if ballot.day == 1 else VOTES_AGAINST_PARTNER
        for voter in ballot.alive:
            if ballot.choice(voter) in ((None, None), (voter, None)):
                scale(deals.enemy[voter], WASTES_A_VOTE)
        for voter, target in ballot.votes.items():
            if target is None or target == voter:
                continue
            # To join a crowd against a partner costs less than to start one.
            factor = betrays ** (1 / (1 + tally[target]))
            scale(deals.mafia[voter] & deals.mafia[target], factor)
            tally[target] += 1
            if suspicion[target] < usual / 2:
                scale(deals.all ^ deals.holding[Camp.HARMLESS][voter], VOTES_AGAINST_THE_TRUSTED)
            if obvious and target not in obvious and voter not in obvious:
                scale(deals.mafia[voter] & deals.mafia[obvious[0]], OVERLOOKS_THE_OBVIOUS)

    def _loner_among(self, seats: Iterable[int]) -> int:
        return reduce(or_, (self._deals.loner[seat] for seat in seats), 0)

    def _insist(self, deals: int) -> None:
        """A sample may hold no deal that fits every fact. The newest then wins."""
        self._deeds.keep(deals)
        if not self._deeds.possible:
            self._deeds = Weights(deals or self._deals.all)
        self._reconsider()

    # Answers

    def suspicion(self, knowledge: Knowledge = NO_SECRETS) -> Sequence[float]:
        """Each seat's chance of being an enemy. Knowledge that fits no deal is ignored."""
        if knowledge not in self._answers:
            weights = self._given(knowledge)
            if not weights.possible:
                return self.suspicion()
            self._answers[knowledge] = weights.chances(self._deals.enemy)
        return self._answers[knowledge]

    def martyrdom(self) -> Sequence[float]:
        """Each seat's chance of wanting to be executed, as far as is public."""
        if self._martyrs is None:
            martyrs = self._deals.holding[Camp.MARTYR]
            self._martyrs = self._given(NO_SECRETS).chances(martyrs) if any(martyrs) else martyrs
        return self._martyrs

    def _given(self, knowledge: Knowledge) -> Weights:
        if self._with_lies is None:
            self._with_lies = self._deeds.copy()
            for seat, history in self._histories.items():
                self.testimony.weigh_lies(self._with_lies, seat, history)
        weights = self._with_lies.copy()
        for seat, role in knowledge.roles:
            weights.keep(self._deals.holding[camp_of(role)][seat])
        self.testimony.weigh_findings(weights, knowledge.finder, knowledge.findings)
        for seat, factor in knowledge.hints:
            weights.scale(self._deals.enemy[seat], factor)
        self.testimony.weigh_truths(weights, self._histories, dict(knowledge.roles) | self._shown)
        return weights
