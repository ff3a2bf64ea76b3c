"""What players, and the moderator, can ask of a game; and the ways it says no."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal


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
class Unvote:
    seat: int


@dataclass(frozen=True, slots=True)
class Act:
    seat: int
    targets: tuple[int, ...]
    power: str | None = None  # by default the seat's first, which for any mafia is the attack


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int
    power: str | None = None  # by default all of them


@dataclass(frozen=True, slots=True)
class Skip:
    seat: int


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    role: str
    target: int | None = None
    result: str | None = None
    seen: tuple[int, ...] = ()  # the finding, where there is a target and no result


@dataclass(frozen=True, slots=True)
class Whisper:
    seat: int
    target: int
    text: str


@dataclass(frozen=True, slots=True)
class Will:
    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class Extend:
    """Who may ask is for the table to say."""

    seat: int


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
class Absent:
    """Their grace has run out: they leave, or computers mind their seats, as the rules say."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Kick:
    seat: int


@dataclass(frozen=True, slots=True)
class Return:
    """Take back a seat that a computer minds."""

    seat: int


@dataclass(frozen=True, slots=True)
class Open:
    """Computers mind these seats until substitutes take them."""

    seats: tuple[int, ...]
    why: Literal["out", "idle"]


@dataclass(frozen=True, slots=True)
class Substitute:
    seat: int
    player: int
    name: str


@dataclass(frozen=True, slots=True)
class TimeUp:
    pass


@dataclass(frozen=True, slots=True)
class Restart:
    """Go on after an outage, with those who are `missing` taken as `Absent`."""

    missing: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class CallOff:
    pass


Play = Vote | Judge | Abstain | Unvote | Act | Pass | Skip | Claim | Whisper | Will | Extend
Note = Whisper | Will  # as talk does, these go on in a pause
Reseat = Leave | Absent | Kick | Return | Open | Substitute
Move = Play | Reseat | Abort | Pause | Resume | TimeUp | Restart | CallOff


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
    TOO_MANY_CHANGES = auto()
    NO_CHANGE = auto()
    NO_EXTENSION_LEFT = auto()
    NO_BALLOT = auto()
    RULE_OFF = auto()
    BAD_TEXT = auto()
    TOO_MANY_NOTES = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
