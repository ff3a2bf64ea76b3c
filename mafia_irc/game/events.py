"""Facts about a game, each with the audience that may know it.

These are stored: a class's name and fields are part of the database format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import USUAL_LEVEL, Cause, Lasts, Phase, Side, Told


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


# Roles


@dataclass(frozen=True, slots=True)
class Began(PublicEvent):
    names: tuple[str, ...]
    computers: tuple[int, ...]
    rules: Rules
    deck: Mapping[str, int]  # empty if the draw is hidden
    drawable: tuple[str, ...]  # the roles that any draw could hold
    programs: tuple[int, ...] = ()  # the seats of clients that said that they were bots
    level: str = USUAL_LEVEL


@dataclass(frozen=True, slots=True)
class Dealt(PrivateEvent):
    """At the deal, and again for each change of role."""

    role: str
    partners: Mapping[int, str] = field(default_factory=dict)  # with their roles
    limit: str = ""  # such as "2-shot"


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """A change of role, as told to the new partners."""

    seat: int
    role: str
    partners: tuple[int, ...]

    def is_for(self, seat: int | None) -> bool:
        return seat in self.partners


@dataclass(frozen=True, slots=True)
class Revealed(PublicEvent):
    seat: int
    role: str
    why: str  # the role whose power did it
    how: Literal["armour", "pardon", "report", "goal", "office", "shot"]
    weight: int = 1  # if not 1, that of their ballot from now on


@dataclass(frozen=True, slots=True)
class StatusGained(Event):
    status: str
    seat: int
    other: int | None
    lasts: Lasts
    told: Told

    def is_for(self, seat: int | None) -> bool:
        return self.told is Told.EVERYONE or (self.told is Told.HOLDER and seat == self.seat)


# Days


@dataclass(frozen=True, slots=True)
class PhaseBegan(PublicEvent):
    phase: Phase
    day: int
    accused: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Voted(Event):
    voter: int
    target: int | None
    secret: bool = False

    def is_for(self, seat: int | None) -> bool:
        return not self.secret or seat == self.voter


@dataclass(frozen=True, slots=True)
class Judged(Event):
    voter: int
    guilty: bool | None
    secret: bool = False

    def is_for(self, seat: int | None) -> bool:
        return not self.secret or seat == self.voter


@dataclass(frozen=True, slots=True)
class VotedInSecret(PublicEvent):
    voter: int


@dataclass(frozen=True, slots=True)
class Unvoted(PublicEvent):
    voter: int


@dataclass(frozen=True, slots=True)
class Tallied(PublicEvent):
    """A secret ballot's weights at its close. In a verdict, the accused has the yes votes."""

    counts: Mapping[int, int]


@dataclass(frozen=True, slots=True)
class LotDrawn(PublicEvent):
    among: tuple[int, ...]
    seat: int


@dataclass(frozen=True, slots=True)
class Spared(PublicEvent):
    """The day ends with no execution."""

    # "no_votes", "tie", "acquitted", "accused_left", "no_majority", "abstained", or the role that
    # was pardoned.
    reason: str


@dataclass(frozen=True, slots=True)
class Claimed(PublicEvent):
    seat: int
    role: str
    target: int | None = None
    result: str | None = None
    seen: tuple[int, ...] = ()  # the answer, where there is a target and no result


@dataclass(frozen=True, slots=True)
class Whispered(Event):
    seat: int
    target: int
    text: str

    def is_for(self, seat: int | None) -> bool:
        return seat in (self.seat, self.target)


@dataclass(frozen=True, slots=True)
class WhisperSeen(PublicEvent):
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class WillWritten(PrivateEvent):
    text: str


@dataclass(frozen=True, slots=True)
class WillRead(PublicEvent):
    seat: int
    text: str


WITH_TEXT = (Whispered, WillWritten, WillRead)
"""These hold players' own words. A finished game is retold the same without them."""


# Nights


@dataclass(frozen=True, slots=True)
class Acted(Event):
    actor: int
    power: str
    targets: tuple[int, ...] | None  # None for a pass
    partners: tuple[int, ...] = ()

    def is_for(self, seat: int | None) -> bool:
        return seat == self.actor or seat in self.partners


@dataclass(frozen=True, slots=True)
class SkippedNight(PrivateEvent):
    """They are ready for dawn."""


@dataclass(frozen=True, slots=True)
class Found(PrivateEvent):
    power: str
    target: int  # whom they named
    result: str | None
    seen: tuple[int, ...] = ()  # the answer, where it is players and not a role


@dataclass(frozen=True, slots=True)
class Blocked(PrivateEvent):
    """A choice of theirs came to nothing tonight."""


@dataclass(frozen=True, slots=True)
class Spent(PrivateEvent):
    power: str
    left: int


@dataclass(frozen=True, slots=True)
class Disagreed(Event):
    """The mafia named victims, but too few of them the same one."""

    mafia: tuple[int, ...]

    def is_for(self, seat: int | None) -> bool:
        return seat in self.mafia


Outcome = Literal["done", "blocked", "died"]


@dataclass(frozen=True, slots=True)
class Deed:
    """One choice that stood at dawn. The mafia's attack is their carrier's."""

    actor: int
    power: str
    reached: tuple[int, ...]
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Strike:
    """One attempt on a life."""

    actor: int
    power: str
    target: int
    victim: int | None  # the target, or whoever stepped in
    outcome: Literal["blocked", "killed", "guarded", "immune", "armour"]


@dataclass(frozen=True, slots=True)
class NightResolved(Event):
    """For the story."""

    deeds: tuple[Deed, ...]
    strikes: tuple[Strike, ...]


@dataclass(frozen=True, slots=True)
class Dawn(PublicEvent):
    deaths: tuple[int, ...]
    saved: int | None = None


@dataclass(frozen=True, slots=True)
class Died(PublicEvent):
    seat: int
    cause: Cause
    role: str | None = None
    side: Side | None = None


# The table


@dataclass(frozen=True, slots=True)
class PhaseRestarted(PublicEvent):
    """After an outage: the full time again, with the moves already made."""


@dataclass(frozen=True, slots=True)
class Requested(PublicEvent):
    kind: Literal["skip", "abort"]
    seat: int
    count: int
    needed: int


@dataclass(frozen=True, slots=True)
class Extended(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Substituted(PublicEvent):
    """A computer takes the seat, or a person takes it from one."""

    seat: int
    computer: bool
    kicked: bool = False
    opened: Literal["", "out", "idle"] = ""  # why else a substitute may have it
    # If it is a substitute who takes it:
    player: int = 0
    name: str = ""
    was: str = ""

    @property
    def is_for_good(self) -> bool:
        return self.kicked or self.opened == "out"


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
    winner: str  # a `Winner`, or a lone killer's role
    roles: tuple[str, ...]  # the last that each seat had
    reason: Ending = "won"
    # These follow from the rest of a game.
    winners: tuple[int, ...] = field(default=(), compare=False)
    dealt: tuple[str, ...] = field(default=(), compare=False)
    names: tuple[str, ...] = field(default=(), compare=False)  # if substitutes have changed them
