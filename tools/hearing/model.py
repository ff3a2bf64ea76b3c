"""The network in the form that can learn. `learned/network.py` is the form that ships."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import msgspec
import numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

from mafia_irc.computer.hearing.learned.network import EPSILON, HEADS, LAYERS, Network, Notes
from mafia_irc.computer.hearing.learned.reading import UNNAMED

WIDTH = 384
PLACES = 96
SPREAD = 0.03  # of the weights of a new piece
OF_A_PERSON = 4  # scores: that they are called, are the subject, are accused, are defended
STEPS = 31  # on each side of zero, to which a row of weights is rounded
SMALL = 100_000  # weights, in a matrix that is not worth rounding


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.attended = nn.LayerNorm(WIDTH, EPSILON)
        self.widen = nn.Linear(WIDTH, 4 * WIDTH)
        self.narrow = nn.Linear(4 * WIDTH, WIDTH)
        self.done = nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, state: Tensor) -> Tensor:
        thirds = self.look(state).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):  # which is slow on matrices this small
            queries, keys, values = thirds.float().contiguous()
            attention = (queries @ keys.mT / keys.shape[-1] ** 0.5).softmax(-1)
            seen = (attention @ values).transpose(1, 2).flatten(2)
        state = self.attended(state + self.merge(seen))
        wide = functional.gelu(self.widen(state), approximate="tanh")
        return self.done(state + self.narrow(wide))


class Model(nn.Module):
    def __init__(self, pieces: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH)
        nn.init.normal_(self.pieces.weight, std=SPREAD)
        self.places = nn.Embedding(PLACES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.labels = nn.ModuleDict({kind: nn.Linear(WIDTH, len(labels[kind])) for kind in labels})
        self.named = nn.Linear(WIDTH, OF_A_PERSON)
        self.unnamed = nn.Linear(WIDTH, len(UNNAMED) * OF_A_PERSON)
        self.main = nn.Linear(WIDTH, 1)

    def forward(self, pieces: Tensor) -> Tensor:
        """Of lines that are all one length."""
        return self.layers(self.norm(self.pieces(pieces) + self.places.weight[: pieces.shape[1]]))

    def save(self, path: Path, notes: Notes) -> None:
        stored = {"notes": numpy.frombuffer(msgspec.json.encode(notes), numpy.uint8)}
        for name, tensor in self.state_dict().items():
            stored[name] = weights = tensor.numpy()
            if weights.size > SMALL:
                stored[f"{name}*"] = scale = abs(weights).max(1, keepdims=True) / STEPS
                stored[name] = (weights / scale).round().astype(numpy.int8)
        numpy.savez_compressed(path, **stored)

    def resume(self, shipped: Network, notes: Notes) -> None:
        """A piece or a label that is new starts from nothing."""
        weights = {name: torch.tensor(one) for name, one in shipped.weights.items()}
        tables = {"pieces.weight": ([*shipped.notes.pieces], [*notes.pieces])}
        for kind, part in product(notes.labels, ("weight", "bias")):
            tables[f"labels.{kind}.{part}"] = shipped.notes.labels[kind], notes.labels[kind]
        for name, (old, new) in tables.items():
            known = dict(zip(old, weights[name], strict=True))
            rows = zip(new, self.state_dict()[name], strict=True)
            weights[name] = torch.stack([known.get(key, fresh) for key, fresh in rows])
        self.load_state_dict(weights)
