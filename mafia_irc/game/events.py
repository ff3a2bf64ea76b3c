"""Facts about a game, each with the audience that may know it.

These are stored: a class's name and fields are part of the database format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Cause, Phase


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
class PrivateEvent(Event):
    seat: int

    def is_for(self, seat: int | None) -> bool:
        return seat == self.seat


@dataclass(frozen=True, slots=True)
class Began(PublicEvent):
    names: tuple[str, ...]
    computers: tuple[int, ...]
    rules: Rules
    deck: Mapping[str, int] | None = None  # if not the rules' row for this many


@dataclass(frozen=True, slots=True)
class Dealt(PrivateEvent):
    role: str
    partners: tuple[int, ...]
    partner_roles: tuple[str, ...] = ()  # empty where they all have `role`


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
    role: str
    target: int | None = None
    result: str | None = None


@dataclass(frozen=True, slots=True)
class Acted(Event):
    actor: int
    target: int | None  # None for a pass
    partners: tuple[int, ...] = ()
    second: bool = False  # a mafia's own power, beside the attack

    def is_for(self, seat: int | None) -> bool:
        return seat == self.actor or seat in self.partners


@dataclass(frozen=True, slots=True)
class Found(Event):
    police: int  # or whoever else learned it
    target: int
    result: str | None
    seen: tuple[int, ...] = ()  # the answer, where it is players and not a role

    def is_for(self, seat: int | None) -> bool:
        return seat == self.police


@dataclass(frozen=True, slots=True)
class Blocked(PrivateEvent):
    """A choice of theirs came to nothing tonight."""


@dataclass(frozen=True, slots=True)
class Spent(PrivateEvent):
    """Their once-a-game power is used."""


@dataclass(frozen=True, slots=True)
class Marked(PrivateEvent):
    target: int


@dataclass(frozen=True, slots=True)
class Deed:
    """One choice that stood at dawn. The mafia's attack is their carrier's."""

    actor: int
    power: str
    effect: str
    target: int
    outcome: Literal["done", "blocked", "killed", "guarded", "immune", "armour", "died"] = "done"
    victim: int | None = None  # of an attack: the target, or whoever stepped in


@dataclass(frozen=True, slots=True)
class NightResolved(Event):
    """For the story. A deck of the first four roles has none: its dawn says everything."""

    deeds: tuple[Deed, ...]


@dataclass(frozen=True, slots=True)
class LotDrawn(PublicEvent):
    among: tuple[int, ...]
    seat: int


@dataclass(frozen=True, slots=True)
class Spared(PublicEvent):
    """The day ends with no execution."""

    reason: str  # "no_votes", "tie", "acquitted", "accused_left", or the role that was pardoned


@dataclass(frozen=True, slots=True)
class Dawn(PublicEvent):
    dead: int | None
    saved: int | None
    also_dead: tuple[int, ...] = ()

    @property
    def deaths(self) -> tuple[int, ...]:
        return () if self.dead is None else (self.dead, *self.also_dead)


@dataclass(frozen=True, slots=True)
class Died(PublicEvent):
    seat: int
    cause: Cause
    role: str | None = None


@dataclass(frozen=True, slots=True)
class Revealed(PublicEvent):
    seat: int
    role: str
    why: str  # the role whose power did it
    how: Literal["armour", "pardon", "report", "goal"]
    weight: int = 1  # of their ballot from now on, after a pardon


@dataclass(frozen=True, slots=True)
class Extended(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Substituted(PublicEvent):
    """A computer takes the seat, or gives it back. A kicked player never gets it back."""

    seat: int
    computer: bool
    kicked: bool = False


@dataclass(frozen=True, slots=True)
class Paused(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Resumed(PublicEvent):
    seat: int | None  # None when the pause ran out
    after: float


Ending = Literal["won", "quiet", "deserted", "aborted", "all_dead", "too_long"]


@dataclass(frozen=True, slots=True)
class Ended(PublicEvent):
    winner: str  # a `Winner`, or the role that won alone
    roles: tuple[str, ...]
    reason: Ending = "won"
    winners: tuple[int, ...] = field(default=(), compare=False)  # follows from the rest of a game
