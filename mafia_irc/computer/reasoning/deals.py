"""The deals that are weighed: all of them at a small table, and a seeded sample at a large one.

A deal gives each seat a camp. The ways to hand out the roles within a camp are counted where they
matter, not listed. A set of deals is an int with one bit for each, so that one `&` tests them all.
"""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from heapq import nlargest
from math import factorial, prod
from random import Random
from typing import NamedTuple

from mafia_irc.game.moment import Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal
from mafia_irc.game.terms import ATTACK

DEALS_PER_SEAT = 1536
MIXES_KEPT = 16  # the likeliest
_BATCH = 64  # deals that are shuffled one by one. A sample seats them in many orders


class Camp(IntEnum):
    HARMLESS = 0  # the town, and whoever has no reason to fear it
    MAFIA = 1
    LONER = 2  # must be stopped too, and is no friend of the mafia's
    MARTYR = 3  # wants to be executed


ENEMIES = (Camp.MAFIA, Camp.LONER)

Mix = tuple[int, int, int]
"""How many cards are of each camp after the first."""


@cache
def camp_of(role: str) -> Camp:
    spec = ROLES[role]
    if spec.team.channel:
        attacks = any(ability.id == ATTACK for ability in spec.team.abilities)
        return Camp.MAFIA if attacks else Camp.LONER
    return {Goal.OUTLAST: Camp.LONER, Goal.BE_EXECUTED: Camp.MARTYR}.get(spec.goal, Camp.HARMLESS)


def dealt_camp(role: str) -> Camp:
    """Whoever has a role that is never dealt was recruited from the town."""
    return Camp.HARMLESS if Trait.NEVER_DEALT in ROLES[role].traits else camp_of(role)


class _Block(NamedTuple):
    size: int
    holding: list[list[int]]


class Deals:
    def __init__(
        self,
        seats: int,
        mixes: Mapping[Mix, float],
        settled: Mapping[int, Camp] = {},
        per_seat: int = DEALS_PER_SEAT,
    ) -> None:
        """`mixes` are the chances for the seats whose camps are not `settled`."""
        free = [seat for seat in range(seats) if seat not in settled]
        fitting = {mix: chance for mix, chance in mixes.items() if sum(mix) <= len(free)}
        fitting = fitting or {(0, 0, 0): 1}
        likeliest = nlargest(MIXES_KEPT, fitting, key=fitting.__getitem__)
        blocks = [
            _block((len(free) - sum(mix), *mix), max(1, round(per_seat * fitting[mix] / _BATCH)))
            for mix in likeliest
        ]
        self.priors: list[tuple[int, float]] = []
        """Sets of deals, and the chance of each deal in them before any evidence."""
        self.all = 0
        for mix, block in zip(likeliest, blocks, strict=True):
            deals = (1 << block.size) - 1 << self.all.bit_length()
            self.priors.append((deals, fitting[mix] / block.size))
            self.all |= deals
        self.holding = _joined(blocks).holding
        """By camp and then by seat, the deals that put that seat in that camp."""
        for seat in sorted(settled):
            for camp in Camp:
                self.holding[camp].insert(seat, self.all * (camp is settled[seat]))
        self.mafia, self.loner = self.holding[Camp.MAFIA], self.holding[Camp.LONER]
        self.enemy = [self.mafia[seat] | self.loner[seat] for seat in range(seats)]

    def counting(self, sets: Iterable[int]) -> list[int]:
        """By number from 0, the deals that are in exactly that many of these sets."""
        exactly = [self.all]
        for deals in sets:
            moved = [counted & deals for counted in exactly]
            exactly = [old ^ out | new for old, out, new in zip(exactly, moved, [0, *moved])]  # noqa: B905
            if moved[-1]:
                exactly.append(moved[-1])
        return exactly


def _block(counts: tuple[int, ...], batches: int) -> _Block:
    orders = factorial(sum(counts)) // prod(map(factorial, counts))
    is_few = orders <= batches * _BATCH * max(1, sum(counts))
    return _every_order(counts) if is_few else _sample(counts, batches)


def _joined(blocks: list[_Block]) -> _Block:
    size, holding = blocks[0].size, [list(seats) for seats in blocks[0].holding]
    for block in blocks[1:]:
        holding = [
            [old | new << size for old, new in zip(ours, theirs, strict=True)]
            for ours, theirs in zip(holding, block.holding, strict=True)
        ]
        size += block.size
    return _Block(size, holding)


@lru_cache(maxsize=512)
def _every_order(counts: tuple[int, ...]) -> _Block:
    blocks = []
    for first in Camp:
        if counts[first]:
            size, rest = _every_order(tuple(n - (camp == first) for camp, n in enumerate(counts)))
            everywhere = (1 << size) - 1
            blocks.append(_Block(size, [[everywhere * (c is first), *rest[c]] for c in Camp]))
    return _joined(blocks or [_Block(1, [[] for _camp in Camp])])


@lru_cache(maxsize=256)
def _sample(counts: tuple[int, ...], batches: int) -> _Block:
    rng, seats = Random(0), range(sum(counts))
    cards = [camp for camp in Camp for _card in range(counts[camp])]
    batch = [[0] * len(seats) for _camp in Camp]
    for deal in range(_BATCH):
        rng.shuffle(cards)
        for seat, camp in enumerate(cards):
            batch[camp][seat] |= 1 << deal
    # Each order is turned once round the table, so that the sample favours no seat.
    drawn = [rng.sample(seats, len(seats)) for _batch in range(batches)]
    orders = [order[turn:] + order[:turn] for order in drawn for turn in seats]
    holding = []
    for columns in batch:
        packed = [column.to_bytes(_BATCH // 8) for column in columns]
        holding.append([int.from_bytes(b"".join([packed[o[s]] for o in orders])) for s in seats])
    return _Block(_BATCH * len(orders), holding)
