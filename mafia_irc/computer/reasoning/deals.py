"""The deals that are weighed: all of them at a small table, and a seeded sample at a large one.

A deal gives each seat a camp. The ways to hand out the roles within a camp are counted where they
matter, not listed. A set of deals is an int with one bit for each, so that one `&` tests them all.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from math import factorial, prod
from random import Random

from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal

DEALS_PER_SEAT = 1536


class Camp(IntEnum):
    HARMLESS = 0  # the town, and whoever has no reason to lie to it
    MAFIA = 1  # or another team that hides among the town
    LONER = 2  # must be stopped, as the mafia must
    MARTYR = 3  # wants to be executed


ENEMIES = (Camp.MAFIA, Camp.LONER)


@cache
def camp_of(role: str) -> Camp:
    spec = ROLES[role]
    if spec.team.channel:
        return Camp.MAFIA
    return {Goal.OUTLAST: Camp.LONER, Goal.BE_EXECUTED: Camp.MARTYR}.get(spec.goal, Camp.HARMLESS)


class Deals:
    def __init__(self, cards: Sequence[Camp], per_seat: int) -> None:
        self.sizes = Counter(cards)
        seats = range(len(cards))
        count = factorial(len(cards)) // prod(map(factorial, self.sizes.values()))
        if count <= per_seat * len(cards):
            columns = _columns(list(_arrangements(cards)))
        else:
            # Each is turned once round the table, so that the sample favours no seat.
            drawn = _columns(_sample(cards, per_seat))
            columns = [b"".join(drawn[seat:] + drawn[:seat]) for seat in seats]
        self.all = (1 << len(columns[0])) - 1
        self.holding = [[_where(camp, column) for column in columns] for camp in Camp]
        """By camp and then by seat, the deals that put that seat in that camp."""
        self.mafia, self.loner = self.holding[Camp.MAFIA], self.holding[Camp.LONER]
        self.enemy = [self.mafia[seat] | self.loner[seat] for seat in seats]

    def counting(self, sets: Iterable[int]) -> list[int]:
        """By number from 0, the deals that are in exactly that many of these sets."""
        exactly = [self.all]
        for deals in sets:
            moved = [counted & deals for counted in exactly]
            exactly = [old ^ out | new for old, out, new in zip(exactly, moved, [0, *moved])]  # noqa: B905
            if moved[-1]:
                exactly.append(moved[-1])
        return exactly


def deals_of(deck: Mapping[str, int], per_seat: int = DEALS_PER_SEAT) -> Deals:
    return _shared(tuple(sorted(map(camp_of, Counter(deck).elements()))), per_seat)


_shared = lru_cache(maxsize=256)(Deals)


def _arrangements(cards: Sequence[Camp]) -> Iterator[list[Camp]]:
    """Every distinct order of these."""
    rest = [card for card in cards if card is not cards[0]]
    for order in _arrangements(rest) if rest else [[]]:
        for places in combinations(range(len(cards)), len(cards) - len(rest)):
            deal = list(order)
            for place in places:
                deal.insert(place, cards[0])
            yield deal


def _sample(cards: Sequence[Camp], size: int) -> list[bytes]:
    """Orders of which none is another turned round the table."""
    rng, drawn = Random(0), set[bytes]()
    while len(drawn) < size:
        deal = bytes(rng.sample(cards, len(cards)))
        drawn.add(min(deal[seat:] + deal[:seat] for seat in range(len(deal))))
    return sorted(drawn)


def _columns(deals: Sequence[Sequence[int]]) -> list[bytes]:
    return [bytes(column) for column in zip(*deals, strict=True)]


def _where(camp: Camp, column: bytes) -> int:
    digits = bytes.maketrans(bytes(Camp), bytes(b"01"[other is camp] for other in Camp))
    return int(column.translate(digits), 2)
