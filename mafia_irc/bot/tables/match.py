"""One running game: each move is decided, stored and then delivered, under one timer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random
from typing import Literal
from weakref import proxy

from twisted.logger import Logger

from mafia_irc.bot.computers.cast import Cast
from mafia_irc.bot.tables import languages
from mafia_irc.bot.tables.audience import Audience
from mafia_irc.bot.tables.registry import Place
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.tables.timekeeper import Action, Timekeeper
from mafia_irc.bot.text import narration, reports
from mafia_irc.bot.text.catalogue import Text, _
from mafia_irc.bot.text.refusals import Code, Denied, explain
from mafia_irc.bot.text.retelling import retell
from mafia_irc.bot.text.vocabulary import duration
from mafia_irc.bot.text.voice import Asker, News, news
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import Unchanged, decide
from mafia_irc.game.rules import PAUSE_SECONDS
from mafia_irc.game.state import State
from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.ircd.names import fold_name
from mafia_irc.store.database import StorageError

COMPUTERS_ONLY_PHASE = 3
STORAGE_RETRY = 2
_NO_DRAW = Random(0)

log = Logger()

Outage = Literal["restart", "storage"]


class Match:
    def __init__(
        self,
        services: Services,
        room: Channel,
        game: int,
        began: e.Began,
        key_hashes: Mapping[int, bytes],
        finished: Callable[[], None],
    ) -> None:
        self._services = services
        self._finished = finished
        self.game = game
        self.began = began
        self.key_hashes = key_hashes
        self.folded_names = [fold_name(name) for name in began.names]
        self.views = Views()
        self.audience = Audience(services, room, self.views, game)
        # No reference may lead back here once the game is over: see hosting/collector.py.
        self.cast = Cast(
            proxy(self), began.computers, services.clock, Random(services.rng.getrandbits(128))
        )
        self._timers = Timekeeper(services.clock)
        self._outage: Outage | None = None
        self._awaited: set[int] = set()  # not seen since a restart
        self._places = [
            Place(game, room.name, seat, nick, key_hashes.get(seat), self.views)
            for seat, nick in enumerate(began.names)
        ]
        services.registry.add(self._places)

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
        return self._timers.away

    def seat_of(self, person: Person) -> int | None:
        name = fold_name(person.nick)
        return self.folded_names.index(name) if name in self.folded_names else None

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
        languages.remember(self._services, self.game, self.audience.players)

    def restore(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self._learn(event)
        if (
            self.state.winner
            or not self.state.day
            or len(self.state.roles) != len(self.began.names)
        ):
            raise ValueError("not a running game")
        for seat in self.state.computers:
            self.audience.place(seat)
        for seat in self.state.living_people:
            self._start_grace(seat)
        self._outage, self._awaited = "restart", set(self.away)
        self._hold(self._services.settings.rejoin_grace if self.away else 0, self._restart)

    def stop(self) -> None:
        self._timers.stop()
        self.cast.stop()

    def abandon(self) -> None:
        """Undo a `restore` that failed."""
        self.stop()
        self.audience.close()
        self._services.registry.remove(self._places)
        for computer in self.audience.players.values():
            self._services.network.disconnect(computer, "Gave up the seat")

    # Moves

    def play(self, move: m.Move, asker: Asker | None = None) -> None:
        """Raises `Denied`, and then nothing has changed."""
        try:
            events = self._decide(move, self._services.rng)
        except m.Refusal as refusal:
            if asker and isinstance(refusal, Unchanged):
                for event in refusal.events:
                    self.audience.deliver(event, self.seconds_left, asker, ending=False)
                return
            seat = self.seat_of(asker.person) if asker else None
            raise explain(refusal.reason, self.views.of(seat), seat) from None
        self._store(events)
        self._absorb(events, asker)
        self._restart_if_all_are_back()

    def allows(self, move: m.Move) -> bool:
        """Whether `play` would accept it. Nothing changes, and no lot is really drawn."""
        try:
            self._decide(move, _NO_DRAW)
        except (Denied, m.Refusal) as refusal:
            return isinstance(refusal, Unchanged)
        return True

    def _decide(self, move: m.Move, rng: Random) -> list[e.Event]:
        if self._outage and isinstance(move, m.Play | m.Pause | m.Resume):
            raise Denied(m.Reason.PAUSED, self._outage_text())
        return decide(self.state, move, rng)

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
            self.audience.say_as(seat, self.audience.mafia, text)

    def _store(self, events: Sequence[e.Event]) -> None:
        stored = len(self.views.events)
        try:
            self._services.journal.append(self.game, stored, events, self.folded_names)
        except StorageError as error:
            # To pause over a night choice would tell the room that its role is alive.
            if any(event.is_for(None) for event in events):
                self._storage_failed(error)
            text = _("That did not count: the server cannot save the game. Try again shortly.")
            raise Denied(Code.STORAGE, text) from None

    def _absorb(self, events: Sequence[e.Event], asker: Asker | None) -> None:
        ending = isinstance(events[-1], e.Ended)
        for event in events:
            before = self.state
            self._learn(event)
            if isinstance(event, e.PhaseRestarted):
                self._end_outage()
            self.audience.deliver(event, self.seconds_left, asker, ending)
            match event:
                case e.Died(seat):
                    self._timers.end_grace(seat)
                    if not ending:
                        self.audience.after_departure(event, before)
                case e.Paused():
                    allowance = PAUSE_SECONDS - self.state.pause_used
                    self._hold(allowance, self._later(m.Resume(None, allowance)))
                case e.Resumed():
                    self._release()
                case e.PhaseRestarted():
                    self.audience.recap(self.away)
                    self._release()
                case e.Ended():
                    self._finish()

    def _learn(self, event: e.Event) -> None:
        self.views.add(event)
        state = self.state
        if isinstance(event, e.PhaseBegan | e.PhaseRestarted):
            seconds = state.rules.seconds(state.phase)
            if not state.living_people:
                seconds = min(seconds, COMPUTERS_ONLY_PHASE)
            self._timers.time_phase(seconds, self._later(m.TimeUp()), self.audience.remind)
        self.cast.deliver(event)

    def _finish(self) -> None:
        self.stop()
        self._timers = Timekeeper(self._services.clock)  # the old ones refer back
        self._services.registry.remove(self._places)
        for chapter in retell(self.game, self.views.events, self.state, claims=False):
            self.audience.announce(chapter)
        self.audience.close()
        log.info("Game {game} is over", game=self.game)
        self._finished()

    def _later(self, move: m.Move) -> Action:
        return partial(self.attempt, move)

    # Pauses and outages

    def _hold(self, seconds: float, then: Action) -> None:
        self._timers.hold(seconds, then)
        self.cast.hold()

    def _release(self) -> None:
        self._timers.release()
        self.cast.release()

    def _storage_failed(self, error: StorageError) -> None:
        self._hold(STORAGE_RETRY, self._later(m.Restart()))
        if self._outage != "storage":
            self._outage = "storage"
            log.error("Game {game} is paused: {error}", game=self.game, error=str(error))
            self.audience.announce(self._outage_news(self._outage_text(), paused=True))

    def _restart(self) -> None:
        self.attempt(m.Restart(missing=tuple(sorted(self._awaited))))

    def _restart_if_all_are_back(self) -> None:
        if self._outage == "restart" and not self.away and not self.state.winner:
            self._restart()

    def _end_outage(self) -> None:
        log.info("Game {game} goes on", game=self.game)
        text = _("The game goes on, and this phase starts again.")
        self.audience.announce(self._outage_news(text, paused=False))
        self._outage = None

    def _outage_news(self, text: Text, paused: bool) -> News:
        fields = {"reason": self._outage, "nick": None, "seconds": self.seconds_left}
        fields["wait"] = (
            round(self._timers.hold_left) if paused and self._outage == "restart" else 0
        )
        return news(text, "pause", paused=paused, **fields)

    def _outage_text(self) -> Text:
        if self._outage == "storage":
            return _("The server cannot save the game, so it is paused until that works again.")
        return _(
            "The server has restarted. The game goes on when everyone is back, or in {time}.",
            time=duration(self._timers.hold_left),
        )

    # Coming and going

    def enter(self, asker: Asker) -> None:
        """Someone is in the room who was not: a player coming back, or a spectator."""
        person = asker.person
        seat = self.audience.people[person] = self.seat_of(person)
        if seat is not None:
            self.audience.take_back(person, seat)
        self.report(asker)
        if seat is not None and seat in self.away:
            self._timers.end_grace(seat)
            text = _("{nick} is back.", nick=person.nick)
            self.audience.announce(news(text, "presence", nick=person.nick, away=False, seconds=0))
            self._awaited.discard(seat)
            self._restart_if_all_are_back()
            self._drop_the_overdue()

    def leave(self, person: Person, quietly: bool = False) -> None:
        """`quietly` is for a seat that another connection is about to take."""
        seat = self.audience.people.pop(person)
        self.audience.dismiss(person)
        if seat is None:
            return
        del self.audience.players[seat]
        if seat in self.state.alive and not quietly:
            self._start_grace(seat)
            nick, grace = self.state.names[seat], self._services.settings.rejoin_grace
            text = _(
                "{nick} is away. Their seat is kept for {time}.", nick=nick, time=duration(grace)
            )
            self.audience.announce(news(text, "presence", nick=nick, away=True, seconds=grace))

    def report(self, asker: Asker) -> None:
        seat = self.seat_of(asker.person)
        view, room = self.views.of(seat), self.audience.room.name
        asker.answer(reports.status(room, view, seat, self.seconds_left, self.paused))
        asker.answer(reports.recap(view, seat, [s for s in self.away if s != seat]))
        asker.answer(narration.deck(view))
        if self._outage:
            asker.answer(self._outage_news(self._outage_text(), paused=True))

    def _start_grace(self, seat: int) -> None:
        self._timers.start_grace(seat, self._services.settings.rejoin_grace, self._drop_the_overdue)

    def _drop_the_overdue(self) -> None:
        """With nobody left to play, wait for the last grace: then it is a draw, not a win."""
        overdue = self._timers.overdue
        deserted = len(self.away) == len(self.state.living_people)
        if overdue and not self.paused and (not deserted or overdue == self.away):
            self.attempt(m.Leave(tuple(overdue)))
