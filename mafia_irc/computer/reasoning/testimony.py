"""How claims and findings bear on the deals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import comb

from mafia_irc.computer.reasoning.claim_history import ClaimHistory, Finding, inherits, is_damning
from mafia_irc.computer.reasoning.deals import ENEMIES, Camp, Deals, camp_of, dealt_camp
from mafia_irc.computer.reasoning.pool import Pool
from mafia_irc.computer.reasoning.weights import Weights
from mafia_irc.game.effects.frame import FRAME
from mafia_irc.game.effects.identify import IDENTIFY
from mafia_irc.game.effects.investigate import INVESTIGATE, appearance
from mafia_irc.game.moment import Stage, Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import Rules
from mafia_irc.game.spec import Effect, Goal
from mafia_irc.game.terms import Role

# How players are assumed to behave. None of these is 0, so no lie or whim rules the truth out.
HOLDER_CLAIMS = 0.7
HOLDER_KEEPS_QUIET = 0.35
HOLDER_IS_HASTY = 0.33  # of those claims, which leaves its teller about as suspect as before
HOLDER_ANSWERS_HASTE = 0.55  # a counter is nearly as cheap, or it would win every such contest
HOLDER_COUNTERS_AT_ONCE = 0.65  # on the first day, when it could wait for a night
ENEMY_BLUFFS = 0.29  # shared among the roles that it could pose as
ENEMY_BLUFFS_WHEN_PRESSED = 0.5
COUNTERS_TO_BE_DISPROVED = 0.84  # times as likely, for a taken role where the dead are shown
MARTYR_BLUFFS = 0.8
TOWN_BLUFFS = 0.01
# A liar's report on a given player, against a true one. It chooses among fewer than a holder does.
BLUFF_CLEARS_TOWN = 0.55
BLUFF_FRAMES_TOWN = 0.65
COUNTER_FRAMES_TOWN = 0.35  # it has a rival to blame already
RETORTS = 1.0  # and to report that rival is no sign of anything
BLUFF_BETRAYS_PARTNER = 0.1
BLUFF_BETRAYS_TO_BE_PROVED = 0.35  # where the partner's role will be shown
GUESS_SAYS_EITHER = 0.5
FRAMED = 0.1
HOUND_FRAMES = 0.3  # whoever wins by having someone executed

# How many times likelier than the town they are to confess, or to change their story.
ENEMY_SLIPS = 3.0
MARTYR_SLIPS = 9.0

TELLING = 1.3  # a factor that is worth the weighing


def _town_claims(held: Sequence[float], claimants: int, bluff: float) -> float:
    """How many times likelier than silence it is that so many harmless seats claim one role.

    `held` is the chance that a given seat holds it, then that a given two do, and so on from none.
    """
    return sum(
        comb(claimants, honest)
        * held[honest]
        * (HOLDER_CLAIMS / HOLDER_KEEPS_QUIET) ** honest
        * bluff ** (claimants - honest)
        for honest in range(min(claimants + 1, len(held)))
    )


def _held(pool: Pool, role: str, seats: int, most: int) -> list[float]:
    """For `_town_claims`, among so many harmless seats."""
    held = [1.0]
    while len(held) <= min(most, seats) and (left := pool.expected.get(role)):
        if len(held) == 2 and Trait.KNOWS_OWN_KIND in ROLES[role].traits:
            left = max(1, left)  # it is never dealt alone
        held.append(held[-1] * min(1, left / (seats + 1 - len(held))))
        pool = pool.without(role) if len(held) <= most else pool
    return held


class Testimony:
    def __init__(self, rules: Rules, expected: Mapping[str, float]) -> None:
        """`expected` is how many of each role are dealt, on average."""
        self._expected, self._shows_the_dead = expected, rules.reveal_on_death
        self._looks = {role: appearance(rules, ROLES, role) for role in expected}
        misleads = [n for role, n in expected.items() if any(map(_misleads, ROLES[role].effects))]
        self._framed = FRAMED * min(1, sum(misleads))
        self._covers = sum(ROLES[role].tactics.cover * min(1, n) for role, n in expected.items())
        hounds = [n for role, n in expected.items() if ROLES[role].goal is Goal.EXECUTE_TARGET]
        self._hounds = sum(hounds) / sum(expected.values())
        self._likenesses: dict[tuple[str, str], Mapping[Camp, float]] = {}

    def role_shown_by(self, finder: str, result: str) -> str | None:
        """The one role that this finding can mean, if there is just one."""
        if ROLES[finder].tactics.accuracy < 1 and not _identifies(finder):
            return None
        if not _can_be_misled(finder) or dealt_camp(result) is not camp_of(result):
            return result
        alike = [role for role, look in self._looks.items() if look == result]
        return alike[0] if len(alike) == 1 and not (self._framed and is_damning(result)) else None

    def weigh_findings(
        self, deals: Deals, weights: Weights, finder: str, findings: Iterable[Finding]
    ) -> None:
        for seat, result in findings:
            for camp, chance in self._likeness(finder, result).items():
                weights.scale(deals.holding[camp][seat], chance)

    def weigh_lies(self, deals: Deals, weights: Weights, seat: int, history: ClaimHistory) -> None:
        """The chance of this story, in each deal where its teller is not harmless."""
        martyr = deals.holding[Camp.MARTYR][seat]
        confesses = camp_of(history.role) is not Camp.HARMLESS
        if history.changed or confesses:
            weights.scale(deals.enemy[seat], ENEMY_SLIPS)
        if history.changed or confesses or history.too_early or history.role not in self._expected:
            weights.scale(martyr, MARTYR_SLIPS)
        if confesses or history.role == Role.CITIZEN:
            return
        likely = min(1, self._expected.get(history.role, 1))
        share = max(0.1, ROLES[history.role].tactics.cover) * likely / max(1, self._covers)
        share *= COUNTERS_TO_BE_DISPROVED if history.counters and self._shows_the_dead else 1
        bluff = share * (ENEMY_BLUFFS_WHEN_PRESSED if history.pressed else ENEMY_BLUFFS)
        guess = GUESS_SAYS_EITHER ** len(history.reports)
        weights.scale(martyr, share * MARTYR_BLUFFS * guess)
        weights.scale(deals.loner[seat], bluff * guess)
        for target, result in history.reports:
            of_town = COUNTER_FRAMES_TOWN if history.counters else BLUFF_FRAMES_TOWN
            of_partner = BLUFF_BETRAYS_PARTNER
            if not is_damning(result):
                of_town, of_partner = BLUFF_CLEARS_TOWN, 1 - of_partner
            elif target in history.retorts:
                of_town = RETORTS
            elif self._shows_the_dead:
                of_partner = BLUFF_BETRAYS_TO_BE_PROVED
            bluff *= of_town
            weights.scale(deals.mafia[seat] & deals.mafia[target], of_partner / of_town)
        weights.scale(deals.mafia[seat], bluff)

    def weigh_truths(
        self,
        deals: Deals,
        weights: Weights,
        histories: Mapping[int, ClaimHistory],
        known: Mapping[int, str],
        pool: Pool,
    ) -> None:
        """The chance of these stories, from those tellers who are harmless in each deal.

        The `pool` is of the cards other than those `known`.
        """
        claimants: defaultdict[str, list[int]] = defaultdict(list)
        for seat, history in histories.items():
            if history.role != Role.CITIZEN and camp_of(history.role) is Camp.HARMLESS:
                claimants[history.role].append(seat)
        seats = round(sum(n for role, n in pool.expected.items() if camp_of(role) is Camp.HARMLESS))
        believed: dict[str, tuple[int, float]] = {}  # the deals, and the share that is mere bluff
        for role, tellers in claimants.items():
            bluff = max(self._town_bluffs(histories[seat]) for seat in tellers)
            credible, rivals = [], [histories[seat] for seat in tellers]
            for seat in tellers:
                honest = self._weigh_history(deals, weights, seat, histories[seat], known, bluff)
                weights.scale(honest, _timing(histories[seat], rivals))
                if seat in known:
                    weights.scale(honest, HOLDER_CLAIMS)
                else:
                    credible.append(honest)
            held, by_count = _held(pool, role, seats, len(credible)), deals.counting(credible)
            if len(held) == 1 and role in known.values() and seats:
                heirs = sum(n * inherits(heir, role) for heir, n in pool.expected.items())
                held.append(min(1, heirs / seats))
            for count, those in enumerate(by_count[1:], 1):
                weights.scale(those, _town_claims(held, count, bluff))
            if len(held) > 1 and role in pool.expected:
                believed[role] = deals.all ^ by_count[0], bluff / _town_claims(held, 1, bluff)
        # Under a recipe, one card makes another likelier, or rules it out.
        for one, other in combinations(believed, 2):
            ratio = pool.without(one).expected.get(other, 0) / pool.expected[other]
            if not 1 / TELLING < ratio < TELLING:
                (these, doubt), (those, more_doubt) = believed[one], believed[other]
                both_true = (1 - doubt) * (1 - more_doubt)
                weights.scale(these & those, 1 + both_true * (ratio - 1))

    def _town_bluffs(self, history: ClaimHistory) -> float:
        likely = min(1, self._expected.get(history.role, 1))
        return likely * (TOWN_BLUFFS + HOUND_FRAMES * self._hounds * bool(history.named))

    def _weigh_history(
        self,
        deals: Deals,
        weights: Weights,
        seat: int,
        history: ClaimHistory,
        known: Mapping[int, str],
        bluff: float,
    ) -> int:
        """Returns the deals in which it could be true."""
        holding = deals.holding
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
        for those, chance in doubts:
            weights.scale(honest & those, chance)
        weights.scale(harmless ^ honest, bluff * GUESS_SAYS_EITHER ** len(history.reports))
        return honest

    def _likeness(self, finder: str, result: str) -> Mapping[Camp, float]:
        """The chance of such a result for a player of each camp, where it is not certain."""
        if (finder, result) not in self._likenesses:
            chances = {camp: self._chance(finder, result, camp) for camp in Camp}
            self._likenesses[finder, result] = {c: p for c, p in chances.items() if p < 1}
        return self._likenesses[finder, result]

    def _chance(self, finder: str, result: str, camp: Camp) -> float:
        accuracy = ROLES[finder].tactics.accuracy
        if 0 < accuracy < 1:
            return accuracy if (camp in ENEMIES) == is_damning(result) else 1 - accuracy
        roles = {role: n for role, n in self._expected.items() if camp_of(role) is camp}
        if not roles:
            return 1
        misled = _can_be_misled(finder)
        alike = sum(
            count
            for role, count in roles.items()
            if camp_of(self._looks[role] if misled else role) is dealt_camp(result)
        )
        framed = self._framed * misled
        as_dealt = alike / sum(roles.values())
        return (1 - framed) * as_dealt + framed * (camp_of(result) is Camp.MAFIA)


def _timing(history: ClaimHistory, rivals: Sequence[ClaimHistory]) -> float:
    """How likely a true holder is to have claimed just then, against its usual time."""
    if history.is_hasty:
        return HOLDER_IS_HASTY
    if history.counters and any(rival.is_hasty for rival in rivals):
        return HOLDER_ANSWERS_HASTE
    return HOLDER_COUNTERS_AT_ONCE if history.counters and history.day == 1 else 1


def _misleads(effect: Effect) -> bool:
    """Can it make the police see an enemy where there is none?"""
    return effect is FRAME or effect.stage < Stage.BLOCK


def _can_be_misled(finder: str) -> bool:
    return INVESTIGATE in ROLES[finder].effects


def _identifies(finder: str) -> bool:
    return IDENTIFY in ROLES[finder].effects
