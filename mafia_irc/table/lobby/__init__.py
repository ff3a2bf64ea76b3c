"""A table between games: taking seats, choosing rules, and getting ready."""

from collections.abc import Callable, Collection
from math import inf
from random import Random

from twisted.internet.interfaces import IReactorTime

from mafia_irc.countdown import Countdown
from mafia_irc.game.rules import Rules
from mafia_irc.people.player import Player
from mafia_irc.table.lobby import computers, keeping
from mafia_irc.table.outlet import Asker
from mafia_irc.table.registry import Registry
from mafia_irc.table.removals import Party
from mafia_irc.table.room import Room, RoomRules
from mafia_irc.table.stage import SeatShown, Stage
from mafia_irc.words import reports, seating, slow
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Denied, raise_any


class Lobby(Stage):
    """It calls `start` when a game is to begin, and `close` when the room is empty."""

    def __init__(
        self,
        room: Room,
        registry: Registry,
        clock: IReactorTime,
        rng: Random,
        announced: Rules,
        *,
        start: Callable[[], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__(room)
        self._registry, self._clock, self._rng = registry, clock, rng
        self._start, self._close = start, close
        self._announced = announced
        self._stand_ins: Collection[Player] = ()
        self._was_slow = False
        self._timer = Countdown(clock, 0, bool)
        self._expected_until = clock.seconds() + room.settings.rejoin_grace

    @property
    def rules(self) -> Rules:
        return self.room.rules

    @property
    def seats_shown(self) -> list[SeatShown]:
        seats = ((seat, self.seating.holder_of(seat)) for seat in self.seating.seats)
        return [
            SeatShown(who.nick, s.is_ready, s.is_computer, self._is_away(who), who.is_program)
            for s, who in seats
        ]

    @property
    def host_name(self) -> str | None:
        return next((host.nick for host in self.room.line_of_hosts()), None)

    @property
    def voters(self) -> Collection[Party]:
        return self.seating.people

    @property
    def has_free_seat(self) -> bool:
        return len(self.seating.people) < self.rules.seats

    def party_of(self, person: Player) -> Party:
        return person

    def is_inattentive(self, person: Player) -> bool:
        return self._is_away(person) or self.seating.idle_in(person) <= 0

    def why_no_seat(self, person: Player) -> Denied | None:
        """However many are free."""
        if not self.rules.is_slow:
            return None
        return self._registry.why_no_slow_seat(person, self.room.folded)

    @property
    def _is_owner_attentive(self) -> bool:
        return bool(self.room.owner and not self.is_inattentive(self.room.owner))

    def _may_sit(self, person: Player) -> bool:
        return not self.why_no_seat(person)

    def _is_away(self, person: Player) -> bool:
        return person.is_away and not self.rules.is_slow

    # Coming and going

    def admit(self, person: Player) -> None:
        keeping.restore_seats(self.room, self._rng)
        if not self.seating.seat_of(person):
            self.seating.queue(person)

    def has_account_now(self, person: Player) -> None:
        was_waiting = person in self.seating.waiting
        self.update()
        if was_waiting:
            self._whisper(person, self.standing(person))

    def welcome(self, asker: Asker) -> None:
        person = asker.person
        takes_over = person is self.room.owner and len(self.seating.present) > 1
        takes_over = takes_over and not keeping.has_stand_ins_changes(
            self.room
        )  # the roll call will say so
        is_news = self._settle(_("{nick} is the host.", nick=person.nick) if takes_over else None)
        if not is_news:
            asker.answer(self.room_event())
        where = self.where() if is_news else None
        asker.answer(self.rules_event(sentences(where, self.standing(person))))
        if not self.seating.seat_of(person):
            self.call_the_roll(asker)
            self.tell_hosts_of(person)

    def dismiss(self, person: Player, *, on_purpose: bool) -> None:
        seat, room = self.seating.seat_of(person), self.room
        if seat and room.keeps_seats and (absentee := room.absentee(seat)):
            self.seating.remove(person)
            self.seating.keep_seat_for(absentee)
            self.petitions.replace(person, absentee)
            self.update()
            return
        was_named = seat or person.nick == self.host_name
        if len(self.seating.present) == 1:  # they are kept for whoever comes back
            self.room.note(is_used=True)
        self.seating.stand_up(person)
        self.seating.remove(person)
        self.update(_("{nick} has left.", nick=person.nick) if was_named else None)

    def went_away(self, person: Player) -> None:
        if self.rules.is_slow:
            return
        self.seating.unready([person])
        self.update(
            _("{nick} is away.", nick=person.nick) if self.seating.seat_of(person) else None
        )

    def came_back(self, asker: Asker, *, was_away: bool, is_up_to_date: bool) -> None:
        person = asker.person
        is_news = was_away and self.seating.seat_of(person) and not self.rules.is_slow
        if is_news:
            self.update(_("{nick} is back.", nick=person.nick))
        elif was_away:
            self.update()
        if not is_up_to_date:
            if not is_news:
                asker.answer(self.room_event())
            asker.answer(self.rules_event(reports.rules_in_words(self.rules)))
        where = self.where() if is_news or is_up_to_date else None
        self.call_the_roll(asker, sentences(where, self.standing(person)))

    def replace(self, guest: Player, person: Player) -> None:
        self.seating.replace(guest, person)
        self.petitions.replace(guest, person)

    def answered(self, person: Player) -> None:
        """`heard` has done all."""

    def heard(self, person: Player) -> None:
        was_idle = self.seating.is_long_silent(person) and self.is_inattentive(person)
        self.seating.hear(person)
        if was_idle and person is self.room.owner and keeping.has_stand_ins_changes(self.room):
            self._settle()
        elif was_idle:
            self._watch_the_idle()

    def stop(self) -> None:
        self._timer.stop()
        self._timer = Countdown(self._clock, 0, bool)

    # Words

    def announce(self, what: News) -> None:
        self.room.say(what)

    def report(self, asker: Asker) -> None:
        self.call_the_roll(asker, sentences(self.where(), self.standing(asker.person)))

    def call_the_roll(self, asker: Asker, more: Text | None = None) -> None:
        text = lines(sentences(self.who_sits(), self.progress()), more)
        asker.answer(reports.status_between_games(self.room.name, text))

    def who_sits(self) -> Text:
        return seating.roll_call(self.seats_shown, self.host_name)

    def progress(self) -> Text:
        count, fewest = len(self.seating.seats), self.rules.fewest
        return seating.progress(self.seating.ready, count, fewest, by_host=self.room.is_private)

    def standing(self, person: Player) -> Text:
        if not (seat := self.seating.seat_of(person)):
            if denial := self.why_no_seat(person):
                return sentences(_("You are a spectator."), denial.news.text)
            return seating.spectator(is_waiting=person in self.seating.waiting)
        alone = person.nick == self.host_name and len(self.seating.seats) < self.rules.fewest
        seated = seating.seated(is_ready=seat.is_ready, needs_more=alone)
        return sentences(seated, slow.SEAT_IS_KEPT if self.room.keeps_seats else None)

    def tell_hosts_of(self, person: Player) -> None:
        """They are in line, and the table is full."""
        for host in self.hosts if self._may_sit(person) else ():
            if host is not person:
                self._whisper(host, seating.someone_waits(person.nick, self.rules.seats))

    # Changes. Those that are stored raise `Denied` if they cannot be.

    def update(self, change: Text | None = None) -> None:
        self._settle(change)
        if not self.seating.present:
            self._close()
        elif self.petitions and self.petitions.carry_one(self.voters):
            return  # which has updated it
        elif self.seating.ready == len(self.seating.seats) >= self.rules.fewest:
            self._start()

    def set_rules(self, chosen: RoomRules, author: Player) -> None:
        room, before = self.room, self.room.chosen_rules.changes
        # In a lobby a key lasts as long as its author's seat, which this one would cost them.
        is_slowed = room.is_lobby and chosen.changes.get("pace") == "slow"
        if is_slowed:
            raise_any(self._registry.why_no_slow_seat(author, room.folded))
        if room.state.owner in (None, author.id):
            room.change(rules=chosen, stand_in_rules=None)
        else:
            room.change(stand_in_rules=chosen)
        changed = {key for key, value in chosen.changes.items() if before.get(key) != value}
        for seat in self.seating.seats:
            own = changed if seat.holder == author.id else set()
            seat.authored = seat.authored.intersection(chosen.changes).difference(changed) | own
        self._announce_rules(author)
        self.update(self.who_sits())

    def hand_over(self, giver: Player, taker: Player) -> None:
        """Only its owner can give a room away."""
        gives_the_room = giver is self.room.owner
        self.room.change(**{"owner": taker.id} if gives_the_room else {})
        for seat in self.seating.seats:
            seat.is_heir = seat.holder == taker.id and not gives_the_room
        self.update(_("{nick} is the host.", nick=taker.nick))

    def fill(self, seats: int, author: Player, unseat: Collection[Player] = ()) -> None:
        """Seat or remove computers, toward that many seats in all."""
        people = [person.nick for person in self.seating.people if person not in unseat]
        names = [self.seating.holder_of(seat).nick for seat in self.seating.computers]
        kept = len(names := names[: max(0, seats - len(people))])
        while len(people) + len(names) < seats:
            names.append(
                computers.new_name(self.room, [*people, *names], author.language, self._rng)
            )
        self.room.set_up(author, computers=tuple(names))
        for person in unseat:
            self.seating.stand_up(person)
            self._tell_of_lost_seat(person)
        self.seating.dismiss_computers(down_to=seats)
        for nick in names[kept:]:
            self.seating.add_computer(nick)
        self.update(self.who_sits())

    def start_without_the_unready(self) -> None:
        unready = [self.seating.holder_of(seat) for seat in self.seating.seats if not seat.is_ready]
        self.seating.put_first_in_line(unready)
        names = listing(person.nick for person in unready)
        self.announce(self.room_event(_("Starting without {names}.", names=names)))
        self._start()

    def _settle(self, change: Text | None = None) -> bool:
        """Let lapse what has lapsed, and fill the seats. False if there was nothing to tell."""
        changes, room = [change] if change else [], self.room
        keeping.restore_seats(self.room, self._rng)
        is_owner_back = keeping.has_stand_ins_changes(room) and self._is_owner_attentive
        owners_computers = keeping.undo_stand_ins(room) if is_owner_back else None
        calls_the_roll = owners_computers is not None
        if self._clock.seconds() >= self._expected_until:
            self.seating.expected.clear()
        if room.is_lobby and (room.state.webhook or room.state.rules.changes):
            keeping.let_lapse(room, self.hosts)
        if self.rules != self._announced:
            self._announce_rules()
            calls_the_roll = True
        changes += self._suit_the_pace()
        was_empty = not self.seating.seats
        for person, giver in self.seating.seat_the_waiting(self.rules.seats, self._may_sit):
            if giver:
                changes.append(_("{nick} gives up a seat.", nick=giver.nick))
                if not giver.is_bot:
                    self._tell_of_lost_seat(giver)
            changes.append(_("{nick} takes a seat.", nick=person.nick))
        if not self.seating.people:
            were_seated = bool(self.seating.computers)
            self.seating.dismiss_computers()
            if were_seated and (self.seating.present or room.is_lobby):
                room.note(computers=())
        elif owners_computers is not None:
            computers.bring_back(room, owners_computers, self._rng)
        elif was_empty:
            computers.bring_back(room, room.state.computers, self._rng)
        if room.keeps_seats:
            keeping.store_seats(room)
        else:
            room.note()
        if calls_the_roll:
            changes.append(self.who_sits())
        if changes:
            self.announce(self.room_event(sentences(*changes, self.progress())))
        self._watch_the_idle()
        return bool(changes)

    def _suit_the_pace(self) -> list[Text]:
        """Unseat those whom the room's pace leaves no seat."""
        seating, rules = self.seating, self.rules
        seating.patience = rules.idle if rules.is_slow else self.room.settings.idle_seat
        if rules.is_slow:
            # The first time, or for a guest: the limit on seats takes a query.
            doubtful = (p for p in seating.people if not (self._was_slow and p.has_account))
            unseated = [person for person in doubtful if not self._may_sit(person)]
            unseated += keeping.without_accounts(self.room)
        else:
            unseated = seating.absent
        self._was_slow = rules.is_slow
        seating.set_aside(unseated)
        for person in unseated:
            self._whisper(person, self.standing(person))
        return [_("{nick} gives up a seat.", nick=person.nick) for person in unseated]

    def _announce_rules(self, author: Player | None = None) -> None:
        before, rules = self._announced, self.rules
        self._announced = rules
        self.seating.unready(person for person in self.seating.people if person is not author)
        change = seating.rules_changed(before, rules, author.nick if author else None)
        self.announce(self.rules_event(lines(change, reports.rules_in_words(rules)), author))
        for person in self.seating.shrink(rules.seats, spared=self.hosts):
            self._whisper(person, self.standing(person))

    def _watch_the_idle(self) -> None:
        """Tell whoever stands in for the host, and look again when a silence would count."""
        hosts, line = self.hosts, self.room.line_of_hosts()
        stand_ins = [person for person in hosts[1:] if not self.is_inattentive(person)]
        for person in stand_ins:
            if person not in self._stand_ins:
                text = _("While {nick} is away or silent, you can host.", nick=hosts[0].nick)
                self._whisper(person, text)
        self._stand_ins = stand_ins
        relief = self.seating.idle_in(hosts[-1]) if len(hosts) < len(line) else inf
        expiry = self._expected_until - self._clock.seconds() if self.seating.expected else inf
        self.stop()
        if (wait := min(self.seating.next_vacancy(self._may_sit), relief, expiry)) < inf:
            self._timer = Countdown(self._clock, max(0, wait), self.update)
            self._timer.run()

    def _tell_of_lost_seat(self, person: Player) -> None:
        idle = _("You were silent and not ready, so someone took your seat.")
        self._whisper(person, sentences(idle, self.standing(person)))

    def _whisper(self, person: Player, text: Text) -> None:
        if person in self.seating.present:
            self.room.outlet.whisper(person, News(text))
