"""How hard the computer players are to beat. No level knows more than its seat is told."""

from typing import NamedTuple

from mafia_irc.game.terms import N_, USUAL_LEVEL


class Level(NamedTuple):
    name: str
    whim: float  # how far hunches and chance move it, against the usual
    heed: float  # how many times as much as a computer's a person's word or vote counts
    mercy: float  # a factor for its case against a person, in the merciful rounds
    spares: float  # and the chance that it passes people over, on their nights
    merciful_rounds: int
    # At a person's request or argument:
    gives_in: float = 1  # how strong their case must be, beside its own best
    won_over: int = 1  # how many will drop a suspect in a day
    # These are for an enemy of the town that plays against people, and with none.
    lapses: float = 0  # the chance that it plays a day or a night carelessly
    is_ruthless: bool = False  # it takes every bluff that pays, and wastes no attack


LEVELS = {
    "easy": Level(
        N_("easy"),
        1,
        heed=3,
        mercy=0.4,
        spares=0.9,
        merciful_rounds=3,
        gives_in=0.7,
        won_over=3,
        lapses=0.7,
    ),
    # Nobody enjoys being put out of a game before anything has happened in it.
    USUAL_LEVEL: Level(
        N_("normal"), 1, heed=1.4, mercy=0.92, spares=0.6, merciful_rounds=1, lapses=0.15
    ),
    "hard": Level(N_("hard"), 0.3, heed=1, mercy=1, spares=0, merciful_rounds=0, is_ruthless=True),
}
