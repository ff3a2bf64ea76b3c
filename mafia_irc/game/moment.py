"""What effects work on: all that happens at once, in a night, a shot or an execution."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from random import Random
from typing import Protocol

from mafia_irc.game import events as e
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Cause, Lasts, Side, Told


class Stage(IntEnum):
    """The order in which effects apply. Within a stage, the lowest seat's come first."""

    SWAP = auto()
    CONTROL = auto()
    BLOCK = auto()
    PREPARE = auto()
    ATTACK = auto()  # and then the deaths that follow from deaths
    CONCEAL = auto()
    FIND = auto()
    CHANGE = auto()
    BIND = auto()  # the next day


class Trait(Enum):
    """What is true of a role without its player choosing anything."""

    ARMOURED = auto()  # lives through one night's attacks, and is revealed
    IMMUNE = auto()  # to every attack
    PIERCING = auto()  # no guard, shield or armour stops an attack that they carry
    UNSEEN = auto()  # by whoever follows or watches
    KNOWS_OWN_KIND = auto()
    NEVER_DEALT = auto()


class RoleFacts(Protocol):
    """As much of a `RoleSpec` as an effect may ask."""

    @property
    def side(self) -> Side: ...
    @property
    def traits(self) -> Collection[Trait]: ...
    @property
    def looks_like(self) -> str | None: ...
    @property
    def pardon(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Status:
    """Something that a seat has for a time. It may concern one `other` seat."""

    id: str
    lasts: Lasts = Lasts.MOMENT
    told: Told = Told.NOBODY
    words: str = ""  # a sentence of the catalogue, which may name {nick} and the {other}
    badge: str = ""  # a word or two, for a seat that has it in public
    mutes: bool = False
    takes_ballot: bool = False
    conceals: bool = False  # the holder's role and will
    takes_along: Cause | None = None  # the other dies with the holder
    each_night: Callable[["Moment", e.StatusGained], None] | None = None  # among the attacks


@dataclass(slots=True)
class Action:
    """A choice, on its way to becoming a `Deed`."""

    actor: int
    power: str
    named: tuple[int, ...] = ()
    reached: tuple[int, ...] = ()
    stage: Stage = Stage.BIND  # of its first effect
    outcome: e.Outcome = "done"

    @property
    def target(self) -> int:
        return self.reached[0]


@dataclass(slots=True)
class Moment:
    """The first fields are how things stood before it, and the rest are what comes of it."""

    rules: Rules
    registry: Mapping[str, RoleFacts]
    roles: Mapping[int, str]
    alive: tuple[int, ...]
    held: tuple[e.StatusGained, ...]
    revealed: tuple[e.Revealed, ...]
    rng: Random

    actions: list[Action] = field(default_factory=list)
    gained: list[e.StatusGained] = field(default_factory=list)
    strikes: list[e.Strike] = field(default_factory=list)
    deaths: dict[int, Cause] = field(default_factory=dict)
    concealed: set[int] = field(default_factory=set)  # from earlier moments too
    findings: list[e.Found] = field(default_factory=list)
    reveals: set[e.Revealed] = field(default_factory=set)
    new_roles: dict[int, str] = field(default_factory=dict)

    def role(self, seat: int) -> RoleFacts:
        return self.registry[self.roles[seat]]

    def survives(self, seat: int) -> bool:
        return seat in self.alive and seat not in self.deaths

    def give(self, status: Status, seat: int, other: int | None = None) -> None:
        self.gained.append(e.StatusGained(status.id, seat, other, status.lasts, status.told))
        if status.conceals:
            self.concealed.add(seat)

    def statuses(self) -> list[e.StatusGained]:
        """Those that stand, old and new."""
        replaced = {(s.status, s.seat) for s in self.gained if s.lasts is Lasts.UNTIL_REPLACED}
        return [*(s for s in self.held if (s.status, s.seat) not in replaced), *self.gained]

    def having(self, status: Status) -> list[e.StatusGained]:
        return [held for held in self.statuses() if held.status == status.id]

    def has(self, status: Status, seat: int) -> bool:
        return any(held.seat == seat for held in self.having(status))

    def visits(self) -> list[tuple[int, int]]:
        """Who used a power on which other living player."""
        return [
            (action.actor, seat)
            for action in self.actions
            for seat in action.reached
            if action.outcome != "blocked" and seat != action.actor and seat in self.alive
        ]

    def kill(self, actor: int, power: str, target: int) -> None:
        """Whatever protects them."""
        self.strikes.append(e.Strike(actor, power, target, target, "killed"))
        self.deaths[target] = Cause.KILLED

    def inherit(self, seat: int, role: str) -> None:
        """Unless a power that was used on them has changed their role already."""
        self.new_roles.setdefault(seat, role)

    def find(self, action: Action, result: str | None, seen: Collection[int] = ()) -> None:
        """A finding names the player who was chosen, whoever was reached."""
        found = e.Found(action.actor, action.power, action.named[0], result, tuple(sorted(seen)))
        self.findings.append(found)
