"""A small transformer, whose weights `make hearing` has learned. It needs only NumPy to run."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import numpy
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from mafia_irc.computer.hearing.learned.pieces import Pieces

FILE = "network.npz"
LAYERS = 6
HEADS = 12
EPSILON = 1e-5

Array = NDArray[numpy.float32]


class Notes(msgspec.Struct, frozen=True):
    source: str
    """A digest of what it was learned from."""
    pieces: dict[str, float]
    labels: dict[str, list[str]]


class Network:
    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        """A matrix is stored in bytes, with a scale for each row."""
        self.notes = msgspec.json.decode(stored["notes"].tobytes(), type=Notes)
        self.weights: dict[str, Array] = {
            # Laid out by column, a matrix is quicker to multiply by.
            name: stored[name].astype(numpy.float32, order="F") * stored.get(f"{name}*", 1)
            for name in stored
            if name != "notes" and not name.endswith("*")
        }
        self.pieces = Pieces(self.notes.pieces)
        self._threads = ThreadpoolController()

    def encode(self, pieces: list[int]) -> Array:
        """A vector for each piece, in the light of the others."""
        weights = self.weights
        state = weights["pieces.weight"][pieces] + weights["places.weight"][: len(pieces)]
        state = self._norm("norm", state)
        with self._threads.limit(limits=1):  # at this size, more would only spin
            for layer in (f"layers.{number}" for number in range(LAYERS)):
                state = self._norm(f"{layer}.attended", state + self._attend(layer, state))
                wide = _gelu(self.linear(f"{layer}.widen", state))
                state = self._norm(f"{layer}.done", state + self.linear(f"{layer}.narrow", wide))
        return state

    def linear(self, name: str, state: Array) -> Array:
        return state @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _attend(self, layer: str, state: Array) -> Array:
        thirds = self.linear(f"{layer}.look", state).reshape(len(state), 3, HEADS, -1)
        queries, keys, values = thirds.transpose(1, 2, 0, 3)
        attention = softmax(queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5)
        seen = (attention @ values).transpose(1, 0, 2).reshape(state.shape)
        return self.linear(f"{layer}.merge", seen)

    def _norm(self, name: str, state: Array) -> Array:
        centred = state - state.mean(-1, keepdims=True)
        unit: Array = centred / numpy.sqrt((centred * centred).mean(-1, keepdims=True) + EPSILON)
        return unit * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]


def softmax(scores: Array) -> Array:
    odds = numpy.exp(scores - scores.max(-1, keepdims=True))
    chances: Array = odds / odds.sum(-1, keepdims=True)
    return chances


def _gelu(x: Array) -> Array:
    gated: Array = x / 2 * (1 + numpy.tanh(x * (0.7978846 + 0.0356774 * x * x)))
    return gated


@cache
def network() -> Network:
    with (files(__package__) / FILE).open("rb") as file:
        return Network(numpy.load(file))
