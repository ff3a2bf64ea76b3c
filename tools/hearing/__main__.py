"""Learns the computer players' hearing from the examples. Run `make hearing`."""

from argparse import ArgumentParser
from pathlib import Path

import torch

from mafia_irc.computer.hearing.learned import network
from mafia_irc.computer.hearing.learned.line import LANGUAGES_HEARD
from mafia_irc.computer.hearing.learned.pieces import OWN, Pieces
from mafia_irc.computer.hearing.learned.reading import AFTERWARDS, ROOM, TEAM, THEME
from tools.hearing import pretrained
from tools.hearing.examples import PARTS, examples, source
from tools.hearing.model import Model
from tools.hearing.teaching import Lesson, teach


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=float, default=1, help="through all the examples")
    parser.add_argument("--afresh", action="store_true", help="and not from the shipped weights")
    options = parser.parse_args()

    torch.manual_seed(0)
    every = [(one, p) for lang in LANGUAGES_HEARD for p in PARTS for one in examples(lang, p)]
    if options.afresh:
        scores = pretrained.pieces_for([one.line for one, _part in every])
    else:
        scores = dict.fromkeys(OWN, 0.0) | network.network().notes.pieces
    pieces = Pieces(scores)
    lessons = [Lesson(one, part, pieces.cut(one.line)) for one, part in every]
    labels = {
        kind: sorted({one.labels[kind] for one in lessons if kind in one.labels})
        for kind in (ROOM, TEAM, AFTERWARDS, THEME)
    }
    notes = network.Notes(source(pieces), scores, labels)
    model = Model(len(scores), labels)
    if options.afresh:
        pretrained.start(model, scores)
    else:
        model.resume(network.network(), notes)
    for loss in teach(model, lessons, labels, options.rounds):
        print(f"Mean loss: {loss:.3f}", flush=True)
    model.save(Path(network.__file__).parent / network.FILE, notes)


if __name__ == "__main__":
    main()
