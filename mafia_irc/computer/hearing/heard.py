"""What is made of a line, and what the talk so far lends to it."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from mafia_irc.computer.hearing.marks import seats_in
from mafia_irc.computer.hearing.themes import Theme
from mafia_irc.computer.hearing.topics import Argument, Topic
from mafia_irc.game.terms import Phase


class Awaited(Enum):
    """What the talk so far calls for from a person."""

    NAME = auto()
    REASON = auto()  # which may follow their accusation
    GROUNDS = auto()  # which a computer has asked for


class Context(NamedTuple):
    """Whom pronouns stand for, and what a short line answers."""

    me: int | None = None
    you: int | None = None
    them: int | None = None
    suspects: Mapping[int, int] = {}  # for "I agree"
    awaits: Awaited | None = None
    dead: Container[int] = ()
    asker: int | None = None  # of what it awaits
    in_a_team: bool = False  # in its channel
    lately: Sequence[int] = ()  # who has spoken or been spoken of, the last first
    friends: Container[int] = ()  # whom they have stood up for
    foe: int | None = None
    claimants: Collection[int] | None = None  # of powers, if the game so far is known

    def seat(self, word: str) -> int | None:
        if word in ("I", "i", "me", "us"):
            return self.me
        return self.you if word in ("U", "you") else next(iter(seats_in(word)), self.them)


NO_CONTEXT = Context()


@dataclass(frozen=True, slots=True)
class Heard:
    accused: tuple[int, ...] = ()
    trusted: tuple[int, ...] = ()
    addressed: tuple[int, ...] = ()  # named, and not as someone spoken of
    stated: tuple[int, ...] = ()  # the accused and trusted of whom it is said as a fact
    topic: Topic | None = None
    subject: int | None = None  # whom the topic is about
    second: int | None = None  # as in "Ada or Bo?"
    argument: Argument | None = None
    theme: Theme | None = field(default=None, compare=False)
    role: str | None = None  # any that it names
    rule: str | None = None  # the key of one that it asks about
    claims: str | None = None  # a role
    disowns: str | None = None
    asks: bool = False
    to_all: bool = False
    says_you: bool = False
    is_long: bool = False
    is_reasoned: bool = False  # it may give grounds for a charge
    when: Phase | None = None  # day or night, if it speaks of just one
    named: tuple[int, ...] = field(default=(), compare=False)  # those of its main clause first
    senses: frozenset[str] = field(default=frozenset(), compare=False)  # of its words
    supposes: bool = False  # it has an "if"
    is_restated: bool = False  # since it was misheard

    def about(self, seats: Container[int]) -> "Heard":
        """Without stands on anyone else."""
        accused, trusted = (
            tuple(seat for seat in named if seat in seats) for named in (self.accused, self.trusted)
        )
        return replace(self, accused=accused, trusted=trusted)
