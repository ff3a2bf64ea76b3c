"""The words of the game."""

from enum import StrEnum, auto


def N_(english: str) -> str:
    """Marks a sentence for the catalogue."""
    return english


class Role(StrEnum):
    """The first four roles, which rule keys speak of. Any role is a key of `roles.ROLES`."""

    CITIZEN = auto()
    MAFIA = auto()
    DOCTOR = auto()
    POLICE = auto()


ATTACK = "attack"
"""The id of the ability that the mafia share. A role's own has the role's id, unless it says."""

USUAL_LEVEL = "normal"
"""How well computer players play, unless someone who plays alone chooses."""


GUESS = "suspect"
"""The id of the question that `decoys` puts to whoever has nothing to choose."""


class Side(StrEnum):
    TOWN = auto()
    MAFIA = auto()
    OWN = auto()
    CULT = auto()


class Phase(StrEnum):
    DAY = auto()
    VOTE = auto()
    DEFENSE = auto()
    FINAL_VOTE = auto()
    VERDICT = auto()
    NIGHT = auto()


BALLOTS = frozenset({Phase.VOTE, Phase.FINAL_VOTE, Phase.VERDICT})


class Winner(StrEnum):
    """A lone killer is named by its role's id instead."""

    TOWN = auto()
    MAFIA = auto()
    CULT = auto()
    LOVERS = auto()
    DRAW = auto()


class Cause(StrEnum):
    EXECUTED = auto()
    KILLED = auto()
    LEFT = auto()
    REVENGE = auto()
    SHOT = auto()
    GRIEF = auto()


class Lasts(StrEnum):
    """How long a status stands."""

    MOMENT = auto()  # only while a night is resolved, so it is never an event
    DAY = auto()  # from dawn to dusk
    ROUND = auto()  # from one dawn to the next
    GAME = auto()
    UNTIL_REPLACED = auto()  # by another of its kind, or by a change of role


class Told(StrEnum):
    """Who learns of a status."""

    NOBODY = auto()
    HOLDER = auto()
    EVERYONE = auto()
