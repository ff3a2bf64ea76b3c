"""A slow game: nobody is absent, an outage stops no clock, and the silent are prodded."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from mafia_irc.countdown import Countdown
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rules import HOUR, PAUSE_SECONDS
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.game.terms import Phase
from mafia_irc.people.player import Player
from mafia_irc.table.log import seats_audience
from mafia_irc.table.match import Match
from mafia_irc.table.outlet import Asker
from mafia_irc.table.recorder import Step
from mafia_irc.table.seating import Seat
from mafia_irc.table.slow.schedule import Schedule
from mafia_irc.words import absences, calls, cards, narration, slow
from mafia_irc.words.catalogue import Text, sentences
from mafia_irc.words.news import News

WAKING_SECONDS = 120


class SlowMatch(Match):
    def __init__(self, *given: Any, **parts: Any) -> None:
        super().__init__(*given, **parts)
        self._journal, self._clock = parts["journal"], parts["clock"]
        self._schedule = Schedule()
        self._counted: Sequence[int] = ()  # whose silence is running
        self._next_due = self._waking = Countdown(self._clock, 0, bool)
        self._newcomer: Player | None = None  # who was not here for the deal
        self._looked_in: set[int] = set()  # minded seats whose players have come or typed since
        self._told_of_minding: dict[int, tuple[int, bool]] = {}  # by seat: day, and if at night

    @property
    def seconds_left(self) -> float:
        return self._left_after_an_outage if self._outage else super().seconds_left

    @property
    def host_name(self) -> str | None:
        return host.name if (host := self._host) else None

    @property
    def hosts(self) -> list[Player]:
        """Nobody stands in, since that would show who is offline."""
        host = self.seating.find(self._host.holder) if self._host else None
        return [person for person in dict.fromkeys([self.room.owner, host]) if person]

    @property
    def _host(self) -> Seat | None:
        living = (self.seats[seat] for seat in self.state.living_people)
        owner = self.room.state.owner
        return min(living, key=lambda s: (s.holder != owner, not s.is_heir), default=None)

    # Starting and stopping

    def open(self, deal: Sequence[Step]) -> None:
        super().open(deal)
        self._go_on()

    def _gather(self) -> None:
        """Spectators are not put in #dead, which would keep them from being substitutes."""
        self.seating.forget_the_absent()
        for number in self._people:
            self.log.admit(self.seats[number].holder, 1 << number, seen=0)
        for person in self.seating.present:
            self.audience.admit(person)
            if not self.seating.seat_of(person):
                self.room.outlet.whisper(person, News(self.standing(person)))

    def _pick_up(self) -> None:
        self.recorder.deadline, schedule = self._journal.timing(self.game)
        if schedule:
            self._schedule = msgspec.json.decode(schedule, type=Schedule)
        self._await_everyone()
        if self.state.computers:  # not every game's at once
            delay = min(self.game % WAKING_SECONDS, self.seconds_left / 10)
            self._waking = Countdown(self._clock, delay, self._wake_computers)
            self._waking.run()

    def stop(self) -> None:
        self._count_silence()
        self._save()
        self._next_due.stop()
        self._waking.stop()
        self._next_due = self._waking = Countdown(self._clock, 0, bool)
        super().stop()

    def close(self) -> None:
        self.room.outlet.keep_listed(self.room.name, {})
        super().close()

    # Time

    @property
    def _left_after_an_outage(self) -> float:
        left: float = self.recorder.deadline - self._journal.database.clock()
        return round(max(left, min(HOUR, self.rules.seconds(self.state.phase))), 3)

    def _await_everyone(self) -> None:
        """Nobody is waited for. The time that was lost counts toward nobody's silence."""
        left, now = self._left_after_an_outage, self._journal.database.clock()
        schedule, self._counted = self._schedule, ()
        reminded = schedule.reminded
        self._time_phase(left)
        schedule.reminded = reminded
        if self.state.paused:
            allowance = PAUSE_SECONDS - self.state.pause_used
            self._hold(0, partial(self.attempt, m.Resume(None, allowance)))
        elif not self._outage:
            self._release()
        if now + left > self.recorder.deadline + 1 and not self.paused:
            self.recorder.deadline, schedule.reminded = now + left, left
            self._journal.note_deadline(self.game, now + left)
            for what in slow.deadline_moved(self.views.of(None), left, now):
                self.announce(what)
            self._remind(left)
        self._plan()

    def _time_phase(self, seconds: float) -> None:
        self._count_silence()
        self._timers.time_phase(seconds, partial(self.attempt, m.TimeUp()), None)
        self._schedule.left = self._schedule.reminded = seconds

    def _remind(self, seconds: float) -> None:
        """The same for all the living, so it shows nothing of who has acted."""
        public = self.views.of(None)
        self.audience.announce(slow.reminder(public, seconds), seats_audience(public.alive))
        self._call("reminder", seconds)

    def _go_on(self) -> None:
        """After each move, and when something is due."""
        if self.state.winner or self._give_any_back():
            return
        self._count_silence()
        schedule, idle, people = self._schedule, self.rules.idle, self.state.living_people
        if not self.paused:
            gone = schedule.silent_for(people, 2 * idle)
            if gone and self.attempt(m.Open(tuple(gone), "idle")):
                return  # which has come back here
            for seat in schedule.take_prods(people, idle):
                self._prod(self.seats[seat])
            if seconds := schedule.take_reminder(self.rules.seconds(self.state.phase)):
                self._remind(seconds)
        self._save()
        self._plan()

    def _plan(self) -> None:
        state, length = self.state, self.rules.seconds(self.state.phase)
        self._list_the_living()
        self._counted = [
            seat
            for seat in state.living_people
            if state.may_speak(seat) or (state.is_voting and state.has_ballot(seat))
        ]
        self._next_due.stop()
        wait = self._schedule.wait(length, self._counted, self.rules.idle)
        if wait < self._schedule.left and not self.paused:
            self._next_due = Countdown(self._clock, wait, self._go_on, veto=self._has_slept)
            self._next_due.run()

    def _has_slept(self) -> bool:
        return self._timers.check_for_sleep(self._next_due.lateness)

    def _count_silence(self) -> None:
        self._schedule.run_until(self._timers.phase_left, self._counted)

    def _save(self) -> None:
        self._journal.note_schedule(self.game, msgspec.json.encode(self._schedule).decode())

    # Silence

    def _prod(self, seat: Seat) -> None:
        what = slow.prod(seat.name, self.rules.idle)
        self.announce(what)
        call = calls.call("prod", self.room.name, self.game, self.views.of(None), self.seconds_left)
        self.room.outlet.call([seat.holder], call._replace(text=what.text))

    def _absorb(self, steps: Sequence[Step], mover: int | None = None) -> None:
        """The dawn that a last !skip brings is public, but not whose it was."""
        events = [step.event for step in steps]
        shown = events[:1] if steps[0].state.phase is Phase.NIGHT else events
        super()._absorb(steps)
        heard = [event.seat for event in events if isinstance(event, e.Substituted)]
        for seat in heard:
            self._looked_in.discard(seat)
            self._told_of_minding.pop(seat, None)
        if mover is not None and any(event.is_for(None) for event in shown):
            heard.append(mover)
        self._end_silence(heard)

    def hear(self, person: Player, channel: str, text: str, *, is_notice: bool = False) -> None:
        super().hear(person, channel, text, is_notice=is_notice)
        if channel == self.room.name and (seat := self.seat_of(person)) is not None:
            self._end_silence([seat])
            self._go_on()
        self.answered(person)

    def _end_silence(self, seats: Sequence[int]) -> None:
        self._count_silence()
        for seat in seats:
            self._schedule.heard(seat)

    # Coming and going

    def admit(self, person: Player) -> None:
        is_new = self.seating.seat_of(person) and not self.log.reader(person.id).seen
        self._newcomer = person if is_new else None
        self._list_the_living()
        super().admit(person)

    def dismiss(self, person: Player, *, on_purpose: bool) -> None:
        """A player who goes elsewhere has not walked away, and is kept what they miss."""
        super().dismiss(person, on_purpose=on_purpose and not self.seating.seat_of(person))

    def heard(self, person: Player) -> None:
        super().heard(person)
        self._give_back(person)

    def answered(self, person: Player) -> None:
        """Only now are they told how their seat stands, since that line may have changed it."""
        self._give_back(person)
        if (seat := self.seat_of(person)) is not None and person in self.seating.present:
            self._tell_of_minding(person, seat)

    def standing(self, person: Player) -> Text:
        if (seat := self.seat_of(person)) is not None and self.state.is_minded_overnight(seat):
            return absences.MINDED
        could_sub = seat is None and not self.holders.is_insider(person)
        return sentences(super().standing(person), slow.DEAD_BARS_A_SUB if could_sub else None)

    def report(self, asker: Asker) -> None:
        super().report(asker)
        deadline = None if self.paused else self.recorder.deadline
        asker.answer(slow.account(self.views.of(None), deadline))

    def _take_back(self, asker: Asker) -> None:
        seat, newcomer, self._newcomer = self.seat_of(asker.person), self._newcomer, None
        if seat is not None and newcomer is asker.person:
            card = narration.role_news(self.views.of(seat), seat)
            asker.answer(cards.with_key(card, self.holders.key_of(self.seats[seat])))
        self.answered(asker.person)
        self.report(asker)

    def _give_back(self, person: Player) -> None:
        seat = self.seat_of(person)
        if seat is not None and self.state.can_be_taken_back(seat):
            self._looked_in.add(seat)
            if not self.state.is_minded_overnight(seat):
                self.attempt(m.Return(seat))

    def _give_any_back(self) -> bool:
        """At dawn, before a computer can speak. True if it did, and so has been through `_go_on`.

        Any coming or line counts alike, or this would show who has a power. A connection that has
        only stayed open may have nobody behind it.
        """
        for seat in sorted(self.state.minded):
            person, state = self.seating.find(self.seats[seat].holder), self.state
            if person and not person.is_away and seat in state.alive:
                if state.is_minded_overnight(seat):
                    continue
                if seat in self._looked_in and not self._outage and self.attempt(m.Return(seat)):
                    return True
                self._tell_of_minding(person, seat)
        return False

    def _tell_of_minding(self, person: Player, seat: int) -> None:
        """Once a day, and once a night."""
        state = self.state
        by_day = sentences(absences.MINDED, absences.WAY_BACK)
        told = state.day, state.is_minded_overnight(seat)
        if state.can_be_taken_back(seat) and self._told_of_minding.get(seat) != told:
            self._told_of_minding[seat] = told
            self.room.outlet.whisper(person, News(slow.MINDED_OVERNIGHT if told[1] else by_day))

    def _attends(self, seat: int) -> bool:
        return seat in self.state.alive or super()._attends(seat)

    def _miss(self, person: Player) -> None:
        """Nobody is missed."""

    def _tell_elsewhere(self, holder: int, what: News) -> None:
        """Outside its room, the game sends only calls."""

    def _list_the_living(self) -> None:
        """When someone comes and goes at night would hint at their role."""
        state, outlet = self.state, self.room.outlet
        living = [s for s in self.seats if s.is_alive and s.holder and not s.is_computer]
        outlet.keep_listed(self.room.name, {seat.holder: seat.name for seat in living})
        for channel in TEAM_CHANNELS:
            team = (seat for seat in living if state.channel_of(seat.number) == channel)
            outlet.keep_listed(channel, {seat.holder: seat.name for seat in team})
