"""Teaches the network the examples: each line's topic, its main clause, and who is who in it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from mafia_irc.computer.hearing.learned.pieces import OWN, UNKNOWN, Cut
from mafia_irc.computer.hearing.learned.reading import AFTERWARDS, ROOM, TEAM, THEME, UNNAMED
from mafia_irc.computer.hearing.themes import THEMED
from tools.hearing.examples import Example, with_its_people
from tools.hearing.model import Model

PLAIN = 4  # times that a plain line is repeated in each round
COMMON = 500  # examples of a label, with fewer than which each is repeated
BATCH = 64
RATE = 1.3e-4  # for one round, and more for more
WARMING = 0.05  # of the steps
SMOOTHING = 0.05
DROPOUT = 0.1
BLURRED = 0.08  # of the pieces, so that it learns to do without a word that it does not know
UNLABELLED = -100


class Lesson(NamedTuple):
    example: Example
    part: str
    cut: Cut

    @property
    def labels(self) -> dict[str, str]:
        one, part = self.example, self.part
        labels = {part if part in (TEAM, AFTERWARDS) else ROOM: one.topic}
        is_themed = part in ("lines", "plain") and one.topic in THEMED
        return labels | {THEME: one.theme} if is_themed else labels

    def of(self, person: str) -> tuple[int, int, int]:
        """Whether they are called, whether they are the subject, and the stand on them."""
        one, part = self.example, self.part
        called = UNLABELLED if part == TEAM else int(one.has("to", person))
        if part in (TEAM, AFTERWARDS) or (part == "clauses" and not with_its_people(one)):
            return called, UNLABELLED, UNLABELLED
        stand = 1 if one.has("sus", person) else 2 * one.has("ok", person)
        return called, int(one.has("of", person)), stand


def _batches(lessons: Sequence[Lesson], share: float, rng: Random) -> list[list[Lesson]]:
    def length(lesson: Lesson) -> int:
        return len(lesson.cut.pieces)

    uses = Counter(label for one in lessons for label in one.labels.items())

    def repeats(lesson: Lesson) -> int:
        """Even a part of a round has all the plain lines."""
        if lesson.part == "plain":
            return PLAIN
        rarity = max(COMMON / uses[label] for label in lesson.labels.items())
        return int(max(1, rarity**0.5) * share + rng.random())

    repeated = [one for one in lessons for _ in range(repeats(one))]
    rng.shuffle(repeated)
    alike = ([*group] for _length, group in groupby(sorted(repeated, key=length), length))
    batches = [some[at : at + BATCH] for some in alike for at in range(0, len(some), BATCH)]
    rng.shuffle(batches)
    return batches


def _missed(scores: Tensor, right: Sequence[int] | Tensor, smoothing: float = 0) -> Tensor:
    return functional.cross_entropy(
        scores, torch.as_tensor(right), reduction="sum", label_smoothing=smoothing
    )


def _losses(
    model: Model, batch: Sequence[Lesson], labels: Mapping[str, Sequence[str]]
) -> Iterator[Tensor]:
    pieces = torch.tensor([one.cut.pieces for one in batch])
    is_blurred = (torch.rand(pieces.shape) < BLURRED) & (pieces >= len(OWN))
    with torch.autocast("cpu", torch.bfloat16):
        state = model(pieces.masked_fill(is_blurred, OWN.index(UNKNOWN)))
    state = functional.dropout(state.float(), DROPOUT)
    whole = state.mean(1)
    for kind, choices in labels.items():
        if rows := [row for row, one in enumerate(batch) if kind in one.labels]:
            right = [choices.index(batch[row].labels[kind]) for row in rows]
            yield _missed(model.labels[kind](whole[rows]), right, SMOOTHING)

    named, mains = model.named(state).unbind(), model.main(state)[..., 0].unbind()
    people = [model.unnamed(whole).unflatten(1, (len(UNNAMED), -1)).flatten(0, 1)]
    answers = [one.of(person) for one in batch for person in UNNAMED]
    for row, one in enumerate(batch):
        for name, places in one.cut.names.items():
            people.append(named[row][places].mean(0, keepdim=True))
            answers.append(one.of(name))
        if one.example.main is not None:
            yield _missed(mains[row][one.cut.ends], torch.tensor(one.example.main)) / 2
    scores = functional.pad(torch.cat(people), (1, 0))  # a no scores nothing
    for columns, right in zip(([0, 1], [0, 2], [0, 3, 4]), torch.tensor(answers).T, strict=True):
        yield _missed(scores[:, columns], right)


def teach(
    model: Model,
    lessons: Sequence[Lesson],
    labels: Mapping[str, Sequence[str]],
    rounds: float,
) -> Iterator[float]:
    """It yields each round's mean loss."""
    rng = Random(0)
    plan = [_batches(lessons, min(1, rounds - done), rng) for done in range(ceil(rounds))]
    steps = sum(map(len, plan))
    rate = RATE * rounds**0.5
    optimizer = torch.optim.AdamW(model.parameters(), rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARMING * steps), 1 - step / steps)
    )
    for batches in plan:
        total = 0.0
        for batch in batches:
            loss = sum(_losses(model, batch, labels)) / BATCH
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += loss.item()
        yield total / len(batches)
