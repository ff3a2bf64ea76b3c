"""Who is mafia? Bayes' rule over every team that the deal allows.

Twelve seats allow 369,600 deals but at most 792 mafia teams. So only teams are listed, each as a
bit mask, and the ways to deal the town's roles around a team are counted instead of listed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import comb

from mafia_irc.game.events import Claimed
from mafia_irc.game.rules import Role

POWERS = (Role.POLICE, Role.DOCTOR)

# How players are assumed to behave. None of these is 0, so no lie or whim rules the truth out.
HOLDER_CLAIMS = 0.7
HOLDER_KEEPS_QUIET = 0.35
MAFIA_BLUFFS = 0.17
TOWN_BLUFFS = 0.015
BLUFF_FRAMES_TOWN = 0.45
BLUFF_BETRAYS_PARTNER = 0.08
TOWN_BLUFF_SAYS_EITHER = 0.5

# How many times likelier mafia are than town to do it.
CHANGES_STORY = 3.0
VOTES_AGAINST_PARTNER = 0.45
VOTES_AGAINST_THE_TRUSTED = 1.6
SPARES_PARTNER = 2.0
KILLS_ACCUSER = 1.25
OVERLOOKS_THE_OBVIOUS = 1.6
SEEMED_SAVED = 0.15

OBVIOUS = 0.7  # a chance of being mafia


@dataclass(frozen=True, slots=True)
class Ballot:
    """A finished voting phase. In `votes` and `verdicts`, None is an abstention."""

    day: int
    alive: tuple[int, ...]
    accused: tuple[int, ...]
    votes: Mapping[int, int | None]
    verdicts: Mapping[int, bool | None]

    def choice(self, voter: int) -> tuple[int | None, bool | None]:
        return self.votes.get(voter), self.verdicts.get(voter)


@dataclass(frozen=True, slots=True)
class Story:
    """What one player's claims add up to."""

    role: str
    reports: tuple[tuple[int, bool], ...] = ()  # a seat, and whether it was called mafia
    changed: bool = False
    too_early: bool = False  # more findings than there have been nights

    def add(self, claim: Claimed, nights: int) -> "Story":
        same_role = claim.role is self.role
        reports = dict(self.reports) if same_role else {}
        changed = self.changed or not (same_role or self.role is Role.CITIZEN)
        too_early = self.too_early and same_role
        if claim.role is Role.POLICE and claim.target is not None and claim.result:
            is_mafia = claim.result is Role.MAFIA
            changed = changed or reports.get(claim.target, is_mafia) != is_mafia
            reports[claim.target] = is_mafia
            too_early = too_early or len(reports) > nights
        return Story(claim.role, tuple(reports.items()), changed, too_early)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What one player knows, or pretends to, beyond what is public."""

    roles: tuple[tuple[int, str], ...] = ()
    town: tuple[int, ...] = ()
    probably_town: tuple[int, ...] = ()


NO_SECRETS = Knowledge()


def _mask(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats))


@cache
def _town_claims(seats: int, places: int, claimants: int, credible: int) -> float:
    """The chance that `claimants` of these town seats claim a role that `places` of them hold."""
    return sum(
        comb(credible, honest)
        * comb(seats - honest, places - honest)
        * HOLDER_CLAIMS**honest
        * HOLDER_KEEPS_QUIET ** (places - honest)
        * TOWN_BLUFFS ** (claimants - honest)
        for honest in range(min(credible, places) + 1)
    )


class Odds:
    def __init__(self, deck: Sequence[str], stories: Mapping[int, Story]) -> None:
        self.dealt = Counter(deck)
        self._seats = range(len(deck))
        self._stories = stories
        self._shown: dict[int, str] = {}
        teams = combinations(self._seats, self.dealt[Role.MAFIA])
        self._members = {_mask(team): team for team in teams}
        self._weights = dict.fromkeys(self._members, 1.0)
        self._standing = tuple(self._seats)
        self._answers: dict[Knowledge, Sequence[float]] = {}

    def reconsider(self) -> None:
        self._answers.clear()

    def reveal(self, seat: int, role: str) -> None:
        self._shown[seat] = role
        self.reconsider()

    def weigh_attack(self, victim: int, their_suspect: int | None) -> None:
        self._weights = {t: w for t, w in self._weights.items() if not t >> victim & 1}
        if their_suspect is not None:
            self._scale([their_suspect], KILLS_ACCUSER)
        self.reconsider()

    def weigh_going_on(self, alive: tuple[int, ...]) -> None:
        """The game has not ended, so some mafia live, and they are fewer than half."""
        if alive != self._standing:
            self._standing, living = alive, _mask(alive)
            self._weights = {
                team: weight
                for team, weight in self._weights.items()
                if 0 < 2 * (team & living).bit_count() < len(alive)
            }
            self.reconsider()

    def weigh_ballots(self, ballots: Iterable[Ballot]) -> None:
        suspicion = self.suspicion()
        for ballot in ballots:
            self._weigh_votes(ballot, suspicion)
            for accused, (voter, guilty) in product(ballot.accused, ballot.verdicts.items()):
                if guilty is not None and voter != accused:
                    self._scale([voter, accused], SPARES_PARTNER ** (-1 if guilty else 1))
        # Keep a long game's weights within a float's range.
        most = max(self._weights.values())
        self._weights = {team: max(w / most, 1e-9) for team, w in self._weights.items()}
        self.reconsider()

    def _weigh_votes(self, ballot: Ballot, suspicion: Sequence[float]) -> None:
        usual = sum(suspicion[seat] for seat in ballot.alive) / len(ballot.alive)
        obvious = [seat for seat in ballot.alive if suspicion[seat] > OBVIOUS]
        tally = Counter(ballot.accused)
        for voter, target in ballot.votes.items():
            if target is None or target == voter:
                continue
            # To join a crowd against a partner costs less than to start one.
            self._scale([voter, target], VOTES_AGAINST_PARTNER ** (1 / (1 + tally[target])))
            tally[target] += 1
            if suspicion[target] < usual / 2:
                self._scale([voter], VOTES_AGAINST_THE_TRUSTED)
            if obvious and target not in obvious and voter not in obvious:
                self._scale([voter, obvious[0]], OVERLOOKS_THE_OBVIOUS)

    def _scale(self, all_mafia: Iterable[int], factor: float) -> None:
        mask, weights = _mask(all_mafia), self._weights
        for team in weights:
            if team & mask == mask:
                weights[team] *= factor

    def suspicion(self, knowledge: Knowledge = NO_SECRETS) -> Sequence[float]:
        """Each seat's chance of being mafia. A pretence that the facts rule out is ignored."""
        if knowledge not in self._answers:
            weights = self._given(knowledge)
            total = sum(weights.values())
            if not total:
                return self.suspicion()
            chances = [0.0 for _ in self._seats]
            for team, weight in weights.items():
                for seat in self._members[team]:
                    chances[seat] += weight / total
            self._answers[knowledge] = chances
        return self._answers[knowledge]

    def _given(self, knowledge: Knowledge) -> dict[int, float]:
        known = {**dict(knowledge.roles), **self._shown}
        mafia = _mask(seat for seat in known if known[seat] is Role.MAFIA)
        settled = _mask([*known, *knowledge.town])
        likely = _mask(knowledge.probably_town)
        slippery = _mask(s for s, t in self._stories.items() if t.changed or t.role is Role.MAFIA)
        weights = {
            team: weight
            * CHANGES_STORY ** (team & slippery).bit_count()
            * SEEMED_SAVED ** (team & likely).bit_count()
            for team, weight in self._weights.items()
            if team & settled == mafia
        }
        for role in POWERS:
            self._weigh_claims(weights, role, known)
        return weights

    def _weigh_claims(self, weights: dict[int, float], role: str, known: dict[int, str]) -> None:
        tales = [_Tale(s, story) for s, story in self._stories.items() if story.role is role]
        if not tales:
            return
        town: list[str] = [held for held in known.values() if held is not Role.MAFIA]
        seats = len(self._seats) - self.dealt[Role.MAFIA] - len(town)
        places = min(seats, max(0, self.dealt[role] - town.count(role)))
        for team in weights:
            chance, claimants, credible = 1.0, 0, 0
            for tale in tales:
                fits = tale.possible and team & tale.about == tale.named
                if team & tale.teller:
                    chance *= tale.as_bluff(team)
                elif tale.seat in known:
                    honest = fits and known[tale.seat] is role
                    chance *= HOLDER_CLAIMS if honest else TOWN_BLUFFS * tale.as_guess
                else:
                    claimants += 1
                    credible += fits
                    chance *= 1 if fits else tale.as_guess
            weights[team] *= chance * _town_claims(seats, places, claimants, credible)


class _Tale:
    """A story as bit masks, to be held against many teams."""

    def __init__(self, seat: int, story: Story) -> None:
        self.seat = seat
        self.teller = 1 << seat
        self.possible = not story.too_early
        self.about = _mask(target for target, _ in story.reports)
        self.named = _mask(target for target, is_mafia in story.reports if is_mafia)
        self.as_guess = TOWN_BLUFF_SAYS_EITHER ** len(story.reports)

    def as_bluff(self, team: int) -> float:
        cleared = self.about ^ self.named
        return (
            MAFIA_BLUFFS
            * BLUFF_BETRAYS_PARTNER ** (self.named & team).bit_count()
            * (1 - BLUFF_BETRAYS_PARTNER) ** (cleared & team).bit_count()
            * BLUFF_FRAMES_TOWN ** (self.named & ~team).bit_count()
            * (1 - BLUFF_FRAMES_TOWN) ** (cleared & ~team).bit_count()
        )
