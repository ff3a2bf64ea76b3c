"""One running game: each move is decided, stored and then delivered, under one timer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random
from weakref import proxy

from twisted.logger import Logger

from mafia_irc.bot.tables.audience import Audience
from mafia_irc.bot.tables.registry import Place
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.tables.timekeeper import Action, Timekeeper
from mafia_irc.bot.voice import Asker
from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.faults import contained
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import Unchanged, decide
from mafia_irc.game.rules import EXTENSION_SECONDS, PAUSE_SECONDS
from mafia_irc.game.state import State
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.ircd.typed import ACTION
from mafia_irc.people.names import fold_name
from mafia_irc.store.database import StorageError
from mafia_irc.words import absences, narration, reports
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.refusals import Code, Denied, explain

COMPUTERS_ONLY_PHASE = 3
STORAGE_RETRY = 2
_NO_DRAW = Random(0)

log = Logger()


class Match:
    """`moved` is called after each move, the last included."""

    def __init__(
        self, services: Services, room: Channel, places: Sequence[Place], moved: Callable[[], None]
    ) -> None:
        self._services = services
        self._moved = moved
        self.places = places
        self.game, self.views = places[0].game, places[0].views
        self._folded_names = [fold_name(place.nick) for place in places]
        self.audience = Audience(services, room, self.views, self.game)
        # No reference may lead back here once the game is over: see hosting/collector.py.
        computers = [place.seat for place in places if place.is_computer]
        self.cast = ComputerPlayers(
            proxy(self), computers, services.clock, Random(services.rng.getrandbits(128))
        )
        self._timers = Timekeeper(services.clock, woke=self._await_everyone)
        self._outage: absences.Outage | None = None
        self._awaited: set[int] = set()  # not seen since a restart
        services.registry.add(places)

    @property
    def state(self) -> State:
        """The whole truth: for decisions, never for words."""
        return self.views.truth

    @property
    def seconds_left(self) -> float:
        return self._timers.phase_left

    @property
    def paused(self) -> bool:
        return self._timers.is_held

    @property
    def away(self) -> list[int]:
        """The living people whose grace is running."""
        return self._timers.away

    def seat_of(self, person: Person) -> int | None:
        return self.seat_named(person.nick)

    def seat_named(self, nick: str) -> int | None:
        name = fold_name(nick)
        return self._folded_names.index(name) if name in self._folded_names else None

    # Starting and stopping

    def open(
        self,
        events: Sequence[e.Event],
        players: Sequence[Person],
        people: Sequence[Person],
        keys: Mapping[int, str],
    ) -> None:
        """Deliver the deal, which is already stored."""
        self.audience.gather(players, people, keys)
        self._absorb(events, None)
        self._release()

    def restore(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self._learn(event)
        if self.state.winner or not self.state.names or len(self.state.roles) != len(self.places):
            raise ValueError("not a running game")
        for place in self.places:
            if place.is_computer:
                self.audience.bring_back_computer(place.seat)
        for seat in self.state.living_people:
            self._start_grace(seat)
        self._await_everyone()

    def stop(self) -> None:
        self._timers.close()
        self.cast.stop()
        self.audience.doorway.stop()

    def close(self) -> None:
        self.stop()
        self._services.registry.remove(self.game)
        self.audience.close()

    # Moves

    def play(self, move: m.Move, asker: Asker | None = None) -> None:
        """Raises `Denied`, and then nothing has changed."""
        self._timers.check_for_sleep()
        try:
            events = self._decide(move, self._services.rng)
        except m.Refusal as refusal:
            if asker and isinstance(refusal, Unchanged):
                for event in refusal.events:
                    self.audience.deliver(event, self.state, self.seconds_left, asker, ending=False)
                return
            seat = self.seat_of(asker.person) if asker else None
            raise explain(refusal.reason, self.views.of(seat), seat) from None
        self._store(events)
        self._absorb(events, asker)
        self._moved()
        self._go_on()

    def allows(self, move: m.Move) -> bool:
        """Whether `play` would accept it. Nothing changes, and no lot is really drawn."""
        try:
            self._decide(move, _NO_DRAW)
        except (Denied, m.Refusal) as refusal:
            return isinstance(refusal, Unchanged)
        return True

    def attempt(self, move: m.Move) -> bool:
        with suppress(Denied):
            self.play(move)
            return True
        return False

    def resume(self, seat: int, asker: Asker) -> None:
        used = PAUSE_SECONDS - self.state.pause_used - self._timers.hold_left
        self.play(m.Resume(seat, after=max(1, ceil(used))), asker)

    def speak(self, seat: int, text: Text) -> None:
        if self.state.may_speak(seat):
            self.audience.say_as(seat, self.audience.room, text)

    def plot(self, seat: int, text: Text) -> None:
        if self.state.may_plot(seat):
            self.audience.say_as(seat, self.audience.teams[self.state.channel_of(seat)], text)

    def overhear(self, person: Person, channel: Channel, text: str) -> None:
        """A line of chat has been relayed."""
        seat = self.audience.people[person]
        if seat is not None and channel is self.audience.room:
            self.audience.note_said(person.nick, text.removeprefix(ACTION).strip("\x01"))
            self.cast.overhear(seat, text)
        elif seat is not None and channel in self.audience.teams.values():
            self.cast.overhear_plot(seat, text)

    def _decide(self, move: m.Move, rng: Random) -> list[e.Event]:
        if self._outage and isinstance(move, m.Play | m.Pause | m.Resume):
            raise Denied(m.Reason.PAUSED, absences.why_paused(self._outage, self._timers.hold_left))
        return decide(self.state, move, rng)

    def _store(self, events: Sequence[e.Event]) -> None:
        stored = len(self.views.events)
        try:
            self._services.journal.append(self.game, stored, events, self._folded_names)
        except StorageError as error:
            # To pause over a night choice would tell the room that its role is alive.
            if any(event.is_for(None) for event in events):
                self._storage_failed(error)
            text = _("That did not count: the server cannot save the game. Try again shortly.")
            raise Denied(Code.STORAGE, text) from None

    def _absorb(self, events: Sequence[e.Event], asker: Asker | None) -> None:
        """They are stored already, so a failure to tell of one must not hold up the next."""
        ending = isinstance(events[-1], e.Ended)
        for event in events:
            before = self.state
            self._learn(event)
            with contained("telling of an event"):
                self._tell(event, before, asker, ending)
            match event:
                case e.Died(seat) | e.Substituted(seat):
                    self._timers.end_grace(seat)
                case e.Paused():
                    allowance = PAUSE_SECONDS - self.state.pause_used
                    self._hold(allowance, self._later(m.Resume(None, allowance)))
                case e.Resumed() | e.PhaseRestarted():
                    self._release()
                case e.Ended():
                    self.close()
                    log.info("Game {game} is over", game=self.game)

    def _learn(self, event: e.Event) -> None:
        self.views.add(event)
        state = self.state
        if isinstance(event, e.PhaseBegan | e.PhaseRestarted):
            seconds = state.rules.seconds(state.phase)
            if not state.living_people:
                seconds = min(seconds, COMPUTERS_ONLY_PHASE)
            self._time_phase(seconds)
        elif isinstance(event, e.Extended):
            self._time_phase(self.seconds_left + EXTENSION_SECONDS)
        with contained("a computer's turn"):
            self.cast.deliver(event)

    def _tell(self, event: e.Event, before: State, asker: Asker | None, ending: bool) -> None:
        audience = self.audience
        if isinstance(event, e.PhaseRestarted) and self._outage:
            outage, self._outage = self._outage, None
            log.info("Game {game} goes on", game=self.game)
            audience.announce(absences.outage_is_over(outage, self.seconds_left))
        audience.deliver(event, before, self.seconds_left, asker, ending)
        if isinstance(event, e.PhaseRestarted):
            audience.recap(self.away)

    def _time_phase(self, seconds: float) -> None:
        self._timers.time_phase(seconds, self._later(m.TimeUp()), self.audience.remind)

    def _later(self, move: m.Move) -> Action:
        return partial(self.attempt, move)

    # Pauses and outages

    def _hold(self, seconds: float, then: Action) -> None:
        self._timers.hold(seconds, then)
        self.cast.hold()

    def _release(self) -> None:
        self._timers.release()
        with contained("a computer's turn"):
            self.cast.release()

    def _storage_failed(self, error: StorageError) -> None:
        self._hold(STORAGE_RETRY, self._later(m.Restart()))
        if self._outage != "storage":
            self._outage = "storage"
            log.error("Game {game} is paused: {error}", game=self.game, error=str(error))
            self.audience.announce(absences.outage_goes_on("storage", self.seconds_left, 0))

    def _await_everyone(self) -> None:
        """After a restart, or after the machine has slept: nobody is to blame for being away."""
        self._outage, self._awaited = "restart", set(self.away)
        for seat in self.away:
            self._start_grace(seat)
        wait = self._services.settings.rejoin_grace if self.away else 0
        self._hold(wait, self._restart)
        self.audience.announce(absences.outage_goes_on("restart", self.seconds_left, wait))

    def _restart(self) -> None:
        self.attempt(m.Restart(missing=tuple(sorted(self._awaited))))

    # Coming and going

    def report(self, asker: Asker) -> None:
        seat = self.seat_of(asker.person)
        view, room = self.views.of(seat), self.audience.room.name
        asker.answer(reports.status(room, view, seat, self.seconds_left, self.paused))
        asker.answer(reports.recap(view, seat, [s for s in self.away if s != seat]))
        asker.answer(narration.deck(view))
        if self._outage:
            wait = self._timers.hold_left
            asker.answer(absences.outage_goes_on(self._outage, self.seconds_left, wait))

    def welcome(self, asker: Asker) -> None:
        """For someone in the audience who has just come, or come back."""
        seat = self.seat_of(asker.person)
        was_missed = seat in self.away or seat in self.state.minded
        if seat is not None and seat in self.state.minded:
            self.attempt(m.Return(seat))
        self.report(asker)
        if seat is not None and was_missed:
            self._timers.end_grace(seat)
            self._awaited.discard(seat)
            self.audience.tell_presence(asker.person, absences.back(asker.person.nick), back=True)
            self._go_on()

    def miss(self, person: Person) -> None:
        """They have lost their connection, or left the room."""
        seat = self.seat_of(person)
        if seat is not None and seat in self.state.living_people and seat not in self.away:
            self._start_grace(seat)
            gone = absences.gone(self.state.names[seat], self._services.settings.rejoin_grace)
            self.audience.tell_presence(person, gone, back=False)

    def _start_grace(self, seat: int) -> None:
        self._timers.start_grace(seat, self._services.settings.rejoin_grace, self._go_on)

    def _go_on(self) -> None:
        """Do what was waiting for someone to come, to go or to die."""
        state, away = self.state, self.away
        if state.winner:
            return
        if back := [seat for seat in state.minded if self.audience.is_attending(seat)]:
            self.attempt(m.Return(min(back)))  # it could not be stored when they came
        elif self._outage == "restart" and not away:
            self._restart()
        elif away and not self.paused and (overdue := self._timers.overdue):
            # With nobody left to play, wait for the last grace: then it is a draw, not a win.
            deserted = state.rules.absent == "leave" and len(away) == len(state.living_people)
            if not deserted or overdue == away:
                self.attempt(m.Absent(tuple(overdue)))
