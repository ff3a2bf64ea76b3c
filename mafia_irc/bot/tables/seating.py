"""Who is in a room, who sits at its table between games, and who waits."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from math import inf

from mafia_irc.bot.tables.services import Services
from mafia_irc.computer.names import free_name
from mafia_irc.ircd.interface import Channel, Person


@dataclass(eq=False)
class Seat:
    person: Person
    computer: bool = False
    ready: bool = False


class Seating:
    """Everything here is in order of arrival. It tells nobody of a change."""

    def __init__(self, services: Services, room: Channel) -> None:
        self._services = services
        self._room = room
        self._heard_at: dict[Person, float] = {}
        self._waiting: dict[Person, None] = {}
        self.present = self._heard_at.keys()
        """Everyone in the room but computers."""
        self.seats: list[Seat] = []

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if not seat.computer]

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.computer]

    @property
    def idlers(self) -> list[Person]:
        return [person for person in self.people if self.idle_in(person) <= 0]

    @property
    def ready(self) -> int:
        return sum(seat.ready for seat in self.seats)

    def seat_of(self, person: Person) -> Seat | None:
        for seat in self.seats:
            if seat.person is person:
                return seat
        return None

    def is_waiting(self, person: Person) -> bool:
        return person in self._waiting

    def idle_in(self, person: Person) -> float:
        """Seconds until they have been unready and silent for too long."""
        patience, seat = self._services.settings.idle_seat, self.seat_of(person)
        if (seat and seat.ready) or not patience:
            return inf
        left = self._heard_at[person] + patience - self._services.clock.seconds()
        return 0 if 0 < left < 0.001 else left  # a timer can fire a little early

    def hear(self, person: Person) -> None:
        """They have come in, or shown that they are there."""
        self._heard_at[person] = self._services.clock.seconds()

    def forget(self, person: Person) -> None:
        self.drop(person)
        del self._heard_at[person]

    def queue(self, person: Person) -> None:
        self._waiting[person] = None

    def put_first_in_line(self, people: Iterable[Person]) -> None:
        first = dict.fromkeys(people)
        for person in first:
            self.drop(person)
        self._waiting = first | self._waiting

    def drop(self, person: Person) -> None:
        """From their seat or the line. A computer goes altogether."""
        self._waiting.pop(person, None)
        if seat := self.seat_of(person):
            self.seats.remove(seat)
            if seat.computer:
                self._services.network.disconnect(person, "Gave up the seat")

    def make_ready(self, person: Person) -> None:
        if seat := self.seat_of(person):
            seat.ready = True

    def unready(self, people: Iterable[Person]) -> None:
        """Their silence counts from now, since they had no reason to speak before."""
        for seat in filter(None, map(self.seat_of, people)):
            if seat.ready:
                seat.ready = False
                self.hear(seat.person)

    def fill(self, seats: int, language: str) -> None:
        """Seat or remove computers, toward that many seats in all. Their names suit `language`."""
        network = self._services.network
        self.dismiss_computers(down_to=seats)
        while len(self.seats) < seats:
            nicks = [seat.person.nick for seat in self.seats]
            bot = network.add_bot(free_name(self._services.rng, nicks, self._is_taken, language))
            network.add(bot, self._room)
            self.seats.append(Seat(bot, computer=True, ready=True))

    def dismiss_computers(self, down_to: int = 0) -> None:
        while len(self.seats) > down_to and self.computers:
            self.drop(self.computers[-1].person)

    def shrink(self, seats: int, spared: Collection[Person]) -> Iterator[Person]:
        """Computers go first, and then the latest to sit down, who are yielded."""
        self.dismiss_computers(down_to=seats)
        while len(self.seats) > seats:
            latest = min(reversed(self.people), key=lambda person: person in spared)
            self.put_first_in_line([latest])
            yield latest

    def seat_the_waiting(self, seats: int) -> Iterator[tuple[Person, Seat | None]]:
        """Each who sits down, with the seat of the computer or idler who gave way, if any did."""
        while self._waiting:
            giver = None
            if len(self.seats) >= seats:
                if not (giver := self._next_to_give_way()):
                    return
                self.drop(giver.person)
            person = next(iter(self._waiting))
            del self._waiting[person]
            self.seats.append(Seat(person))
            self.hear(person)
            yield person, giver

    def next_vacancy(self) -> float:
        """Seconds until someone in line can have an idler's seat."""
        return min(map(self.idle_in, self.people), default=inf) if self._waiting else inf

    def take_all(self) -> list[Seat]:
        """For a game, after which `restore` seats those who are still there."""
        seats, self.seats = self.seats, []
        return seats

    def restore(self, players: Iterable[Person]) -> None:
        for player in players:
            is_computer = player not in self.present
            self.seats.append(Seat(player, computer=is_computer, ready=is_computer))
            if not is_computer:
                self.hear(player)

    def _next_to_give_way(self) -> Seat | None:
        if computers := self.computers:
            return computers[-1]
        quietest = min(self.seats, key=lambda seat: self.idle_in(seat.person))
        return quietest if self.idle_in(quietest.person) <= 0 else None

    def _is_taken(self, nick: str) -> bool:
        return bool(self._services.network.find(nick)) or self._services.registry.is_reserved(nick)
