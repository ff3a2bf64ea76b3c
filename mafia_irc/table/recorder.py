"""From a move's events to what is stored and told of them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from mafia_irc.faults import contained
from mafia_irc.game import events as e
from mafia_irc.game.folding import Views
from mafia_irc.game.rules import EXTENSION_SECONDS
from mafia_irc.game.state import State
from mafia_irc.people.names import fold_name
from mafia_irc.store.journal import Journal
from mafia_irc.table.log import EVERYONE, SPECTATORS, Entry, Log
from mafia_irc.table.seating import Seat
from mafia_irc.words import absences, narration, reports, telling
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News

COMPUTERS_ONLY_PHASE = 3

_OPENINGS = e.PhaseBegan, e.PhaseRestarted


class Step(NamedTuple):
    """One event, with the truth after it and its entries in the log."""

    event: e.Event
    state: State
    seconds: float | None  # that the phase has from here, if the event changes that
    entries: list[Entry]


class Moment(NamedTuple):
    """What the words depend on, beside the game itself."""

    seconds_left: float = 0
    away: Collection[int] = ()
    outage: absences.Outage | None = None
    mover: int | None = None
    answer_in: Callable[[], str] = str


def phase_length(event: e.Event, state: State, seconds_left: float) -> float | None:
    if not isinstance(event, (*_OPENINGS, e.Extended)):
        return None
    rules = state.rules
    if isinstance(event, e.Extended):
        return seconds_left + (rules.day / 4 if rules.is_slow else EXTENSION_SECONDS)
    if rules.is_slow and isinstance(event, e.PhaseRestarted):
        return seconds_left
    seconds = rules.seconds(state.phase) + state.extensions * EXTENSION_SECONDS
    return seconds if state.waits_for_people else min(seconds, COMPUTERS_ONLY_PHASE)


def _dealt_names(views: Views) -> Sequence[str]:
    began = views.events[0]
    assert isinstance(began, e.Began)
    return began.names


class Recorder:
    """Nothing is worded for the seats that were dealt to computers."""

    def __init__(
        self, journal: Journal, log: Log, views: Views, room: str, seats: Sequence[Seat]
    ) -> None:
        self._journal, self._log, self._views = journal, log, views
        self._room, self._seats = room, seats
        self._channels = {telling.ROOM: room, telling.DIRECT: ""}
        self._people = [seat.number for seat in seats if not seat.is_computer]
        self.deadline = 0.0
        """A slow game's, in Unix time, as it is stored."""

    def record(self, events: Sequence[e.Event], moment: Moment) -> list[Step]:
        """Fold and store them, with their news. If this raises, nothing of them stays."""
        views, steps = self._views, []
        stored, ending = len(views.events), isinstance(events[-1], e.Ended)
        try:
            for event in events:
                before = views.truth
                views.add(event)
                length = phase_length(event, views.truth, moment.seconds_left)
                if length is not None:
                    moment = moment._replace(seconds_left=length)
                entries: list[Entry] = []
                with contained("wording an event"):
                    entries = self.word(event, before, moment, ending)
                steps.append(Step(event, views.truth, length, entries))
            entries = [entry for step in steps for entry in step.entries]
            names = [fold_name(name) for name in _dealt_names(views)] if ending else ()
            sets_clock = views.truth.rules.is_slow and any(
                step.seconds or isinstance(step.event, e.Resumed) for step in steps
            )
            deadline = self._deadline_in(moment.seconds_left) if sets_clock else 0
            with self._journal.database.transaction():
                if deadline:
                    self._journal.set_deadline(self._log.game, deadline)
                self._journal.append(self._log.game, stored, events, names)
                self._log.write(entries)
        except BaseException:
            views.rewind(stored)
            raise
        self._log.committed(entries)
        self.deadline = deadline or self.deadline
        return steps

    def word(
        self, event: e.Event, before: State, moment: Moment, ending: bool = False
    ) -> list[Entry]:
        seconds, game = moment.seconds_left, self._log.game
        lines = telling.tell(
            event,
            self._views,
            before,
            readers=self._people,
            seconds=seconds,
            game=game,
            ending=ending,
        )
        if isinstance(event, _OPENINGS):
            lines[0] = telling.Line(
                narration.with_deadline(lines[0].news, self._deadline_in(seconds))
            )
        if not isinstance(event, e.PhaseRestarted):
            entries = self.entries(lines, moment)
            if isinstance(event, e.WITH_TEXT):
                for entry in entries:
                    entry.player = self._seats[event.seat].writer
            return entries
        if moment.outage:
            over = absences.outage_is_over(moment.outage, seconds, is_slow=before.rules.is_slow)
            lines.insert(0, telling.Line(over))
        return [*self.entries(lines, moment), *self._recaps(moment.away)]

    def entries(self, lines: Iterable[telling.Line], moment: Moment) -> list[Entry]:
        day = self._views.truth.day
        entries: list[Entry] = []
        for what, seat, where in lines:
            channel = self._channels.get(where, where)
            is_personal = seat is not None and where == telling.ROOM
            if is_personal and seat == moment.mover:
                channel = moment.answer_in()
            audience = EVERYONE if seat is None else 1 << seat
            last = entries[-1] if entries and is_personal else None
            if last and last.is_personal and (last.channel, last.news) == (channel, what):
                last.audience |= audience  # such as a reminder: it is stored and encoded once
            else:
                entries.append(Entry(audience, channel, what, is_personal, day=day))
        return entries

    def _deadline_in(self, seconds: float) -> float:
        return self._journal.database.clock() + seconds

    def _recaps(self, away: Collection[int]) -> Iterable[Entry]:
        for seat in (*self._people, None):
            recap = reports.recap(self._views.of(seat), seat, away).event
            audience = SPECTATORS if seat is None else 1 << seat
            what = News(_("Moves already made still count."), recap)
            yield Entry(audience, self._room, what, True, day=self._views.truth.day)
