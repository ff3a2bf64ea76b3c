"""How a computer player should play a role. It is data: `computer/` does the reasoning."""

from dataclasses import dataclass
from enum import Enum, auto


class Pick(Enum):
    """Whom to choose for the role's power."""

    UNKNOWN = auto()  # whoever there is most to learn about
    SUSPECT = auto()  # the likeliest enemy of the town
    WARD = auto()  # whoever the town's enemies would most like dead
    THREAT = auto()  # whoever does most for the town
    SCAPEGOAT = auto()  # whoever the town is likeliest to look into


class Manner(Enum):
    """How to behave by day."""

    EARNEST = auto()  # votes for the town's enemies, or seems to
    PLIANT = auto()  # goes with the crowd, and makes no enemy
    PROVOKING = auto()  # tries to be executed


@dataclass(frozen=True, slots=True)
class Tactics:
    pick: Pick = Pick.UNKNOWN
    manner: Manner = Manner.EARNEST
    certainty: float = 0  # it holds its power until a target is this likely to be an enemy
    worth: float = 1  # how much better a victim than a citizen it is, once it is known
    candor: float = 0.5  # from 0 to 1, how readily it names its role; at 0 it never does
    volunteers: float = 0  # the chance that it does so on a calm first day
    cover: float = 0.5  # from 0 to 1, how readily others pose as it
    accuracy: float = 0  # how often its reports on others are right; at 0 it makes none
