"""Who has been asked to go, and who is being kept out."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from math import ceil
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from mafia_irc.bot.tables.registry import is_recognised
from mafia_irc.ircd.interface import Person
from mafia_irc.limits import OPEN_PETITIONS
from mafia_irc.people.names import appearance, fold_channel, fold_name
from mafia_irc.store.journal import Identity
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import duration

KEPT_OUT_SECONDS = 600
FEWEST_TO_KICK = 2


def kept_out(seconds: float) -> Denied:
    text = _(
        "You were removed from that room, and can come back in {time}.", time=duration(seconds)
    )
    return Denied(Code.KICKED, text)


class Bar(NamedTuple):
    nick: str
    identity: Identity
    origin: str | None  # None if others in the room share it
    by_operator: bool
    until: float

    def binds(self, person: Person) -> bool:
        return (
            is_recognised(person, self.identity)
            or person.origin == self.origin
            or fold_name(self.nick) in (fold_name(person.nick), appearance(person.nick))
        )


class Bars:
    """By the room's name, so that they hold while it is empty too."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._by_room: dict[str, list[Bar]] = {}
        self._by_age: deque[tuple[str, Bar]] = deque()

    def add(self, room: str, bar: Bar) -> None:
        self._by_room.setdefault(fold_channel(room), []).append(bar)
        self._by_age.append((room, bar))

    def lift(self, room: str, bar: Bar) -> None:
        name = fold_channel(room)
        if kept := [other for other in self._by_room.pop(name, ()) if other is not bar]:
            self._by_room[name] = kept

    def at(self, room: str) -> list[Bar]:
        self._expire()
        return self._by_room.get(fold_channel(room), []) if self._by_room else []

    def everywhere(self) -> Iterator[tuple[str, Bar]]:
        self._expire()
        return ((room, bar) for room, bars in self._by_room.items() for bar in bars)

    def seconds_for(self, person: Person, room: str) -> float:
        """How much longer they are kept out of it."""
        return self._seconds_left(bar for bar in self.at(room) if bar.binds(person))

    def seconds_for_name(self, nick: str, room: str) -> float:
        return self._seconds_left(b for b in self.at(room) if fold_name(b.nick) == fold_name(nick))

    def _seconds_left(self, bars: Iterable[Bar]) -> float:
        return max((bar.until - self._clock.seconds() for bar in bars), default=0)

    def _expire(self) -> None:
        while self._by_age and self._by_age[0][1].until <= self._clock.seconds():
            self.lift(*self._by_age.popleft())


Party = Person | int
"""Someone at a table. A game's players go by their seats, which outlast their connections."""


class Petition(NamedTuple):
    signers: set[Party]
    carry: Callable[[], None]


class Petitions:
    """Requests to remove someone. They lapse when a game starts or ends."""

    def __init__(self) -> None:
        self._open: dict[Party, Petition] = {}

    def __bool__(self) -> bool:
        return bool(self._open)

    def has_signed(self, signer: Party, target: Party) -> bool:
        return target in self._open and signer in self._open[target].signers

    def sign(self, signer: Party, target: Party, carry: Callable[[], None]) -> None:
        self._open.setdefault(target, Petition(set(), carry)).signers.add(signer)
        if len(self._open) > OPEN_PETITIONS:
            del self._open[next(iter(self._open))]

    def tally(self, target: Party, voters: Collection[Party]) -> tuple[int, int]:
        """How many have asked, and how many it takes."""
        others = {*voters} - {target}
        needed = max(FEWEST_TO_KICK, ceil(len(others) * 2 / 3))
        return len(self._open[target].signers & others), needed

    def carry_one(self, voters: Collection[Party]) -> bool:
        """False if none has enough. One that lacked a name may have enough once a voter is gone."""
        for target, petition in self._open.items():
            count, needed = self.tally(target, voters)
            if count >= needed:
                del self._open[target]
                petition.carry()
                return True
        return False

    def withdraw(self, target: Party) -> None:
        self._open.pop(target, None)

    def clear(self) -> None:
        self._open.clear()
