"""The cards that nobody has seen yet, and what the recipe says that they could be."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest

from mafia_irc.computer.reasoning.deals import Camp, Mix, dealt_camp
from mafia_irc.game.decks import cards_for, split_limit
from mafia_irc.game.rules import Recipe

WAYS_KEPT = 40  # the likeliest

Slot = tuple[str, ...]
"""The roles that it can draw, each as likely as the next."""
Way = tuple[int, ...]
"""How many of each slot are left, if the cards seen so far came from the others."""


class Pool:
    """A deck that is shown is a recipe whose every slot has one role."""

    def __init__(self, slots: Sequence[Slot], ways: Mapping[Way, float]) -> None:
        kept = nlargest(WAYS_KEPT, ways, key=ways.__getitem__)
        whole = sum(ways[way] for way in kept)
        self._slots, self._ways = slots, {way: ways[way] / whole for way in kept}
        self._after: dict[tuple[str, ...], Pool | None] = {}

    @classmethod
    def of(cls, recipes: Sequence[Recipe]) -> "Pool":
        names = sorted({name for recipe in recipes for name in recipe})
        slots = [tuple(split_limit(card)[1] for card in cards_for(name)) for name in names]
        return cls(slots, Counter(tuple(recipe.get(n, 0) for n in names) for recipe in recipes))

    @cached_property
    def expected(self) -> Mapping[str, float]:
        """How many there are of each role that there could be, on average."""
        counts: defaultdict[str, float] = defaultdict(float)
        for place, slot in enumerate(self._slots):
            if left := sum([way[place] * chance for way, chance in self._ways.items()]):
                for role in slot:
                    counts[role] += left / len(slot)
        return dict(counts)

    def without(self, *roles: str) -> "Pool":
        """Once a card is known to be one of these. If none could be, it is unchanged."""
        if roles not in self._after:
            ways: defaultdict[Way, float] = defaultdict(float)
            for place, slot in enumerate(self._slots):
                if fits := sum(map(slot.count, roles)) / len(slot):
                    for way, chance in self._ways.items():
                        if left := way[place]:
                            ways[*way[:place], left - 1, *way[place + 1 :]] += chance * left * fits
            self._after[roles] = Pool(self._slots, ways) if ways else None
        return self._after[roles] or self

    def less(self, roles: Iterable[str]) -> "Pool":
        """Once there is known to be a card of each."""
        pool = self
        for role in roles:
            pool = pool.without(role)
        return pool

    @cached_property
    def mixes(self) -> Mapping[Mix, float]:
        """The chance of each."""
        shares = [_shares(slot) for slot in self._slots]
        mixes: defaultdict[Mix, float] = defaultdict(float)
        for way, chance in self._ways.items():
            cards = [
                s for s, left in zip(shares, way, strict=True) if s[0] < 1 for _ in range(left)
            ]
            for mix, share in _mixes(tuple(sorted(cards))).items():
                mixes[mix] += chance * share
        return mixes


@lru_cache(maxsize=256)
def _shares(slot: Slot) -> tuple[float, ...]:
    """Of each camp."""
    return tuple(sum(dealt_camp(role) is camp for role in slot) / len(slot) for camp in Camp)


@lru_cache(maxsize=1024)
def _mixes(cards: tuple[tuple[float, ...], ...]) -> Mapping[Mix, float]:
    if not cards:
        return {(0, 0, 0): 1}
    mixes: defaultdict[Mix, float] = defaultdict(float)
    for (mafia, loners, martyrs), chance in _mixes(cards[1:]).items():
        for camp, share in zip(Camp, cards[0], strict=True):
            more = camp is Camp.MAFIA, camp is Camp.LONER, camp is Camp.MARTYR
            if share:
                mixes[mafia + more[0], loners + more[1], martyrs + more[2]] += chance * share
    return mixes
