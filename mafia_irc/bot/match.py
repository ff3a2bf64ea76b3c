"""One running game: each move is decided, stored and then delivered, under one timer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random
from typing import Literal

from twisted.logger import Logger

from mafia_irc.bot import reports
from mafia_irc.bot.audience import Audience
from mafia_irc.bot.cast import Cast
from mafia_irc.bot.countdown import Countdown
from mafia_irc.bot.house import House
from mafia_irc.bot.knowledge import Knowledge
from mafia_irc.bot.phrases import duration
from mafia_irc.bot.refusals import Code, Denied, explain
from mafia_irc.bot.retelling import retell
from mafia_irc.bot.voice import Asker, news
from mafia_irc.bot.words import Text, _
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import decide
from mafia_irc.game.rules import PAUSE_SECONDS
from mafia_irc.game.state import State
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.ircd.names import fold
from mafia_irc.store.database import StorageError

EARLIEST_REMINDER = 30
COMPUTERS_ONLY_PHASE = 3
STORAGE_RETRY = 2

log = Logger()

Outage = Literal["restart", "storage"]


class Match:
    def __init__(
        self,
        house: House,
        room: Channel,
        game: int,
        began: e.Began,
        key_hashes: Mapping[int, bytes],
        finished: Callable[[], None],
    ) -> None:
        self._house = house
        self._finished = finished
        self.game = game
        self.began = began
        self.key_hashes = key_hashes
        self.folded_names = [fold(name) for name in began.names]
        self.knowledge = Knowledge()
        self.audience = Audience(house, room, self.knowledge, game)
        self.cast = Cast(self, began.computers, house.clock, Random(house.rng.getrandbits(128)))
        self._cast_held = True
        self._outage: Outage | None = None
        self._phase = self._countdown(0, m.TimeUp())
        self._hold: Countdown | None = None  # ends a pause or an outage
        self._grace: dict[int, Countdown] = {}  # for each living player who is away
        house.registry.add(self)

    @property
    def state(self) -> State:
        """The whole truth: for decisions, never for words."""
        return self.knowledge.truth

    @property
    def seconds_left(self) -> float:
        return round(self._phase.left, 3)

    @property
    def paused(self) -> bool:
        return self.state.paused or self._outage is not None

    @property
    def away(self) -> list[int]:
        return sorted(self._grace)

    def seat_of(self, person: Person) -> int | None:
        name = fold(person.nick)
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

    def restore(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self._learn(event)
        for seat in self.state.computers:
            self.audience.place(seat)
        for seat in self.state.living_people:
            self._start_grace(seat)
        wait = self._house.settings.rejoin_grace if self._grace else 0
        self._begin_outage("restart", Countdown(self._house.clock, wait, self._restart))

    def stop(self) -> None:
        self._set_hold(None)
        for timer in (self._phase, *self._grace.values()):
            timer.stop()
        self.cast.stop()

    # Moves

    def play(self, move: m.Move, asker: Asker | None = None) -> None:
        """Raises `Denied`, and then nothing has changed."""
        if self._outage and isinstance(move, m.Play | m.Pause | m.Resume):
            raise Denied(m.Reason.PAUSED, self._outage_text())
        try:
            events = decide(self.state, move, self._house.rng)
        except m.Refusal as refusal:
            seat = self.seat_of(asker.person) if asker else None
            raise explain(refusal.reason, self.knowledge.view(seat), seat) from None
        self._store(events)
        if isinstance(move, m.Restart):
            self._end_outage()
        self._absorb(events, asker)
        if self._outage == "restart" and not self._grace and not self.state.winner:
            self._restart()

    def attempt(self, move: m.Move) -> bool:
        with suppress(Denied):
            self.play(move)
            return True
        return False

    def resume(self, seat: int, asker: Asker) -> None:
        allowance = PAUSE_SECONDS - self.state.pause_used
        used = allowance - self._hold.left if self._hold else 0
        self.play(m.Resume(seat, after=max(1, ceil(used))), asker)

    def speak(self, seat: int, text: Text) -> None:
        if self.state.may_speak(seat):
            self.audience.say_as(seat, self.audience.room, text)

    def plot(self, seat: int, text: Text) -> None:
        if self.state.may_plot(seat):
            self.audience.say_as(seat, self.audience.mafia, text)

    def _store(self, events: Sequence[e.Event]) -> None:
        stored = len(self.knowledge.events)
        try:
            self._house.journal.append(self.game, stored, events, self.folded_names)
        except StorageError as error:
            # To pause over a night choice would tell the room that its role is alive.
            if events[0].is_for(None):
                self._storage_failed(error)
            text = _("That did not count: the server cannot save the game. Try again shortly.")
            raise Denied(Code.STORAGE, text) from None

    def _absorb(self, events: Sequence[e.Event], asker: Asker | None) -> None:
        ending = isinstance(events[-1], e.Ended)
        for event in events:
            before = self.state
            self._learn(event)
            self.audience.deliver(event, self.seconds_left, asker, ending)
            match event:
                case e.Died(seat):
                    self._end_grace(seat)
                    if not ending:
                        self.audience.after_departure(event, before)
                case e.Paused():
                    allowance = PAUSE_SECONDS - self.state.pause_used
                    self._set_hold(self._countdown(allowance, m.Resume(None, allowance)))
                case e.Resumed():
                    self._set_hold(None)
                case e.PhaseRestarted():
                    self.audience.recap(self.away)
        if ending:
            self._finish()
        else:
            self._run_or_hold()

    def _learn(self, event: e.Event) -> None:
        self.knowledge.add(event)
        state = self.state
        if isinstance(event, e.PhaseBegan | e.PhaseRestarted):
            seconds = state.rules.seconds(state.phase)
            self._time_phase(seconds if state.living_people else min(seconds, COMPUTERS_ONLY_PHASE))
        for seat in state.computers:
            if event.is_for(seat):
                self.cast.deliver(seat, event)

    def _finish(self) -> None:
        self.stop()
        self._house.registry.remove(self)
        for chapter in retell(self.game, self.knowledge.events, self.state, claims=False):
            self.audience.announce(chapter)
        self.audience.close()
        log.info("Game {game} is over", game=self.game)
        self._finished()

    # Timers

    def _countdown(self, seconds: float, move: m.Move) -> Countdown:
        return Countdown(self._house.clock, seconds, partial(self.attempt, move))

    def _time_phase(self, seconds: float) -> None:
        notice = round(min(seconds / 3, EARLIEST_REMINDER), 3)
        warning = (notice, partial(self.audience.remind, notice)) if notice else None
        time_up = partial(self.attempt, m.TimeUp())
        self._phase.stop()
        self._phase = Countdown(self._house.clock, seconds, time_up, warning)

    def _set_hold(self, timer: Countdown | None) -> None:
        if self._hold:
            self._hold.stop()
        self._hold = timer
        if timer:
            timer.run()

    def _run_or_hold(self) -> None:
        for timer in (self._phase, *self._grace.values()):
            timer.stop() if self.paused else timer.run()
        if self.paused != self._cast_held:
            self._cast_held = self.paused
            self.cast.hold() if self.paused else self.cast.release()

    # Outages

    def _begin_outage(self, outage: Outage, timer: Countdown) -> None:
        self._outage = outage
        self._set_hold(timer)
        self._run_or_hold()

    def _storage_failed(self, error: StorageError) -> None:
        is_news = self._outage != "storage"
        self._begin_outage("storage", self._countdown(STORAGE_RETRY, m.Restart()))
        if is_news:
            log.error("Game {game} is paused: {error}", game=self.game, error=str(error))
            self._announce_outage(self._outage_text(), paused=True)

    def _restart(self) -> None:
        self.attempt(m.Restart(missing=tuple(self.away)))

    def _end_outage(self) -> None:
        log.info("Game {game} goes on", game=self.game)
        self._announce_outage(_("The game goes on, and this phase starts again."), paused=False)
        self._outage = None
        self._set_hold(None)

    def _announce_outage(self, text: Text, paused: bool) -> None:
        fields = {"reason": self._outage, "nick": None, "seconds": self.seconds_left}
        self.audience.announce(news(text, "pause", paused=paused, **fields))

    def _outage_text(self) -> Text:
        if self._outage == "storage":
            return _("The server cannot save the game, so it is paused until that works again.")
        assert self._hold
        return _(
            "The server has restarted. The game goes on when everyone is back, or in {time}.",
            time=duration(self._hold.left),
        )

    # Coming and going

    def enter(self, asker: Asker) -> None:
        """Someone is in the room who was not: a player coming back, or a spectator."""
        person = asker.person
        seat = self.audience.people[person] = self.seat_of(person)
        if seat is not None:
            self.audience.players[seat] = person
            self.audience.place(seat)
        self.report(asker)
        if seat in self._grace:
            assert seat is not None
            self._end_grace(seat)
            text = _("{nick} is back.", nick=person.nick)
            self.audience.announce(news(text, "presence", nick=person.nick, away=False, seconds=0))
            if self._outage == "restart" and not self._grace:
                self._restart()

    def leave(self, person: Person, quietly: bool = False) -> None:
        """`quietly` is for a seat that another connection is about to take."""
        seat = self.audience.people.pop(person)
        self.audience.dismiss(person)
        if seat is None:
            return
        del self.audience.players[seat]
        if seat in self.state.alive and not quietly:
            self._start_grace(seat)
            self._run_or_hold()
            nick, grace = self.state.names[seat], self._house.settings.rejoin_grace
            text = _(
                "{nick} is away. Their seat is kept for {time}.", nick=nick, time=duration(grace)
            )
            self.audience.announce(news(text, "presence", nick=nick, away=True, seconds=grace))

    def report(self, asker: Asker) -> None:
        seat = self.seat_of(asker.person)
        view, room = self.knowledge.view(seat), self.audience.room.name
        asker.answer(reports.status(room, view, seat, self.seconds_left, self.paused))
        asker.answer(reports.recap(view, seat, [s for s in self.away if s != seat]))
        if self._outage:
            asker.answer(self._outage_text())

    def _start_grace(self, seat: int) -> None:
        self._grace[seat] = self._countdown(self._house.settings.rejoin_grace, m.Leave((seat,)))

    def _end_grace(self, seat: int) -> None:
        if timer := self._grace.pop(seat, None):
            timer.stop()
