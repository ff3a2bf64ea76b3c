"""One room: its seats between games, and the start and end of each game."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from itertools import takewhile
from math import inf

from twisted.logger import Logger

from mafia_irc.bot.tables import dealing
from mafia_irc.bot.tables.hosting import Hosting, RoomRules
from mafia_irc.bot.tables.kicks import Party, Petitions
from mafia_irc.bot.tables.match import Match
from mafia_irc.bot.tables.private_rooms import is_private
from mafia_irc.bot.tables.room_reports import progress, room_event, standing, where, who_sits
from mafia_irc.bot.tables.seating import Seating
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.tables.timekeeper import Countdown
from mafia_irc.bot.voice import Asker
from mafia_irc.game.rules import Rules
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.store.database import StorageError
from mafia_irc.words import reports
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News
from mafia_irc.words.vocabulary import outcome

LEAVERS_REMEMBERED = 8

log = Logger()


class Table:
    """`used` is called whenever there is something to keep of it, and `closed` once at the end."""

    def __init__(
        self,
        services: Services,
        room: Channel,
        hosting: Hosting,
        room_rules: RoomRules,
        *,
        is_lobby: bool,
        used: Callable[["Table"], None],
        closed: Callable[["Table"], None],
    ) -> None:
        self._services = services
        self._used, self._closed = used, closed
        self.room = room
        self.is_lobby, self.is_private = is_lobby, is_private(room.name)
        self.hosting, self.room_rules = hosting, room_rules
        self.seating = Seating(services, room)
        self.petitions = Petitions()
        self.lately_left: deque[str] = deque(maxlen=LEAVERS_REMEMBERED)  # names, given up ones too
        self.match: Match | None = None
        self._announced_rules = self.rules
        self._stand_ins: Collection[Person] = ()
        self._idle_timer = Countdown(services.clock, 0, bool)
        services.network.add(services.voice.speaker, room)

    @property
    def people(self) -> Collection[Person]:
        """Everyone here but computers, in order of arrival."""
        return self.seating.present

    @property
    def rules(self) -> Rules:
        if self.match:
            return self.match.state.rules
        return self.room_rules.under(self._services.settings)

    @property
    def has_free_seat(self) -> bool:
        return not self.match and len(self.seating.people) < self.rules.seats

    @property
    def host_name(self) -> str | None:
        if appointed := self.hosting.appointed(self._seated()):
            return appointed[0].nick
        if self.match:  # the senior player is the host even while they are gone
            dealt = (place for place in self.match.places if not place.is_computer)
            return next((place.nick for place in dealt if not place.is_forfeit), None)
        return next((person.nick for person in self._seated()), None)

    @property
    def voters(self) -> Collection[Party]:
        """Those whose requests count toward removing someone."""
        return self.match.state.living_people if self.match else self.seating.people

    def may_host(self, person: Person) -> bool:
        """The host may, and so may the next in line while those before are away or idle."""
        return person in self._hosts()

    def rules_event(self, text: Text, author: Person | None = None) -> News:
        event = reports.rules_event(text, self.rules, self._services.settings.rule_sets).event
        more = {"changed": list(self.room_rules.changes), "nick": author and author.nick}
        return News(text, {**(event or {}), **more})

    def announce(self, what: News) -> None:
        self._services.voice.say(self.people, self.room, what)

    def _seated(self) -> list[Person]:
        return self.match.audience.seated if self.match else self.seating.people

    def _hosts(self) -> list[Person]:
        line = self.hosting.line(self._seated())
        return line[: len([*takewhile(self._is_inattentive, line)]) + 1]

    def _is_inattentive(self, person: Person) -> bool:
        return person.is_away or (not self.match and self.seating.idle_in(person) <= 0)

    # Coming and going

    def enter(self, asker: Asker, preface: Sequence[News] = ()) -> None:
        """They are in the channel already."""
        person, match = asker.person, self.match
        self.seating.hear(person)
        self.recognise(person)
        seat = match.seat_of(person) if match else None
        if seat is None:
            self.seating.queue(person)
        for what in preface:
            asker.answer(what)
        if match:
            match.audience.admit(asker, seat)
        takes_over = self.hosting.is_owner(person) and len(self.people) > 1
        change = _("{nick} is the host.", nick=person.nick) if takes_over else None
        if match or not self._announce_seating(change):
            asker.answer(room_event(self, where(self)))
        asker.answer(self.rules_event(standing(self, person)))
        if match:
            match.welcome(asker)
        elif not self.seating.seat_of(person):
            self.report(asker)

    def leave(self, person: Person, nick_passes_on: bool = False) -> None:
        """They are out of the channel already. `nick_passes_on` to another who takes their seat."""
        was_named = self.seating.seat_of(person) or person.nick == self.host_name
        self.lately_left.append(person.nick)
        self.seating.forget(person)
        self.hosting.see_off(person)
        if not self.match:
            self.update(_("{nick} has left.", nick=person.nick) if was_named else None)
            return
        self.match.audience.dismiss(person, has_seen_all=not (nick_passes_on or person.is_away))
        if not nick_passes_on:
            self.match.miss(person)

    def went_away(self, person: Person) -> None:
        if self.match:
            self.match.audience.mark_seen(person)
            self.match.miss(person)
        elif self.seating.seat_of(person):
            self.seating.unready([person])
            self.update(_("{nick} is away.", nick=person.nick))
        else:
            self.update()

    def came_back(self, asker: Asker, was_away: bool, is_up_to_date: bool) -> None:
        person = asker.person
        if was_away and self.seating.seat_of(person):
            self.update(_("{nick} is back.", nick=person.nick))
        elif not is_up_to_date:
            asker.answer(room_event(self, where(self)))
        if not is_up_to_date:
            asker.answer(self.rules_event(reports.rules_in_words(self.rules)))
        if self.match:
            self.match.audience.mark_seen(person)
            self.match.welcome(asker)
        else:
            self.report(asker)

    def recognise(self, person: Person) -> None:
        """They are new here, or their account has changed."""
        self.hosting.notice(person)
        if self.hosting.is_owner(person):
            self._used(self)

    def follow_seat(self, old_session: str | None, person: Person) -> None:
        self.hosting.follow_seat(old_session, person)
        self.room_rules.follow_seat(old_session, person)

    def heard(self, person: Person) -> None:
        was_idle = self._is_inattentive(person)
        self.seating.hear(person)
        if self.match:
            self.match.audience.mark_seen(person)
        elif was_idle:
            self._watch_the_idle()

    def report(self, asker: Asker) -> None:
        if self.match:
            self.match.report(asker)
        else:
            state = sentences(who_sits(self), progress(self))
            text = lines(state, standing(self, asker.person))
            asker.answer(reports.status_between_games(self.room.name, text))

    # Between games

    def update(self, change: Text | None = None) -> None:
        """Tell the room of a change, and do whatever follows from it."""
        if self.match:
            return
        self._announce_seating(change)
        seating = self.seating
        if not self.people:
            self._services.network.remove(self._services.voice.speaker, self.room)
            self._closed(self)
        elif self.petitions and self.petitions.carry_one(self.voters):
            return  # which has updated it
        elif seating.ready == len(seating.seats) >= self.rules.fewest:
            self._start()

    def choose_rules(self, name: str, author: Person) -> None:
        self.room_rules.choose(name)
        self._rules_changed(author)

    def amend_rules(self, rules: Rules, author: Person) -> None:
        self.room_rules.amend(rules, author, self._services.settings)
        self.seating.unready(person for person in self.seating.people if person is not author)
        self._rules_changed(author)

    def hand_over(self, giver: Person, taker: Person) -> None:
        self.hosting.hand_over(giver, taker)
        self._used(self)
        self.update(_("{nick} is the host.", nick=taker.nick))

    def fill(self, seats: int, language: str, unseat: Collection[Person] = ()) -> None:
        for person in unseat:
            self.seating.drop(person)
            self._tell_of_lost_seat(person)
        self.seating.fill(seats, language)
        self.update(who_sits(self))

    def start_without_the_unready(self) -> None:
        unready = [seat.person for seat in self.seating.seats if not seat.ready]
        self.seating.put_first_in_line(unready)
        names = listing(person.nick for person in unready)
        self.announce(room_event(self, _("Starting without {names}.", names=names)))
        self._start()

    def stop(self) -> None:
        self._idle_timer.stop()
        if self.match:
            self.match.stop()

    def _rules_changed(self, author: Person) -> None:
        self._used(self)
        self._announce_rules(author)
        self.update(who_sits(self))

    def _announce_rules(self, author: Person | None = None) -> None:
        rules = self._announced_rules = self.rules
        by = author and _("{nick} has changed the rules.", nick=author.nick)
        self.announce(self.rules_event(sentences(by, reports.rules_in_words(rules)), author))
        for person in self.seating.shrink(rules.seats, spared=self._hosts()):
            self._whisper(person, standing(self, person))

    def _announce_seating(self, change: Text | None = None) -> bool:
        """Fill the seats that can be filled. False if there was nothing to tell."""
        changes = [change] if change else []
        self.hosting.lapse(self.seating.people)
        if self.is_lobby:
            self.room_rules.lapse(self._hosts())
        if self.rules != self._announced_rules:
            self._announce_rules()
            changes.append(who_sits(self))
        for person, giver in self.seating.seat_the_waiting(self.rules.seats):
            if giver:
                changes.append(_("{nick} gives up a seat.", nick=giver.person.nick))
                if not giver.computer:
                    self._tell_of_lost_seat(giver.person)
            changes.append(_("{nick} takes a seat.", nick=person.nick))
        if not self.seating.people:
            self.seating.dismiss_computers()
        if changes:
            self.announce(room_event(self, sentences(*changes, progress(self))))
        self._watch_the_idle()
        return bool(changes)

    def _watch_the_idle(self) -> None:
        """Tell whoever stands in for the host, and look again when a silence would count."""
        hosts, line = self._hosts(), self.hosting.line(self.seating.people)
        stand_ins = [person for person in hosts[1:] if not self._is_inattentive(person)]
        for person in stand_ins:
            if person not in self._stand_ins:
                text = _("While {nick} is away or silent, you can host.", nick=hosts[0].nick)
                self._whisper(person, text)
        self._stand_ins = stand_ins
        relief = self.seating.idle_in(hosts[-1]) if len(hosts) < len(line) else inf
        self._idle_timer.stop()
        if (wait := min(self.seating.next_vacancy(), relief)) < inf:
            self._idle_timer = Countdown(self._services.clock, max(0, wait), self.update)
            self._idle_timer.run()

    def _tell_of_lost_seat(self, person: Person) -> None:
        idle = _("You were silent and not ready, so someone took your seat.")
        self._whisper(person, sentences(idle, standing(self, person)))

    def _whisper(self, person: Person, text: Text) -> None:
        self._services.voice.whisper(person, self.room, News(text))

    # Games

    def restore(self, stored: dealing.Deal) -> None:
        """If this raises, the table has closed."""
        match = self.match = Match(self._services, self.room, stored.places, self._moved)
        try:
            match.restore(stored.events)
        except Exception:
            match.close()
            for computer in match.audience.players.values():
                self._services.network.disconnect(computer, "Gave up the seat")
            self.match = None
            self.update()
            raise
        self._announced_rules = self.rules
        if self.rules.name != self._services.settings.rules:
            self.room_rules.name = self.rules.name

    def _start(self) -> None:
        services, seating = self._services, self.seating
        if over := {p: why for p in seating.people if (why := services.registry.why_no_game(p))}:
            for person, denial in over.items():
                services.voice.whisper(person, self.room, denial.news)
            seating.unready(over)
            self.update(who_sits(self))
            return
        try:
            deal = dealing.deal(services, self.room, seating.seats, self.rules)
        except StorageError as error:
            log.error("A game could not start: {error}", error=str(error))
            seating.unready(seating.people)
            self.update(_("The server cannot save a game right now. Try !ready again shortly."))
            return
        self._idle_timer.stop()
        self._used(self)
        self.petitions.clear()
        self.match = Match(services, self.room, deal.places, self._moved)
        players = [seat.person for seat in seating.take_all()]
        self.match.open(deal.events, players, list(self.people), deal.keys)

    def _moved(self) -> None:
        match = self.match
        assert match
        if not (end := match.state.end):
            if self.petitions:
                self.petitions.carry_one(self.voters)
            return
        self.match = None
        self.petitions.clear()
        self.seating.restore(player for _seat, player in sorted(match.audience.players.items()))
        again = _(
            "Type !ready to play again, or !replay {game} to see it once more.", game=match.game
        )
        self.update(sentences(outcome(end), again))
