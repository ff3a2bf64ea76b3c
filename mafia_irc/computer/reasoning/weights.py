"""A weight for each deal, kept so that one operation on an int works on every deal at once.

A weight is stored as a penalty: a count of steps, of which `STEPS` halve it. Bit `n` of every
deal's penalty is in `planes[n]`, so scaling a set of deals is long addition, a plane at a time.
"""

from collections.abc import Iterable
from math import log2

STEPS = 8
DEPTH = 16  # halvings: any deal lighter than that, against the heaviest, counts as that light


def _set_bits(steps: int) -> list[int]:
    """Of the whole number that stands for this weight, to five significant bits."""
    halvings, part = divmod(steps, STEPS)
    weight = round(2 ** (4 - part / STEPS)) << DEPTH >> halvings + 4
    return [bit for bit in range(DEPTH + 1) if max(1, weight) >> bit & 1]


_BITS = [_set_bits(steps) for steps in range(DEPTH * STEPS + 1)]


class Weights:
    def __init__(self, deals: int, planes: Iterable[int] = ()) -> None:
        self.possible = deals
        self._planes = list(planes)

    def copy(self) -> "Weights":
        return Weights(self.possible, self._planes)

    def keep(self, deals: int) -> None:
        self.possible &= deals

    def scale(self, deals: int, factor: float) -> None:
        deals &= self.possible
        if not deals:
            return
        if not factor:
            self.possible ^= deals
            return
        steps = round(-log2(factor) * STEPS)
        if steps < 0:
            deals, steps = self.possible ^ deals, -steps
        planes, place, carry = self._planes, 0, 0
        while steps or carry:
            if place == len(planes):
                planes.append(0)
            plane = planes[place]
            if steps & 1:
                planes[place], carry = plane ^ deals ^ carry, plane & deals | carry
            elif carry:
                planes[place], carry = plane ^ carry, plane & carry
            place, steps = place + 1, steps >> 1

    def chances(self, sets: Iterable[int]) -> list[float]:
        """Each set's share of the whole weight. Some deal must be possible."""
        bits = [0] * (DEPTH + 1)
        unweighed, groups = self.possible, self._by_penalty()
        for penalty, deals in groups:
            if penalty - groups[0][0] < len(_BITS):
                unweighed ^= deals
                for bit in _BITS[penalty - groups[0][0]]:
                    bits[bit] |= deals
        bits[0] |= unweighed
        planes = [(bit, deals) for bit, deals in enumerate(bits) if deals]

        def weight(of: int) -> int:
            return sum([(of & deals).bit_count() << bit for bit, deals in planes])

        whole = weight(self.possible)
        return [weight(deals) / whole if deals & self.possible else 0 for deals in sets]

    def _by_penalty(self) -> list[tuple[int, int]]:
        """The heavier deals, grouped by penalty, the least first."""
        groups = [(0, self.possible)]
        for place in reversed(range(len(self._planes))):
            plane, step = self._planes[place], 1 << place
            limit, finer = groups[0][0] + 2 * step + len(_BITS), []
            for penalty, deals in groups:
                if penalty > limit:
                    break
                lighter = deals & plane
                if lighter != deals:
                    finer.append((penalty, deals ^ lighter))
                if lighter:
                    finer.append((penalty + step, lighter))
            groups = finer
        return groups
