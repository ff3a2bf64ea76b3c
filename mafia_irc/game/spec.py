"""What a role is made of: a team, some abilities and a goal.

It is all plain data, so that any part can reason about any role. Every text here is a sentence of
the catalogue.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import Literal, NamedTuple

from mafia_irc.game.moment import Action, Moment, Stage, Status, Trait
from mafia_irc.game.terms import N_, Side


class Words(NamedTuple):
    """For a power. They may name the {actor}, the {target} and a {second} one."""

    verb: str  # for a button
    ask: str  # for a page, where the targets are tapped
    prompt: str  # with the {usage} and the {targets}
    chosen: str
    deed: str  # in the story
    strike: str = ""  # in the story, for each attempt on a life that is more than the deed itself
    seen: tuple[str, str] = ("", "")  # a finding of some {names}, and of none


class Pick(Enum):
    """Whom a computer player chooses."""

    UNKNOWN = auto()  # whoever there is most to learn about
    SUSPECT = auto()  # the likeliest enemy of the town
    WARD = auto()  # whoever the town's enemies would most like dead
    ALLY = auto()  # the likeliest of the town
    THREAT = auto()  # whoever does most for the town
    PREY = auto()  # whoever of those can be killed
    VICTIM = auto()  # whomever its team attacks
    LEGACY = auto()  # whichever of the dead had the role that is likeliest to win
    SCAPEGOAT = auto()  # whoever the town is likeliest to look into


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    """One thing that a power can do. Each has a file in `effects/`."""

    id: str
    stage: Stage
    apply: Callable[[Moment, Action], None]
    words: Words | None = None  # needed by an ability's first effect
    pick: Pick = Pick.UNKNOWN
    second: Pick | None = None  # for a second name, if that is chosen differently
    kills: Literal["attack", "anyone"] | None = None  # "attack" fails on the immune
    protects: bool = False
    misleads: bool = False  # it can change what the police are told
    finds: Literal["look", "role", "players"] | None = None
    weight: int = 1  # that it can give the actor's ballot
    recalls: Status | None = None  # which its prompt says again
    gives_role: str | None = None
    needs_target: bool = False  # in the deck: one of the town who can be executed
    on_taking: Callable[[Moment, int], None] | None = None  # when a seat gets the role


class Aim(Enum):
    """Whom a power may name. Nobody names another of a team that has a channel."""

    OTHERS = auto()  # any other living player
    NEW = auto()  # but not last night's
    ANYONE = auto()  # oneself too
    PATIENT = auto()  # as `doctor_self` and `doctor_repeat` allow
    DEAD = auto()


class When(Enum):
    """The values of the last two are how a deck writes them."""

    NIGHT = "night"
    DAY = "day"
    FIRST_NIGHT = "first-night"
    ODD_NIGHT = "odd-night"
    EVEN_NIGHT = "even-night"


@dataclass(frozen=True)
class Ability:
    """A power that its player chooses to use. Of a role's own, only one is used in a night."""

    effects: Sequence[Effect]
    aim: Aim = Aim.OTHERS
    count: int = 1  # of the different players that it names
    when: When = When.NIGHT
    from_day: int = 0  # or from the night of that number
    uses: int | None = None  # in a game
    command: str = "act"  # the word for it that its player is taught
    wording: Words | None = None  # in place of its first effect's
    id: str = ""  # by default its role's

    @property
    def effect(self) -> Effect:
        """The one that it is known by."""
        return self.effects[0]

    @property
    def words(self) -> Words:
        words = self.wording or self.effect.words
        assert words, "every ability has words"
        return words

    @cached_property
    def kills(self) -> bool:
        return any(effect.kills for effect in self.effects)

    def limited(self, limit: str) -> "Ability":
        """As a deck's "2-shot" or "odd-night" makes it."""
        if limit.endswith("-shot"):
            return replace(self, uses=int(limit.removesuffix("-shot")))
        return replace(self, when=When(limit))


class Goal(Enum):
    """The values are what its player is told."""

    TEAM = ""
    BE_EXECUTED = N_("You win by being executed.")
    EXECUTE_TARGET = N_("You win if your target is executed.")
    SURVIVE = N_("You win by being alive at the end, unless it is a draw.")
    OUTLAST = N_("You win when at most one other player lives, and cannot stop you.")
    NONE = N_("As you are, you cannot win.")


@dataclass(frozen=True, slots=True, eq=False)
class Team:
    id: Side
    name: str
    member: str  # as in "Bo was with the town."
    goal: str = ""
    channel: str | None = None  # with one, its members know each other, and win by outnumbering
    company: str = ""  # which tells a member the {names} of the others
    abilities: Sequence[Ability] = ()  # that its members share


class Kind(StrEnum):
    """Of the town's roles, for a slot such as `any protective`."""

    INVESTIGATIVE = auto()
    PROTECTIVE = auto()
    KILLING = auto()
    SUPPORT = auto()


class Manner(Enum):
    """How a computer player behaves by day."""

    EARNEST = auto()  # votes for the town's enemies, or seems to
    PLIANT = auto()  # goes with the crowd, and makes no enemy
    PROVOKING = auto()  # tries to be executed


class Tactics(NamedTuple):
    """How a computer player should play a role. `computer/` does the reasoning."""

    pick: Pick | None = None  # in place of its effect's
    manner: Manner = Manner.EARNEST
    certainty: float = 0  # it holds its power until a target is this likely to be an enemy
    worth: float = 1  # how much better a victim than a citizen it is, once it is known
    candor: float = 0.5  # from 0 to 1, how readily it names its role; at 0 it never does
    volunteers: float = 0  # the chance that it does so on a calm first day
    cover: float = 0.5  # from 0 to 1, how readily others pose as it
    accuracy: float = 0  # how often its reports on others are right; at 0 it makes none


@dataclass(frozen=True, eq=False)
class RoleSpec:
    id: str
    team: Team
    name: str
    a_name: str  # as in "Bo is a citizen"
    card: str
    icon: str  # SVG path data, stroked on a 24 by 24 grid
    kind: Kind | None = None
    abilities: Sequence[Ability] = ()
    passives: Sequence[Effect] = ()  # which apply unasked, in every moment that they live through
    traits: Collection[Trait] = ()
    looks_like: str | None = None  # to the police
    pardon: int = 0  # if not 0: cannot be executed, and once spared has a ballot of this weight
    goal: Goal = Goal.TEAM
    aliases: tuple[str, ...] = ()  # other words that people type for it, in any language
    elsewhere: str = ""  # its names in other games of Mafia, which computers do not hear in talk
    tactics: Tactics = field(default_factory=Tactics)

    def __post_init__(self) -> None:
        named = tuple(replace(ability, id=ability.id or self.id) for ability in self.abilities)
        object.__setattr__(self, "abilities", named)

    @cached_property
    def side(self) -> Side:
        return self.team.id

    @cached_property
    def all_abilities(self) -> tuple[Ability, ...]:
        """Its team's, and then its own."""
        return (*self.team.abilities, *self.abilities)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """All of its own."""
        return (*(one for ability in self.abilities for one in ability.effects), *self.passives)

    @property
    def is_hostile(self) -> bool:
        """The town cannot win while it lives."""
        return self.team.channel is not None or self.goal is Goal.OUTLAST

    def knows(self, other: "RoleSpec") -> bool:
        """Are the two told of each other?"""
        if self.team.channel:
            return other.team is self.team
        return other is self and Trait.KNOWS_OWN_KIND in self.traits
