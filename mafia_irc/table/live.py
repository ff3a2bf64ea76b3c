"""A live game: whoever is cut off is waited for, and a restart stops the clock."""

from functools import partial
from typing import Any

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.people.player import Player
from mafia_irc.table.match import Match
from mafia_irc.table.outlet import Asker
from mafia_irc.table.recorder import Moment, phase_length
from mafia_irc.words import absences, telling
from mafia_irc.words.news import News


class LiveMatch(Match):
    def __init__(self, *given: Any, **parts: Any) -> None:
        super().__init__(*given, **parts)
        self._awaited: set[int] = set()  # not seen since a restart

    @property
    def host_name(self) -> str | None:
        """The senior player is the host even while they are gone."""
        dealt = (seat.name for seat in self.seats if not (seat.is_computer or seat.is_forfeit))
        return next((host.nick for host in self.room.appointed()), None) or next(dealt, None)

    def _gather(self) -> None:
        self.audience.gather()

    def _pick_up(self) -> None:
        self._time_phase(phase_length(e.PhaseRestarted(), self.state, 0) or 0)
        self._wake_computers()
        for number in self.state.living_people:
            self._timers.wait_for(number, self.seats[number].holder)
        self._await_everyone()

    def _time_phase(self, seconds: float) -> None:
        self._timers.time_phase(seconds, partial(self.attempt, m.TimeUp()), self._remind)

    def _remind(self, seconds: float) -> None:
        self._call("reminder", seconds)
        here = [number for number in self._people if self.seating.find(self.seats[number].holder)]
        for entry in self.recorder.entries(telling.reminders(self.views, here, seconds), Moment()):
            self.audience.tell(entry)

    def _await_everyone(self) -> None:
        """Nobody is to blame for being away."""
        self._outage, self._awaited = "restart", set(self.away)
        for number in self.away:
            self._timers.wait_for(number, self.seats[number].holder, afresh=True)
        wait = self._presence.graces.seconds if self.away else 0
        self._hold(wait, self._restart)
        self.announce(absences.outage_goes_on("restart", self.seconds_left, wait))

    def _restart(self) -> None:
        self.attempt(m.Restart(missing=tuple(sorted(self._awaited))))

    def _tell_elsewhere(self, holder: int, what: News) -> None:
        if person := self._presence.get(holder):
            self.room.outlet.wait_for_disk([person])
            self.room.outlet.whisper(person, what)

    def _take_back(self, asker: Asker) -> None:
        seat = self.seat_of(asker.person)
        was_missed = seat in self.away or seat in self.state.minded
        if seat is not None and seat in self.state.minded:
            self.attempt(m.Return(seat))
        self.report(asker)
        if seat is not None and was_missed:
            self._timers.stop_waiting(seat)
            self._awaited.discard(seat)
            back = absences.back(self.seats[seat].name)
            self.audience.tell_presence(asker.person, seat, back, back=True)
            self._go_on()

    def _miss(self, person: Player) -> None:
        seat = self.seat_of(person)
        if seat is not None and seat in self.state.living_people and seat not in self.away:
            self._timers.wait_for(seat, person.id)
            gone = absences.gone(self.seats[seat].name, self._presence.graces.seconds)
            self.audience.tell_presence(person, seat, gone, back=False)

    def _go_on(self) -> None:
        """Do what was waiting for someone to come, to go or to die."""
        state, away = self.state, self.away
        if state.winner or not (away or state.substitutions or self._outage):
            return
        if back := [seat for seat in state.minded if self._attends(seat)]:
            self.attempt(m.Return(min(back)))  # it could not be stored when they came
        elif self._outage == "restart" and not away:
            self._restart()
        elif not self.paused and (overdue := self._timers.overdue):
            # With nobody left to play, wait for the last grace: then it is a draw, not a win.
            is_deserted = len(away) == len(state.living_people)
            if overdue == away or not is_deserted:
                self.attempt(m.Absent(tuple(overdue)))
