"""What players, and the moderator, can ask of a game; and the ways it says no."""

from dataclasses import dataclass
from enum import StrEnum, auto

from mafia_irc.game.rules import Role


@dataclass(frozen=True, slots=True)
class Vote:
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class Judge:
    seat: int
    guilty: bool


@dataclass(frozen=True, slots=True)
class Abstain:
    seat: int


@dataclass(frozen=True, slots=True)
class Act:
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class Skip:
    seat: int


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    role: Role
    target: int | None = None
    result: Role | None = None


@dataclass(frozen=True, slots=True)
class Abort:
    seat: int


@dataclass(frozen=True, slots=True)
class Pause:
    seat: int


@dataclass(frozen=True, slots=True)
class Resume:
    seat: int | None
    after: float


@dataclass(frozen=True, slots=True)
class Leave:
    """Several leave as one, so that their order cannot pick the winner."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TimeUp:
    pass


@dataclass(frozen=True, slots=True)
class Restart:
    """Go on after an outage, without those who are `missing`."""

    missing: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class CallOff:
    pass


Play = Vote | Judge | Abstain | Act | Skip | Claim
Move = Play | Abort | Pause | Resume | Leave | TimeUp | Restart | CallOff


class Reason(StrEnum):
    """The values are error codes, which clients rely on."""

    NO_GAME = auto()
    NOT_ALIVE = auto()
    WRONG_PHASE = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    NO_PAUSE_LEFT = auto()
    MUTED = auto()
    NO_SUCH_PLAYER = auto()
    DEAD_TARGET = auto()
    BAD_TARGET = auto()
    NO_ACTION = auto()
    ALREADY_ACTED = auto()
    ALREADY_ASKED = auto()
    NOT_ACCUSED = auto()
    TOO_MANY_CLAIMS = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
