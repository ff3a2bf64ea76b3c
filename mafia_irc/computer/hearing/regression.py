"""Multinomial logistic regression, quick enough in pure Python to be learned when it is needed.

One feature's weights, for all the classes, lie side by side in one long integer. A single addition
then does the work of a loop over them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp, hypot, log, sqrt
from random import Random
from struct import Struct

RATES = (5.0, 3.0, 0.8)  # of learning, in each pass over the examples
SLIGHT = 4.5  # how far a class's score may trail the best, and still be corrected
NEW = 1.5  # the worth of a feature that no example has

_BITS = 32  # to a class
_GRAIN = 256  # of an error, and of a feature's worth
_ONE = _GRAIN**2


class Regression:
    def study(self, examples: Iterable[tuple[int, Mapping[str, float]]]) -> Iterator[None]:
        """Each is a class, counted from 0, and the strength of each of its features.

        It learns as it is iterated, a moment's work at a time.
        """
        strengths: dict[str, float] = {}
        holders: defaultdict[str, int] = defaultdict(int)  # a bit for each class that has it
        names: dict[str, str] = {}  # one copy of each, since a process keeps its peak of memory
        labelled = []
        for label, features in examples:
            strengths.update(features)
            labelled.append((label, [names.setdefault(f, f) for f in features]))
            for feature in features:
                holders[feature] |= 1 << label
            yield
        self._classes = 1 + max(label for label, _features in labelled)
        self._layout = Struct(f"<{self._classes}I")
        self._zero = sum(1 << (_BITS * (place + 1) - 1) for place in range(self._classes))
        self._worths: dict[str, int] = {}
        for f, held in holders.items():  # a feature is worth more the fewer classes have it
            rarity = log(1 + self._classes / held.bit_count())
            self._worths[f] = round(_GRAIN * strengths[f] ** 2 * rarity)
            yield
        self._weights = dict.fromkeys(holders, 0)
        for rate in RATES:
            Random(rate).shuffle(labelled)
            for lesson in labelled:
                self._learn(*lesson, rate)
                yield

    def knows(self, feature: str) -> bool:
        return feature in self._weights

    def chances(self, features: Mapping[str, float]) -> list[float]:
        """The more of the features are new to it, the more even these are."""
        known = [feature for feature in features if feature in self._weights]
        new = sum(strength**2 for f, strength in features.items() if f not in self._weights)
        scores, unit = self._scores(known), _ONE * hypot(self._length(known), sqrt(NEW * new))
        best = max(scores)
        odds = [exp((score - best) / unit) for score in scores]
        total = sum(odds)
        return [one / total for one in odds]

    def _learn(self, label: int, features: list[str], rate: float) -> None:
        length = self._length(features)
        scores, unit = self._scores(features), _ONE * length
        best = max(scores)
        least = best - int(SLIGHT * unit)
        odds = {place: exp((s - best) / unit) for place, s in enumerate(scores) if s > least}
        step, total = rate * _GRAIN / length, sum(odds.values())
        errors = sum(round(step * one / total) << _BITS * place for place, one in odds.items())
        if change := (round(step) << _BITS * label) - errors:
            weights, worths = self._weights, self._worths
            for feature in features:
                weights[feature] += change * worths[feature]

    def _scores(self, features: Iterable[str]) -> Sequence[int]:
        packed = sum(map(self._weights.__getitem__, features), self._zero)
        return self._layout.unpack(packed.to_bytes(self._layout.size, "little"))

    def _length(self, features: Iterable[str]) -> float:
        return sqrt(sum(map(self._worths.__getitem__, features)) / _GRAIN) or 1
