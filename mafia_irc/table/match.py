"""A table during a game: each move is decided, stored and then told, under one timer."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random
from weakref import proxy

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.computer.dormant import DormantComputers
from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.computer.recall import LINES_RECALLED, Line
from mafia_irc.faults import contained
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import Unchanged, decide
from mafia_irc.game.folding import Views
from mafia_irc.game.rules import PAUSE_SECONDS, Rules
from mafia_irc.game.state import State
from mafia_irc.people.player import Player
from mafia_irc.people.presence import Presence
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Selection, Span
from mafia_irc.table.audience import Audience
from mafia_irc.table.holders import Holders
from mafia_irc.table.log import DEAD_CHANNEL, HIDDEN_CHANNELS, SEATS, Log
from mafia_irc.table.outlet import Asker
from mafia_irc.table.recorder import Moment, Recorder, Step
from mafia_irc.table.registry import Registry
from mafia_irc.table.removals import Party
from mafia_irc.table.room import Room
from mafia_irc.table.seating import Seat
from mafia_irc.table.stage import SeatShown, Stage
from mafia_irc.table.timekeeper import Timekeeper
from mafia_irc.words import absences, calls, cards, narration, reports, seating, telling
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied, explain, raise_any

STORAGE_RETRY = 2
_NO_DRAW = Random(0)

logger = Logger()


def _talk_in(log: Log, until: int) -> list[Line]:
    """What the living said, for the computer players."""
    try:
        entries, _more = log.read(
            [Span(SEATS, 0, until)], Selection(only_own_words=True), LINES_RECALLED
        )
    except StorageError:
        return []
    return [
        Line(one.after, one.speaker, one.author, one.channel not in HIDDEN_CHANNELS, one.news.text)
        for one in entries
        if one.speaker and one.channel != DEAD_CHANNEL and not one.is_notice
    ]


class Match(Stage):
    """Nothing outside changes before `open` or `restore`. It calls `ended` after the last move.

    How time and absence count is up to `LiveMatch` and `SlowMatch`.
    """

    def __init__(
        self,
        room: Room,
        log: Log,
        views: Views,
        *,
        journal: Journal,
        registry: Registry,
        presence: Presence,
        clock: IReactorTime,
        rng: Random,
        ended: Callable[[], None],
    ) -> None:
        super().__init__(room)
        self.log, self.game, self.views, self.seats = log, log.game, views, self.seating.seats
        self._presence, self._rng, self._ended = presence, rng, ended
        computers = [seat.number for seat in self.seats if seat.is_computer]
        self._people = [seat.number for seat in self.seats if not seat.is_computer]
        self.recorder = Recorder(journal, log, views, room.name, self.seats)
        self.audience = Audience(room, views, log, clock)
        self.holders = Holders(room, log, self.audience, journal, registry, rng)
        # No reference may lead back here once the game is over: see hosting/garbage_collector.py.
        controls, seed = proxy(self), rng.getrandbits(128)
        self._computers = DormantComputers(
            lambda: ComputerPlayers(controls, computers, clock, Random(seed))
        )
        self._timers = Timekeeper(clock, presence.graces, self._await_everyone, self._go_on)
        self._outage: absences.Outage | None = None

    @property
    def state(self) -> State:
        """The whole truth: for decisions, never for words."""
        return self.views.truth

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def seconds_left(self) -> float:
        return self._timers.phase_left

    @property
    def paused(self) -> bool:
        return self._timers.is_held

    @property
    def away(self) -> list[int]:
        """The living people who are being waited for."""
        return self._timers.away

    @property
    def seats_shown(self) -> list[SeatShown]:
        computers, programs = self.state.computers, self.state.programs
        return [
            SeatShown(
                seat.name,
                True,
                seat.number in computers,
                not self._attends(seat.number),
                seat.number in programs,
            )
            for seat in self.seats
        ]

    @property
    def voters(self) -> Collection[Party]:
        return [self.seats[number] for number in self.state.living_people]

    def party_of(self, person: Player) -> Party:
        return self.seating.seat_of(person) or person

    def seat_of(self, person: Player) -> int | None:
        seat = self.seating.seat_of(person)
        return seat.number if seat else None

    # Starting and stopping

    def open(self, deal: Sequence[Step]) -> None:
        """Tell of the deal, which is already stored."""
        self._gather()
        self._absorb(deal)
        self._release()

    @abstractmethod
    def _gather(self) -> None:
        """Before the deal is told: who hears what."""

    def restore(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self.views.add(event)
        self._computers.restore(events, partial(_talk_in, self.log, self.log.last))
        if self.state.winner or not self.state.phase or len(self.state.roles) != len(self.seats):
            raise ValueError("not a running game")
        for seat in self.seats:
            if seat.is_forfeit:
                self.holders.forfeit(seat)
            elif seat.is_computer:
                self.audience.place(self.seating.holder_of(seat), self.state)
        self._pick_up()

    @abstractmethod
    def _pick_up(self) -> None:
        """After a restart."""

    def stop(self) -> None:
        self._timers.close()
        self._computers.stop()
        self.audience.stop()
        self.audience.note_all_seen()

    def close(self) -> None:
        self.audience.close()
        self.stop()
        self.holders.close()

    # Moves

    def play(self, move: m.Move, asker: Asker | None = None) -> None:
        """Raises `Denied`, and then nothing has changed."""
        self._timers.check_for_sleep()
        seat = self.seat_of(asker.person) if asker else None
        answer_in = asker.channel_for_answer if asker else str
        moment = Moment(self.seconds_left, self.away, self._outage, seat, answer_in)
        try:
            events = self._decide(move, self._rng)
        except m.Refusal as refusal:
            if not asker:
                raise Denied(refusal.reason) from None
            if not isinstance(refusal, Unchanged):
                raise explain(refusal.reason, self.views.of(seat), seat, move) from None
            for event in refusal.events:  # they are told again, and not stored again
                for entry in self.recorder.word(event, self.state, moment):
                    self.audience.deliver(entry)
            return
        try:
            steps = self.recorder.record(events, moment)
        except StorageError as error:
            # To pause over a night choice would tell the room that its role is alive.
            if any(event.is_for(None) for event in events):
                self._storage_failed(error)
            text = _("That did not count: the server cannot save the game. Try again shortly.")
            raise Denied(Code.STORAGE, text) from None
        self._absorb(steps, seat)
        if self.state.winner:
            logger.info("Game {game} is over", game=self.game)
            self.close()
            self._ended()
            return
        if self.petitions:
            self.petitions.carry_one(self.voters)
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

    def _decide(self, move: m.Move, rng: Random) -> list[e.Event]:
        outage = None if isinstance(move, m.Note) else self._outage
        if outage and isinstance(move, m.Play | m.Pause | m.Resume):
            why = absences.why_paused(outage, self._timers.hold_left)
            raise Denied(m.Reason.PAUSED, _("That did not count."), why)
        return decide(self.state, move, rng)

    def _absorb(self, steps: Sequence[Step], mover: int | None = None) -> None:
        """They are stored already, so a failure to tell of one must not hold up the next."""
        self._wake_computers()
        self.audience.wait_for_disk([entry for step in steps for entry in step.entries])
        for event, state, seconds, entries in steps:
            self._learn(event, seconds)
            with contained("telling of an event"):
                for entry in entries:
                    if isinstance(event, e.Dealt) and entry.is_card:
                        entry = entry.with_key(self.holders.key_of(self.seats[event.seat]))
                    self.audience.deliver(entry)
                if isinstance(event, e.Dealt | e.Died) and not self.state.winner:
                    self._place(event, state)
            match event:
                case e.Ended(reason="won"):
                    with contained("a computer's turn"):
                        self._computers.sign_off(event)
                case e.Died(seat):
                    self._timers.stop_waiting(seat)
                case e.Substituted(seat):
                    self._timers.stop_waiting(seat)
                    self._reseat(self.seats[seat], event)
                case e.Paused():
                    allowance = PAUSE_SECONDS - state.pause_used
                    self._hold(allowance, partial(self.attempt, m.Resume(None, allowance)))
                case e.Resumed() | e.PhaseRestarted():
                    if self._outage and isinstance(event, e.PhaseRestarted):
                        logger.info("Game {game} goes on", game=self.game)
                        self._outage = None
                    self._release()
        kinds = {type(step.event) for step in steps}
        if e.PhaseBegan in kinds and not self.state.winner:
            self._call("begin" if e.Began in kinds else "phase", self.seconds_left)

    def _call(self, why: calls.Why, seconds: float) -> None:
        """All the living, whatever they have to do, or a lock screen would show a role."""
        seats = (self.seats[number] for number in self.state.alive)
        players = [seat.holder for seat in seats if not (seat.is_computer or seat.is_forfeit)]
        with contained("a call"):
            call = calls.call(why, self.room.name, self.game, self.views.of(None), seconds)
            self.room.outlet.call(players, call)

    def _learn(self, event: e.Event, seconds: float | None) -> None:
        if seconds is not None:
            self._time_phase(seconds)
        with contained("a computer's turn"):
            self._computers.deliver(event)

    def _wake_computers(self) -> None:
        with contained("a computer's turn"):
            if self.state.computers:
                self._computers.wake()

    @abstractmethod
    def _time_phase(self, seconds: float) -> None:
        """Set its timer, and its reminders."""

    def _reseat(self, seat: Seat, change: e.Substituted) -> None:
        """Whoever loses it stays as a spectator, unless they are being removed."""
        former = self.seating.find(seat.holder)
        if change.player:
            self.holders.substitute(seat, change.player, change.name)
            self.petitions.withdraw(seat)
        elif change.is_for_good:
            self.holders.forfeit(seat)
        if former and former.id != seat.holder and not change.kicked:
            self.audience.admit(former)
            self.audience.place(former, self.state)

    def _place(self, event: e.Dealt | e.Died, state: State) -> None:
        holder = self.seats[event.seat].holder
        if person := self.seating.find(holder):
            self.audience.place(person, state)
        elif isinstance(event, e.Died):
            self._tell_elsewhere(holder, News(_("You are dead.")))

    @abstractmethod
    def _tell_elsewhere(self, holder: int, what: News) -> None:
        """For a player who is not in the room."""

    # Talk

    def speak(self, seat: int, text: Text) -> None:
        """For a computer, as is `plot`."""
        if self.state.may_speak(seat) or self.state.winner:
            self.audience.speak_for(seat, self.room.name, text)

    def plot(self, seat: int, text: Text) -> None:
        if self.state.may_plot(seat) and (channel := self.state.channel_of(seat)):
            self.audience.speak_for(seat, channel, text)

    def hear(self, person: Player, channel: str, text: str, *, is_notice: bool = False) -> None:
        """A person's line, which `Audience.why_silent` has passed."""
        self.audience.hear(person, channel, text, is_notice=is_notice)
        if not is_notice and channel != DEAD_CHANNEL and (seat := self.seat_of(person)) is not None:
            is_aloud = channel == self.room.name
            (self._computers.overhear if is_aloud else self._computers.overhear_plot)(seat, text)

    def announce(self, what: News) -> None:
        self.audience.announce(what)

    def who_sits(self) -> Text:
        return reports.roll_call(self.views.of(None), self.away)

    def standing(self, person: Player) -> Text:
        if seat := self.seating.seat_of(person):
            return _("You have your seat back.") if seat.is_alive else telling.WATCHING
        if self.state.open_seats and not self.holders.why_no_substitute(person):
            return sentences(_("You are a spectator."), absences.open_seats(self.state))
        way_in = _("If you were playing here, type !rejoin KEY. To talk in #dead, type !watch.")
        return sentences(_("You are a spectator."), way_in, seating.ELSEWHERE)

    def report(self, asker: Asker) -> None:
        seat = self.seat_of(asker.person)
        view = self.views.of(seat)
        asker.answer(reports.status(self.room.name, view, seat, self.seconds_left, self.paused))
        asker.answer(reports.recap(view, seat, [s for s in self.away if s != seat]))
        asker.answer(narration.deck(view))
        if self._outage:
            wait = self._timers.hold_left
            asker.answer(absences.outage_goes_on(self._outage, self.seconds_left, wait))

    # Pauses and outages

    def _hold(self, seconds: float, then: Callable[[], object]) -> None:
        self._timers.hold(seconds, then)
        self._computers.hold()

    def _release(self) -> None:
        self._timers.release()
        with contained("a computer's turn"):
            self._computers.release()

    def _storage_failed(self, error: StorageError) -> None:
        self._hold(STORAGE_RETRY, partial(self.attempt, m.Restart()))
        if self._outage != "storage":
            self._outage = "storage"
            logger.error("Game {game} is paused: {error}", game=self.game, error=str(error))
            self.announce(absences.outage_goes_on("storage", self.seconds_left, 0))

    @abstractmethod
    def _await_everyone(self) -> None:
        """After a restart, or after the machine has slept."""

    # Coming and going

    def admit(self, person: Player) -> None:
        if not self.seating.seat_of(person):
            self.seating.queue(person)
        self.audience.admit(person)
        self.holders.note_addresses(person)
        self.audience.place(person, self.state)

    def welcome(self, asker: Asker) -> None:
        asker.answer(self.room_event())
        asker.answer(self.rules_event(self.standing(asker.person)))
        self._take_back(asker)

    def came_back(self, asker: Asker, *, was_away: bool, is_up_to_date: bool) -> None:
        if not is_up_to_date:
            asker.answer(self.room_event())
            asker.answer(self.rules_event(reports.rules_in_words(self.rules)))
        self._take_back(asker)

    def substitute(self, seat: int, asker: Asker) -> None:
        """A spectator takes an open seat, and is sent all that it has heard. Raises `Denied`."""
        person = asker.person
        raise_any(self.holders.why_no_substitute(person))
        self.play(m.Substitute(seat, person.id, person.nick), asker)
        self.seating.leave_the_line(person)
        if not self.rules.is_slow:
            self.room.outlet.sequester(person)
        self.admit(person)
        asker.catch_up([self.holders.reading(person)])
        card = narration.role_news(self.views.of(seat), seat, absences.TAKEN_OVER)
        asker.answer(cards.with_key(card, self.holders.key_of(self.seats[seat])))
        self.report(asker)

    def dismiss(self, person: Player, *, on_purpose: bool) -> None:
        was_watching = self.audience.is_spectator(person)  # though a key may have just seated them
        self.seating.remove(person)
        self.audience.dismiss(person, on_purpose=on_purpose)
        if not was_watching:
            self._miss(person)

    def went_away(self, person: Player) -> None:
        if person.has_read_all:
            self.log.mark_seen(person.id)
        self.log.save(person.id)
        self._miss(person)

    def replace(self, guest: Player, person: Player) -> None:
        self.seating.replace(guest, person)
        self.audience.replace(guest, person)

    def heard(self, person: Player) -> None:
        self.log.mark_seen(person.id)

    def answered(self, person: Player) -> None:
        """A live game goes by their connection."""

    def update(self, change: Text | None = None) -> None:
        """A game's seats and rules stand as they are."""

    def _attends(self, seat: int) -> bool:
        holder = self.seating.find(self.seats[seat].holder)
        return holder is not None and not holder.is_away

    @abstractmethod
    def _take_back(self, asker: Asker) -> None:
        """They have come to the table, or back to it."""

    @abstractmethod
    def _miss(self, person: Player) -> None:
        """They have lost their connection, or left the room."""

    @abstractmethod
    def _go_on(self) -> None:
        """After each move, and whenever a wait has run out."""
