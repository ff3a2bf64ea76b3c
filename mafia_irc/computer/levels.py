"""How well the computer players play. No level knows more than its seat is told."""

from typing import NamedTuple

from mafia_irc.game.terms import N_, USUAL_LEVEL


class Level(NamedTuple):
    name: str


LEVELS = {
    "easy": Level(N_("easy")),
    USUAL_LEVEL: Level(N_("normal")),
    "hard": Level(N_("hard")),
}
