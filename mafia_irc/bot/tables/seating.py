"""Who sits at a table between games, and who waits."""

from dataclasses import dataclass, field

from mafia_irc.game.rules import MIN_SEATS
from mafia_irc.ircd.interface import Person


@dataclass(eq=False)
class Seat:
    person: Person
    heard_at: float
    computer: bool = False
    ready: bool = False


@dataclass
class Seating:
    """Seats and the queue for them are both in order of arrival."""

    seats: list[Seat] = field(default_factory=list)
    waiting: dict[Person, None] = field(default_factory=dict)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.computer]

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.computer]

    @property
    def host(self) -> Person | None:
        return next((seat.person for seat in self.seats if not seat.computer), None)

    @property
    def ready(self) -> int:
        return sum(seat.ready for seat in self.seats)

    @property
    def all_ready(self) -> bool:
        return self.ready == len(self.seats) >= MIN_SEATS

    def seat_of(self, person: Person) -> Seat | None:
        for seat in self.seats:
            if seat.person is person:
                return seat
        return None

    def drop(self, person: Person) -> None:
        self.waiting.pop(person, None)
        self.seats = [seat for seat in self.seats if seat.person is not person]
