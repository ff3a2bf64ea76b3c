"""Facts about a game, each with the audience that may know it.

These are stored: a class's name and fields are part of the database format.
"""

from dataclasses import dataclass
from typing import Literal

from mafia_irc.game.rules import Cause, Phase, Role, Rules, Winner


@dataclass(frozen=True, slots=True)
class Event:
    def is_for(self, seat: int | None) -> bool:
        """May that seat know it? None stands for a spectator. By default, nobody may."""
        return False


@dataclass(frozen=True, slots=True)
class PublicEvent(Event):
    def is_for(self, seat: int | None) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class Began(PublicEvent):
    names: tuple[str, ...]
    computers: tuple[int, ...]
    rules: Rules


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    seat: int
    role: Role
    partners: tuple[int, ...]

    def is_for(self, seat: int | None) -> bool:
        return seat == self.seat


@dataclass(frozen=True, slots=True)
class PhaseBegan(PublicEvent):
    phase: Phase
    day: int
    accused: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class PhaseRestarted(PublicEvent):
    """After an outage: the full time again, with the moves already made."""


@dataclass(frozen=True, slots=True)
class Voted(PublicEvent):
    voter: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Judged(PublicEvent):
    voter: int
    guilty: bool | None


@dataclass(frozen=True, slots=True)
class Requested(PublicEvent):
    kind: Literal["skip", "abort"]
    seat: int
    count: int
    needed: int


@dataclass(frozen=True, slots=True)
class Claimed(PublicEvent):
    seat: int
    role: Role
    target: int | None = None
    result: Role | None = None


@dataclass(frozen=True, slots=True)
class Acted(Event):
    actor: int
    target: int
    partners: tuple[int, ...] = ()

    def is_for(self, seat: int | None) -> bool:
        return seat == self.actor or seat in self.partners


@dataclass(frozen=True, slots=True)
class Found(Event):
    police: int
    target: int
    result: Role

    def is_for(self, seat: int | None) -> bool:
        return seat == self.police


@dataclass(frozen=True, slots=True)
class LotDrawn(PublicEvent):
    among: tuple[int, ...]
    seat: int


@dataclass(frozen=True, slots=True)
class Spared(PublicEvent):
    """The day ends with no execution."""

    reason: Literal["no_votes", "tie", "acquitted", "accused_left"]


@dataclass(frozen=True, slots=True)
class Dawn(PublicEvent):
    dead: int | None
    saved: int | None


@dataclass(frozen=True, slots=True)
class Died(PublicEvent):
    seat: int
    cause: Cause
    role: Role | None = None


@dataclass(frozen=True, slots=True)
class Paused(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Resumed(PublicEvent):
    seat: int | None  # None when the pause ran out
    after: float


@dataclass(frozen=True, slots=True)
class Ended(PublicEvent):
    winner: Winner
    roles: tuple[Role, ...]
    reason: Literal["won", "quiet", "deserted", "aborted"] = "won"
