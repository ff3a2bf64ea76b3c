"""One room: its seats between games, and the start and end of each game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from math import inf

from twisted.logger import Logger

from mafia_irc.bot.computers.names import free_name
from mafia_irc.bot.tables import keys
from mafia_irc.bot.tables.countdown import Countdown
from mafia_irc.bot.tables.match import Match
from mafia_irc.bot.tables.room_reports import progress, room_event, standing, where, who_sits
from mafia_irc.bot.tables.seating import Seat, Seating
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.text import reports
from mafia_irc.bot.text.catalogue import Text, _, listing, sentences
from mafia_irc.bot.text.vocabulary import OUTCOME
from mafia_irc.bot.text.voice import Asker, News
from mafia_irc.game.engine import deal
from mafia_irc.game.events import Began, Event
from mafia_irc.game.rules import Rules
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.store.database import StorageError

log = Logger()


class Table:
    def __init__(
        self, services: Services, room: Channel, closed: Callable[["Table"], None]
    ) -> None:
        self._services = services
        self._closed = closed
        self.room = room
        self.people: dict[Person, None] = {}  # everyone here but computers, in order of arrival
        self.seating = Seating()
        self.match: Match | None = None
        self._chosen_rules: str | None = None
        self._announced_rules = self.rules
        self._idle_timer: Countdown | None = None
        services.network.add(services.voice.speaker, room)

    @property
    def rules(self) -> Rules:
        if self.match:
            return self.match.state.rules
        sets = self._services.settings.rule_sets
        return sets.get(self._chosen_rules or "") or sets[self._services.settings.rules]

    @property
    def has_free_seat(self) -> bool:
        return not self.match and len(self.seating.people) < self.rules.seats

    def may_host(self, person: Person) -> bool:
        """The host may, and so may the next in line while those before are idle."""
        ahead = takewhile(lambda seat: seat.person is not person, self.seating.people)
        return bool(self.seating.seat_of(person)) and all(self._idle_in(s) <= 0 for s in ahead)

    def _idle_in(self, seat: Seat) -> float:
        patience = self._services.settings.idle_seat
        if seat.ready or not patience:
            return inf
        return round(seat.heard_at + patience - self._services.clock.seconds(), 3)

    # Coming and going

    def enter(self, asker: Asker) -> None:
        """They are in the channel already."""
        person = asker.person
        self.people[person] = None
        if not self.match or self.match.seat_of(person) is None:
            self.seating.waiting[person] = None
        if self.match or not self._announce_seating():
            asker.answer(room_event(self, where(self)))
        asker.answer(reports.rules_event(standing(self, person), self.rules))
        if self.match:
            self.match.enter(asker)
        elif not self.seating.seat_of(person):
            asker.answer(reports.status_between_games(self.room.name, who_sits(self)))

    def leave(self, person: Person, nick_passes_on: bool = False) -> None:
        """They are out of the channel already."""
        del self.people[person]
        seated = self.seating.seat_of(person)
        self.seating.drop(person)
        if self.match:
            self.match.leave(person, quietly=nick_passes_on)
        else:
            self.update(_("{nick} has left.", nick=person.nick) if seated else None)

    def heard(self, person: Person) -> None:
        if seat := self.seating.seat_of(person):
            seat.heard_at = self._services.clock.seconds()

    # Between games

    def update(self, change: Text | None = None) -> None:
        """Tell the room of a change, and do whatever follows from it."""
        if self.match:
            return
        self._announce_seating(change)
        if self.seating.all_ready:
            self._start()
        elif not self.people:
            self._services.network.remove(self._services.voice.speaker, self.room)
            self._closed(self)

    def choose_rules(self, name: str) -> None:
        self._chosen_rules = name
        self.update()

    def fill(self, seats: int) -> None:
        """Seat or remove computer players, toward that many seats in all."""
        seating, network = self.seating, self._services.network
        while len(seating.seats) > seats and seating.computers:
            self._unseat(seating.computers[-1])
        while len(seating.seats) < seats:
            nicks = [person.nick for person in self.room.members]
            bot = network.add_bot(free_name(self._services.rng, nicks, self._is_taken))
            network.add(bot, self.room)
            seating.seats.append(Seat(bot, 0, computer=True, ready=True))
        self.update(who_sits(self))

    def start_without_the_unready(self) -> None:
        unready = [seat.person for seat in self.seating.seats if not seat.ready]
        for person in unready:
            self.seating.drop(person)
        self.seating.waiting = {**dict.fromkeys(unready), **self.seating.waiting}
        names = listing(person.nick for person in unready)
        self._announce(room_event(self, _("Starting without {names}.", names=names)))
        self._start()

    def stop(self) -> None:
        self._stop_idle_timer()
        if self.match:
            self.match.stop()

    def _announce_seating(self, change: Text | None = None) -> bool:
        """Fill the seats that can be filled. False if there was nothing to tell."""
        changes = [change] if change else []
        if self.rules != self._announced_rules:
            self._announced_rules = self.rules
            self._announce(reports.rules_event(reports.rules_in_words(self.rules), self.rules))
            self._fit_to_rules()
            changes.append(who_sits(self))
        changes += self._seat_the_waiting()
        if not self.seating.people:
            for seat in self.seating.computers:
                self._unseat(seat)
        if changes:
            self._announce(room_event(self, sentences(*changes, progress(self))))
        return bool(changes)

    def _fit_to_rules(self) -> None:
        seating = self.seating
        while len(seating.seats) > self.rules.seats:
            seat = (seating.computers or seating.seats)[-1]
            self._unseat(seat)
            if not seat.computer:
                seating.waiting = {seat.person: None, **seating.waiting}
                self._whisper(seat.person, standing(self, seat.person))

    def _seat_the_waiting(self) -> list[Text]:
        seating, changes = self.seating, []
        self._stop_idle_timer()
        while seating.waiting:
            if len(seating.seats) >= self.rules.seats:
                if not (giver := self._next_to_give_way()):
                    break
                self._unseat(giver)
                changes.append(_("{nick} gives up a seat.", nick=giver.person.nick))
                if not giver.computer:
                    idle = _("You were silent and not ready, so someone took your seat.")
                    self._whisper(giver.person, sentences(idle, standing(self, giver.person)))
            person = next(iter(seating.waiting))
            seating.drop(person)
            seating.seats.append(Seat(person, self._services.clock.seconds()))
            changes.append(_("{nick} takes a seat.", nick=person.nick))
        return changes

    def _next_to_give_way(self) -> Seat | None:
        """A computer, or someone idle. If they are not idle yet, look again when they would be."""
        if computers := self.seating.computers:
            return computers[-1]
        quietest = min(self.seating.seats, key=self._idle_in)
        wait = self._idle_in(quietest)
        if wait <= 0:
            return quietest
        if wait < inf:
            self._idle_timer = Countdown(self._services.clock, wait, self.update)
            self._idle_timer.run()
        return None

    def _stop_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.stop()
            self._idle_timer = None

    def _is_taken(self, nick: str) -> bool:
        return bool(self._services.network.find(nick)) or self._services.registry.is_reserved(nick)

    def _unseat(self, seat: Seat) -> None:
        self.seating.drop(seat.person)
        if seat.computer:
            self._services.network.disconnect(seat.person, "Gave up the seat")

    # Games

    def restore(self, game: int, events: Sequence[Event], key_hashes: Mapping[int, bytes]) -> None:
        match = self._new_match(game, events, key_hashes)
        for seat in match.began.computers:
            bot = match.audience.players[seat] = self._services.network.add_bot(
                match.began.names[seat]
            )
            self._services.network.add(bot, self.room)
        match.restore(events)

    def abandon(self) -> None:
        """Undo a `restore` that failed, and close."""
        if self.match:
            self.match.abandon()
            self.match = None
        self.update()

    def _start(self) -> None:
        services, seats = self._services, self.seating.seats
        computers = [number for number, seat in enumerate(seats) if seat.computer]
        events = deal([seat.person.nick for seat in seats], self.rules, services.rng, computers)
        seat_keys = {n: keys.new_key(services.rng) for n in range(len(seats)) if n not in computers}
        hashes = {number: keys.key_hash(key) for number, key in seat_keys.items()}
        try:
            game = services.journal.begin(self.room.name, hashes, events)
        except StorageError as error:
            log.error("A game could not start: {error}", error=str(error))
            for seat in self.seating.people:
                seat.ready = False
            self.update(_("The server cannot save a game right now. Try !ready again shortly."))
            return
        log.info("Game {game} begins, with {count} players", game=game, count=len(seats))
        self._stop_idle_timer()
        self.seating.seats = []
        match = self._new_match(game, events, hashes)
        match.open(events, [seat.person for seat in seats], list(self.people), seat_keys)

    def _new_match(self, game: int, events: Sequence[Event], hashes: Mapping[int, bytes]) -> Match:
        began = events[0]
        assert isinstance(began, Began)
        self._announced_rules = began.rules
        if began.rules.name != self._services.settings.rules:
            self._chosen_rules = began.rules.name
        self.match = Match(self._services, self.room, game, began, hashes, self._game_over)
        return self.match

    def _game_over(self) -> None:
        assert self.match
        winner = self.match.state.winner
        assert winner
        players, computers = self.match.audience.players, self.match.began.computers
        now = self._services.clock.seconds()
        again = _(
            "Type !ready to play again, or !replay {game} to see it once more.",
            game=self.match.game,
        )
        self.match = None
        self.seating.seats = [
            Seat(players[seat], now, computer=seat in computers, ready=seat in computers)
            for seat in sorted(players)
        ]
        self.update(sentences(OUTCOME[winner], again))

    def _announce(self, what: News) -> None:
        self._services.voice.say(self.people, self.room, what)

    def _whisper(self, person: Person, text: Text) -> None:
        self._services.voice.whisper(person, self.room, News(text))
