"""How claims and findings bear on the deals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import comb

from mafia_irc.computer.reasoning.claim_history import ClaimHistory, Finding, is_damning
from mafia_irc.computer.reasoning.deals import ENEMIES, Camp, Deals, camp_of
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game.effects.frame import FRAME
from mafia_irc.game.effects.identify import IDENTIFY
from mafia_irc.game.effects.investigate import INVESTIGATE, appearance
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Role

# How players are assumed to behave. None of these is 0, so no lie or whim rules the truth out.
HOLDER_CLAIMS = 0.7
HOLDER_KEEPS_QUIET = 0.35
HOLDER_IS_HASTY = 0.2  # of those claims
ENEMY_BLUFFS = 0.29  # shared among the roles that it could pose as
ENEMY_BLUFFS_WHEN_PRESSED = 0.5
MARTYR_BLUFFS = 0.8
TOWN_BLUFFS = 0.01
TOWN_PLAYS_DECOY = 0.05
BLUFF_FRAMES_TOWN = 0.45
BLUFF_BETRAYS_PARTNER = 0.1
GUESS_SAYS_EITHER = 0.5
FRAMED = 0.1

# How many times likelier than the town they are to confess, or to change their story.
ENEMY_SLIPS = 3.0
MARTYR_SLIPS = 9.0


@cache
def _town_claims(seats: int, places: int, claimants: int, bluff: float) -> float:
    """The chance that `claimants` of these seats claim a role that `places` of them hold."""
    return sum(
        comb(claimants, honest)
        * comb(seats - honest, places - honest)
        * HOLDER_CLAIMS**honest
        * HOLDER_KEEPS_QUIET ** (places - honest)
        * bluff ** (claimants - honest)
        for honest in range(min(claimants, places) + 1)
    )


class Testimony:
    def __init__(self, rules: Rules, deck: Mapping[str, int], deals: Deals) -> None:
        self._deck = Counter(deck)
        self._deals = deals
        self._looks = {role: appearance(rules, ROLES, role) for role in deck}
        self._framed = FRAMED * any(FRAME in ROLES[role].effects for role in deck)
        self._covers = sum(ROLES[role].tactics.cover for role in deck)
        self._likenesses: dict[tuple[str, str], Mapping[Camp, float]] = {}

    def role_shown_by(self, finder: str, result: str) -> str | None:
        """The one role that this finding can mean, if there is just one."""
        if ROLES[finder].tactics.accuracy < 1 and not _identifies(finder):
            return None
        if not _can_be_misled(finder):
            return result
        alike = [role for role, look in self._looks.items() if look == result]
        return alike[0] if len(alike) == 1 and not (self._framed and is_damning(result)) else None

    def weigh_findings(self, weights: Weights, finder: str, findings: Iterable[Finding]) -> None:
        for seat, result in findings:
            for camp, chance in self._likeness(finder, result).items():
                weights.scale(self._deals.holding[camp][seat], chance)

    def weigh_lies(self, weights: Weights, seat: int, history: ClaimHistory) -> None:
        """The chance of this story, in each deal where its teller is not harmless."""
        deals = self._deals
        martyr = deals.holding[Camp.MARTYR][seat]
        confesses = camp_of(history.role) is not Camp.HARMLESS
        if history.changed or confesses:
            weights.scale(deals.enemy[seat], ENEMY_SLIPS)
        if history.changed or confesses or history.too_early or not self._deck[history.role]:
            weights.scale(martyr, MARTYR_SLIPS)
        if confesses or history.role == Role.CITIZEN:
            return
        share = max(0.1, ROLES[history.role].tactics.cover) / max(1, self._covers)
        bluff = share * (ENEMY_BLUFFS_WHEN_PRESSED if history.pressed else ENEMY_BLUFFS)
        guess = GUESS_SAYS_EITHER ** len(history.reports)
        weights.scale(martyr, share * MARTYR_BLUFFS * guess)
        weights.scale(deals.loner[seat], bluff * guess)
        for target, result in history.reports:
            of_town, of_partner = BLUFF_FRAMES_TOWN, BLUFF_BETRAYS_PARTNER
            if not is_damning(result):
                of_town, of_partner = 1 - of_town, 1 - of_partner
            bluff *= of_town
            weights.scale(deals.mafia[seat] & deals.mafia[target], of_partner / of_town)
        weights.scale(deals.mafia[seat], bluff)

    def weigh_truths(
        self, weights: Weights, histories: Mapping[int, ClaimHistory], known: Mapping[int, str]
    ) -> None:
        """The chance of these stories, from those tellers who are harmless in each deal."""
        claimants: defaultdict[str, list[int]] = defaultdict(list)
        for seat, history in histories.items():
            if history.role != Role.CITIZEN and camp_of(history.role) is Camp.HARMLESS:
                claimants[history.role].append(seat)
        taken = [role for role in known.values() if camp_of(role) is Camp.HARMLESS]
        seats = max(0, self._deals.sizes[Camp.HARMLESS] - len(taken))
        for role, tellers in claimants.items():
            decoy = any(histories[seat].may_be_decoy for seat in tellers)
            bluff = TOWN_PLAYS_DECOY if decoy else TOWN_BLUFFS
            credible = []
            for seat in tellers:
                honest = self._weigh_history(weights, seat, histories[seat], known, bluff)
                if seat in known:
                    weights.scale(honest, HOLDER_CLAIMS)
                else:
                    credible.append(honest)
            places = min(seats, max(0, self._deck[role] - taken.count(role)))
            nobody = _town_claims(seats, places, 0, bluff)
            for count, deals in enumerate(self._deals.counting(credible)[1:], 1):
                weights.scale(deals, _town_claims(seats, places, count, bluff) / nobody)

    def _weigh_history(
        self,
        weights: Weights,
        seat: int,
        history: ClaimHistory,
        known: Mapping[int, str],
        bluff: float,
    ) -> int:
        """Returns the deals in which it could be true."""
        holding = self._deals.holding
        harmless = holding[Camp.HARMLESS][seat]
        honest = (
            0 if history.too_early or known.get(seat, history.role) != history.role else harmless
        )
        doubts: list[tuple[int, float]] = []
        for target, result in history.reports:
            for camp, chance in self._likeness(history.role, result).items():
                if chance:
                    doubts.append((holding[camp][target], chance))
                else:
                    honest ^= honest & holding[camp][target]
        for deals, chance in doubts:
            weights.scale(honest & deals, chance)
        if history.is_hasty:
            weights.scale(honest, HOLDER_IS_HASTY)
        weights.scale(harmless ^ honest, bluff * GUESS_SAYS_EITHER ** len(history.reports))
        return honest

    def _likeness(self, finder: str, result: str) -> Mapping[Camp, float]:
        """The chance of such a result for a player of each camp, where it is not certain."""
        if (finder, result) not in self._likenesses:
            cards = list(self._deck.elements())
            chances = {
                camp: self._chance(finder, result, [c for c in cards if camp_of(c) is camp])
                for camp in self._deals.sizes
            }
            self._likenesses[finder, result] = {c: p for c, p in chances.items() if p < 1}
        return self._likenesses[finder, result]

    def _chance(self, finder: str, result: str, roles: Sequence[str]) -> float:
        accuracy = ROLES[finder].tactics.accuracy
        if 0 < accuracy < 1:
            return (
                accuracy if (camp_of(roles[0]) in ENEMIES) == is_damning(result) else 1 - accuracy
            )
        misled = _can_be_misled(finder)
        seen = [camp_of(self._looks[role] if misled else role) for role in roles]
        framed = self._framed * misled
        as_dealt = seen.count(camp_of(result)) / len(seen)
        return (1 - framed) * as_dealt + framed * (camp_of(result) is Camp.MAFIA)


def _can_be_misled(finder: str) -> bool:
    return INVESTIGATE in ROLES[finder].effects


def _identifies(finder: str) -> bool:
    return IDENTIFY in ROLES[finder].effects
