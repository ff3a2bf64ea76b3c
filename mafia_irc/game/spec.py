"""What a role can declare. It is all plain data, so that any part can reason about any role."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from mafia_irc.game.tactics import Tactics


def N_(english: str) -> str:
    """Marks a sentence for the catalogue."""
    return english


class Side(StrEnum):
    TOWN = auto()
    MAFIA = auto()
    OWN = auto()


class Effect(StrEnum):
    """What a power does to the chosen player, in the order that a night resolves."""

    BLOCK = auto()  # voids their choices, other than a block
    FRAME = auto()  # they look like mafia tonight
    GUARD = auto()  # attacks on them fail
    INTERCEPT = auto()  # attacks on them fall on the actor
    MARK = auto()  # they die with the actor, until another is marked
    ATTACK = auto()
    INVESTIGATE = auto()  # learns how they look
    IDENTIFY = auto()  # learns their true role
    TRACK = auto()  # learns whom they visited
    WATCH = auto()  # learns who else visited them
    REVEAL = auto()  # tells everyone their role at dawn, if the actor lives


class Aim(Enum):
    """Whom a power may name. No mafia may name another."""

    OTHERS = auto()  # any other living player
    LIVING = auto()  # oneself too, where `doctor_self` allows
    DEAD = auto()


class Knows(Enum):
    """Whose roles are told at the deal, beyond what the mafia know of each other."""

    NOBODY = auto()
    OWN_KIND = auto()


class Defence(Enum):
    NONE = auto()
    ARMOUR = auto()  # lives through one night's attacks, and is revealed
    IMMUNE = auto()  # to every attack


class Goal(Enum):
    SIDE = auto()  # wins with the town, or the mafia
    BE_EXECUTED = auto()
    SURVIVE = auto()
    OUTLAST = auto()  # wins alone with at most one other alive, and no side wins before that


@dataclass(frozen=True, slots=True)
class Power:
    effect: Effect
    aim: Aim = Aim.OTHERS
    once: bool = False  # in a game
    first_night: int = 1
    command: str = "act"  # the word for it that its player is taught


MAFIA_ATTACK = Power(Effect.ATTACK, command="kill")


@dataclass(frozen=True, slots=True)
class RoleSpec:
    """`name`, `a_name` (as in "Bo is a citizen") and `card` are sentences of the catalogue."""

    id: str
    side: Side
    name: str
    a_name: str
    card: str
    icon: str  # SVG path data, stroked on a 24 by 24 grid
    power: Power | None = None  # its own: all the mafia also share in `MAFIA_ATTACK`
    knows: Knows = Knows.NOBODY
    looks_like: str | None = None  # to an investigation
    defence: Defence = Defence.NONE
    pardon: int = 0  # if not 0: cannot be executed, and once spared has a ballot of this weight
    goal: Goal = Goal.SIDE
    aliases: tuple[str, ...] = ()  # other words that people type for it, in any language
    tactics: Tactics = field(default_factory=Tactics)  # for computer players
