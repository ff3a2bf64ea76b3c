"""How votes, deaths and the game's going on bear on the deals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import or_

from mafia_irc.computer.reasoning.deals import Camp, Deals, camp_of
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game.moment import Stage, Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal

# How many times likelier the town's enemies are than others to do it, or to suffer it.
VOTES_AGAINST_PARTNER = 0.45
DOES_SO_ON_THE_FIRST_DAY = 0.92  # when it is a cheap way to be trusted later
VOTES_AGAINST_THE_TRUSTED = 1.6
LEADS_A_MISTAKE = 1.1  # is the first against someone harmless who is executed
WASTES_A_VOTE = 1.2
SPARES_PARTNER = 2.0
STANDS_UP_FOR_PARTNER = 1.19
KILLS_ACCUSER = 1.25
OVERLOOKS_THE_OBVIOUS = 1.6
FALLS_TO_ANOTHER_ATTACKER = 0.5
# How many times likelier a night is with a loner who attacks, by its victims: none, one, or more.
WITH_A_LONER = (0.3, 0.6, 6.0)
OUTLIVED_BY_A_RECRUIT = 0.5  # the chance that the dealt enemies are, where one of them recruits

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


class Deeds:
    def __init__(self, deals: Deals, expected: Mapping[str, float]) -> None:
        """`expected` is how many there are of each role, shown or not."""
        self.deals, self.weights = deals, Weights(deals.all)
        likeliest = max(chance for _deals, chance in deals.priors)
        for alike, chance in deals.priors:
            self.weights.scale(alike, chance / likeliest)
        specs = {ROLES[role]: count for role, count in expected.items()}
        effects = [effect for spec in specs for effect in spec.effects]
        loners = {spec: count for spec, count in specs.items() if camp_of(spec.id) is Camp.LONER}
        self._only_mafia_attack = not any(e.kills or e.stage < Stage.BLOCK for e in effects)
        self._loner_is_immune = all(Trait.IMMUNE in spec.traits for spec in loners) and not any(
            effect.kills == "anyone" for effect in effects
        )
        attackers = sum(
            count
            for spec, count in loners.items()
            if any(one.kills and one.count for one in spec.abilities)
        )
        self._loner_attacks = attackers and attackers / sum(loners.values())
        # Otherwise half of the heads is not yet a win, or the camps are not as they were dealt.
        self._ends_at_half = not any(spec.pardon for spec in specs) and not any(
            e.weight > 1 or e.gives_role or (e.kills and spec not in loners)
            for spec in specs
            for e in spec.effects
        )
        self.recruiters = min(1, sum(count for spec, count in specs.items() if _turns(spec.id)))
        """The chance of a role by which someone who was dealt as harmless becomes an enemy."""

    def attacks(self, alive: Sequence[int], victims: Mapping[int, int | None]) -> None:
        """Each of a night's victims, with whomever they last voted against."""
        deals, scale = self.deals, self.weights.scale
        for victim, their_suspect in victims.items():
            if self._only_mafia_attack:
                self.insist(deals.all ^ deals.mafia[victim])
            scale(deals.mafia[victim], FALLS_TO_ANOTHER_ATTACKER)
            if their_suspect is not None:
                scale(deals.enemy[their_suspect], KILLS_ACCUSER)
        factor = WITH_A_LONER[min(2, len(victims))]
        scale(self._loner_among(alive), 1 + self._loner_attacks * (factor - 1))

    def killing(self, victim: int) -> None:
        if self._loner_is_immune:
            self.insist(self.deals.all ^ self.deals.loner[victim])

    def going_on(self, alive: Sequence[int]) -> None:
        """The game has not ended, so a loner lives, or some mafia do and are fewer than half."""
        by_mafia = self.deals.counting(self.deals.mafia[seat] for seat in alive)
        undecided = by_mafia[1 : (len(alive) + 1) // 2 if self._ends_at_half else len(alive)]
        going = reduce(or_, undecided, self._loner_among(alive))
        if self.recruiters and len(alive) < len(self.deals.enemy):
            self.weights.scale(self.deals.all ^ going, self.recruiters * OUTLIVED_BY_A_RECRUIT)
        else:
            self.insist(going)

    def ballot(self, ballot: Ballot) -> None:
        mafia = self.deals.mafia
        self._votes(ballot)
        for accused, (voter, guilty) in product(ballot.accused, ballot.verdicts.items()):
            if guilty is not None and voter != accused:
                factor = 1 / SPARES_PARTNER if guilty else SPARES_PARTNER
                self.weights.scale(mafia[voter] & mafia[accused], factor)

    def leading(self, leader: int, executed: int) -> None:
        harmless = self.deals.holding[Camp.HARMLESS][executed]
        self.weights.scale(self.deals.enemy[leader] & harmless, LEADS_A_MISTAKE)

    def standing_up(self, speaker: int, defended: int) -> None:
        mafia = self.deals.mafia
        self.weights.scale(mafia[speaker] & mafia[defended], STANDS_UP_FOR_PARTNER)

    def insist(self, deals: int) -> None:
        """A sample, or a change of sides, may leave no deal that fits. It is then passed over."""
        if deals & self.weights.possible:
            self.weights.keep(deals)

    def _votes(self, ballot: Ballot) -> None:
        deals, scale, suspicion = self.deals, self.weights.scale, ballot.suspicion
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
        return reduce(or_, (self.deals.loner[seat] for seat in seats), 0)


def _turns(role: str) -> bool:
    spec = ROLES[role]
    recruits = spec.team.channel and any(effect.gives_role for effect in spec.effects)
    return bool(recruits) or spec.goal is Goal.NONE
