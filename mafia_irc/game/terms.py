"""The words of the game."""

from enum import StrEnum, auto


class Role(StrEnum):
    """The first four roles, which rule keys speak of. Any role is a key of `roles.ROLES`."""

    CITIZEN = auto()
    MAFIA = auto()
    DOCTOR = auto()
    POLICE = auto()


FIRST_FOUR: frozenset[str] = frozenset(Role)

ATTACK = "attack"
"""The id of the power that the mafia share. Any other power has its role's id."""


class Phase(StrEnum):
    DAY = auto()
    VOTE = auto()
    DEFENSE = auto()
    FINAL_VOTE = auto()
    VERDICT = auto()
    NIGHT = auto()


BALLOTS = frozenset({Phase.VOTE, Phase.FINAL_VOTE, Phase.VERDICT})


class Winner(StrEnum):
    """A role that wins alone is named by its id instead."""

    TOWN = auto()
    MAFIA = auto()
    DRAW = auto()


class Cause(StrEnum):
    EXECUTED = auto()
    KILLED = auto()
    LEFT = auto()
    REVENGE = auto()
