"""Who is in a room, who has its seats, and who waits for one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from math import inf

from twisted.internet.interfaces import IReactorTime

from mafia_irc.game.folding import Views
from mafia_irc.people.player import Player
from mafia_irc.table.outlet import Outlet

NOBODY = 0
_EARLY = 0.001  # seconds by which a timer can fire too soon


@dataclass(eq=False, slots=True)
class Seat:
    """The same one lasts from the lobby through each game, so all that goes with it follows it."""

    holder: int
    rank: int
    """By seniority."""
    is_computer: bool = False
    is_ready: bool = False
    is_heir: bool = False
    """Hosting was handed to it."""
    authored: frozenset[str] = frozenset()
    """The rule keys that were set from it."""
    # The rest are of the game that it was last dealt into.
    game: int = 0
    room: str = ""
    number: int = 0
    name: str = ""
    dealt_to: int = NOBODY
    """Or the substitute who has taken it since."""
    addresses: tuple[str, ...] = ()
    key: str | None = None
    """Only its hash is stored, so after a restart it is unknown until one is typed or made."""
    views: Views | None = None

    @property
    def is_alive(self) -> bool:
        return self.views is not None and self.number in self.views.truth.alive

    @property
    def is_slow(self) -> bool:
        return self.views is not None and self.views.truth.rules.is_slow

    @property
    def is_binding(self) -> bool:
        """Its holder can go nowhere else."""
        return self.is_alive and not self.is_slow

    @property
    def is_forfeit(self) -> bool:
        return self.views is not None and self.number in self.views.truth.forfeit

    @property
    def writer(self) -> int:
        """Whose words its will and whispers count as."""
        return self.holder or self.dealt_to

    def is_closed_to(self, player: int) -> bool:
        """For someone who once held it: no key or password will give it back."""
        changes = self.views.truth.substitutions if self.views else ()
        was_taken = any(change.seat == self.number and change.player for change in changes)
        return self.is_forfeit or (was_taken and player != self.dealt_to)


class Seating:
    """Everything here is in order of arrival. It tells nobody of a change."""

    def __init__(self, outlet: Outlet, clock: IReactorTime) -> None:
        self._outlet = outlet
        self._clock = clock
        self.patience = 0.0
        """For how many seconds someone unready may be silent, or 0 for ever."""
        self._heard_at: dict[Player, float] = {}
        self._by_id: dict[int, Player] = {}  # computers too
        self._absent: dict[Player, float] = {}  # whose seats a slow room keeps, and since when
        self._waiting: dict[Player, None] = {}
        self._set_aside: dict[Player, Seat] = {}  # for some of the waiting
        self._ranks = count()
        self.seats: list[Seat] = []
        self.expected: dict[int, Seat] = {}
        """The seats from before a restart whose holders are not yet back."""

    @property
    def present(self) -> Collection[Player]:
        """Everyone in the room but computers."""
        return self._heard_at.keys()

    @property
    def people(self) -> list[Player]:
        """Those who have seats: the present, and between games those for whom one is kept."""
        holders = (self._by_id.get(seat.holder) for seat in self.seats if not seat.is_computer)
        return [holder for holder in holders if holder]

    @property
    def absent(self) -> list[Player]:
        return [*self._absent]

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_computer]

    @property
    def waiting(self) -> Collection[Player]:
        return self._waiting.keys()

    @property
    def idlers(self) -> list[Player]:
        return [person for person in self.people if self.idle_in(person) <= 0]

    @property
    def ready(self) -> int:
        return sum(seat.is_ready for seat in self.seats)

    def find(self, player: int) -> Player | None:
        """If they are in the room, or it is keeping their seat for the next game."""
        return self._by_id.get(player)

    def holder_of(self, seat: Seat) -> Player:
        """Between games, every seat's can be found."""
        return self._by_id[seat.holder]

    def seat_of(self, person: Player) -> Seat | None:
        for seat in self.seats:
            if seat.holder == person.id:
                return seat
        return None

    def is_alive(self, person: Player) -> bool:
        seat = self.seat_of(person)
        return seat is not None and seat.is_alive

    def new_seat(self, holder: int, *, is_computer: bool = False) -> Seat:
        return Seat(holder, next(self._ranks), is_computer, is_ready=is_computer)

    def is_long_silent(self, person: Player) -> bool:
        """For long enough to be idle, unless they are ready. Every line of chat asks it."""
        return self._heard_at[person] + self.patience - self._clock.seconds() < _EARLY

    def idle_in(self, person: Player) -> float:
        """Seconds until they have been unready and silent for too long."""
        patience, seat = self.patience, self.seat_of(person)
        if (seat and seat.is_ready) or not patience:
            return inf
        left = self._times_for(person)[person] + patience - self._clock.seconds()
        return 0 if 0 < left < _EARLY else left

    # People

    def add(self, person: Player) -> None:
        self._absent.pop(self._by_id.get(person.id, person), None)
        self._by_id[person.id] = person
        self.hear(person)

    def keep_seat_for(self, absentee: Player) -> None:
        self._by_id[absentee.id] = absentee
        self._absent[absentee] = self._clock.seconds()

    def forget_the_absent(self) -> None:
        """A game's seats need no player behind them."""
        while self._absent:
            del self._by_id[self._absent.popitem()[0].id]

    def hear(self, person: Player) -> None:
        """They have shown that they are there."""
        self._times_for(person)[person] = self._clock.seconds()

    def _times_for(self, person: Player) -> dict[Player, float]:
        return self._absent if person in self._absent else self._heard_at

    def remove(self, person: Player) -> None:
        """From the room. A seat of theirs stays theirs."""
        self.leave_the_line(person)
        del self._heard_at[person], self._by_id[person.id]

    def replace(self, old: Player, new: Player) -> None:
        def swapped(person: Player) -> Player:
            return new if person is old else person

        if self._absent.pop(self._by_id.get(new.id, new), None) is not None:
            self.stand_up(old)  # the account's own seat has been kept
        if seat := self.seat_of(old):
            seat.holder = new.id
        self._heard_at = {swapped(person): time for person, time in self._heard_at.items()}
        self._waiting = dict.fromkeys(map(swapped, self._waiting))
        if aside := self._set_aside.pop(old, None):
            aside.holder = new.id
            self._set_aside[new] = aside
        del self._by_id[old.id]
        self._by_id[new.id] = new

    def queue(self, person: Player) -> None:
        self._waiting[person] = None

    def leave_the_line(self, person: Player) -> None:
        self._waiting.pop(person, None)
        self._set_aside.pop(person, None)

    def put_first_in_line(self, people: Iterable[Player]) -> None:
        first = [*people]
        for person in first:
            self.stand_up(person)
        self._waiting = dict.fromkeys(p for p in first if p in self._heard_at) | self._waiting

    def set_aside(self, people: Collection[Player]) -> None:
        """They wait first in line, and sit down again with the seniority that they had."""
        seats = {person: self.seat_of(person) for person in people}
        self.unready(people)
        self.put_first_in_line(people)
        self._set_aside |= {p: seat for p, seat in seats.items() if seat and p in self._waiting}

    def stand_up(self, person: Player) -> None:
        """From their seat or the line. A computer goes altogether."""
        self.leave_the_line(person)
        if self._absent.pop(person, None) is not None:
            del self._by_id[person.id]
        if seat := self.seat_of(person):
            self.seats.remove(seat)
            if seat.is_computer:
                self._outlet.remove_computer(self._by_id.pop(seat.holder))

    def unready(self, people: Iterable[Player]) -> None:
        """Their silence counts from now, since they had no reason to speak before."""
        for person in people:
            if (seat := self.seat_of(person)) and seat.is_ready:
                seat.is_ready = False
                self.hear(person)

    # Seats

    def add_computer(self, nick: str) -> Seat:
        computer = self._outlet.add_computer(nick)
        self._by_id[computer.id] = computer
        self.seats.append(self.new_seat(computer.id, is_computer=True))
        return self.seats[-1]

    def dismiss_computers(self, down_to: int = 0) -> None:
        while len(self.seats) > down_to and self.computers:
            self.stand_up(self.holder_of(self.computers[-1]))

    def shrink(self, seats: int, spared: Collection[Player]) -> Iterator[Player]:
        """Computers go first, and then the latest to sit down, who are yielded."""
        self.dismiss_computers(down_to=seats)
        while len(self.seats) > seats:
            latest = min(reversed(self.people), key=lambda person: person in spared)
            self.put_first_in_line([latest])
            yield latest

    def seat_the_waiting(
        self, seats: int, may_sit: Callable[[Player], bool]
    ) -> Iterator[tuple[Player, Player | None]]:
        """Each who sits down, with the computer or idler who gave way, if any did."""
        while person := next(filter(may_sit, self._waiting), None):
            giver = None
            if len(self.seats) >= seats:
                if not (giver := self._next_to_give_way()):
                    return
                self.stand_up(giver)
            kept = self.expected.pop(person.id, self._set_aside.get(person))
            self.leave_the_line(person)
            self.seats.append(kept or self.new_seat(person.id))
            self.seats.sort(key=lambda seat: seat.rank)
            self.hear(person)
            yield person, giver

    def next_vacancy(self, may_sit: Callable[[Player], bool]) -> float:
        """Seconds until someone in line can have an idler's seat."""
        is_wanted = any(map(may_sit, self._waiting))
        return min(map(self.idle_in, self.people), default=inf) if is_wanted else inf

    def after_a_game(self) -> None:
        """Those who are still here keep their seats, unready."""
        self.seats = [seat for seat in self.seats if seat.holder in self._by_id]
        for seat in self.seats:
            seat.is_ready, seat.views, seat.key = seat.is_computer, None, None
        for person in self.people:
            self.hear(person)

    def _next_to_give_way(self) -> Player | None:
        if computers := self.computers:
            return self.holder_of(computers[-1])
        quietest = min(self.people, key=self.idle_in)
        return quietest if self.idle_in(quietest) <= 0 else None
