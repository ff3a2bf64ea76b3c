"""Linear classifiers, whose weights `make hearing` has learned."""

import lzma
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp

import msgspec

from mafia_irc.computer.hearing.learned.line import Features

GRAIN = 40  # steps to a weight of 1
ZERO = 128  # the byte for a weight of 0


class Scorer(msgspec.Struct, frozen=True, gc=False):
    labels: list[str]
    biases: list[float]
    weights: dict[str, bytes]
    """For each feature: a label's place, then its weight, and so on."""
    sharpness: float
    """Turns scores into chances."""

    def chances(self, features: Features) -> dict[str, float]:
        scores = [bias * GRAIN for bias in self.biases]
        for feature, strength in features.items():
            pairs = iter(self.weights.get(feature, b""))
            for place, weight in zip(pairs, pairs, strict=True):
                scores[place] += strength * (weight - ZERO)
        best = max(scores)
        odds = [exp(self.sharpness * (score - best) / GRAIN) for score in scores]
        total = sum(odds)
        return {label: one / total for label, one in zip(self.labels, odds, strict=True)}


class Learned(msgspec.Struct, frozen=True):
    source: str
    """A digest of what it was learned from."""
    scorers: Mapping[str, Scorer]


@cache
def learned(language: str) -> Learned:
    packed = (files(__package__) / f"{language}.msgpack.xz").read_bytes()
    return msgspec.msgpack.decode(lzma.decompress(packed), type=Learned)
