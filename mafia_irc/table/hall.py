"""Every table on the server, and which one each player is at."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.limits import ROOMS_IN_ALL, ROOMS_PER_ADDRESS
from mafia_irc.limits.health import Health
from mafia_irc.people.names import fold_channel, matches
from mafia_irc.people.player import Player
from mafia_irc.people.presence import Presence
from mafia_irc.people.sessions import Sessions
from mafia_irc.store.erasing import Eraser
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Logs
from mafia_irc.store.rooms import Rooms
from mafia_irc.store.syncing import Syncer
from mafia_irc.table.dealer import Dealer
from mafia_irc.table.log import Log
from mafia_irc.table.match import Match
from mafia_irc.table.outlet import Asker, Outlet, Reading
from mafia_irc.table.registry import Registry
from mafia_irc.table.removals import Removals
from mafia_irc.table.room import Room, RoomSettings, Webhook, new_private_name, private_name
from mafia_irc.table.seating import Seat
from mafia_irc.table.table import Table
from mafia_irc.words import absences
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied, not_saved
from mafia_irc.words.slow import OwnGame

LOBBY_SIZE = 16
GAMES_CAUGHT_UP = 2  # the one that a device was last sent, and one that has begun since

log = Logger()


class Hall:
    """`open_outlet` gives the way to the people of a room, by its name."""

    def __init__(
        self,
        settings: RoomSettings,
        open_outlet: Callable[[str], Outlet],
        *,
        journal: Journal,
        syncer: Syncer,
        presence: Presence,
        sessions: Sessions,
        clock: IReactorTime,
        rng: Random,
        health: Health,
    ) -> None:
        self.settings, self.journal = settings, journal
        self._open_outlet, self._presence, self._sessions = open_outlet, presence, sessions
        self._clock, self._rng = clock, rng
        self.rooms, self._logs = Rooms(journal.database), Logs(journal.database)
        self.registry = Registry(clock, health, self.rooms.keeping_seats_for)
        self.removals = Removals(self.rooms)
        self.tables: dict[str, Table] = {}  # by folded name
        self.table_of: dict[Player, Table] = {}
        self._lobbies: dict[int, Table] = {}  # by number, from 1
        self._dealer = Dealer(journal, self.registry, presence, sessions, clock, rng)
        self._eraser = Eraser(self._logs, syncer, clock, settings.keep_talk)
        self.reconfigure(settings)

    def restore(self) -> None:
        """Bring back every game that was running when the server stopped."""
        for game, room in self.journal.running().items():
            try:
                if self.table_named(room):
                    raise StorageError("a later game is running in its room")
                self.lay_table(room, has_game=True).restore(game)
            except StorageError as error:
                log.error("Game {game} is not restored: {error}", game=game, error=str(error))
            except Exception:  # whatever is wrong with its events, the other games go on
                log.error("Game {game} is not restored: its events make no sense", game=game)

    def reconfigure(self, settings: RoomSettings) -> None:
        """Running games keep their rules. `lobby` and `hosted` must be as they were."""
        self.settings, self._eraser.keep_seconds = settings, settings.keep_talk
        self._presence.graces.seconds = settings.rejoin_grace
        self._eraser.look_soon()
        for table in list(self.tables.values()):
            table.room.reconfigure(settings)
            table.stage.update()

    def stop(self) -> None:
        """Leave every table as it stands: the disconnections that follow are nobody's doing."""
        self._eraser.stop()
        for table in self.tables.values():
            table.stage.stop()
            table.room.note(is_used=True)
        self.table_of.clear()

    def prune(self) -> None:
        for table in self.tables.values():
            table.room.note(is_used=table.room.is_kept)
        for part in (self.rooms, self.journal, self.removals, self.registry):
            part.prune()

    # Tables

    def is_room(self, name: str) -> bool:
        return self.is_run_by_server(name) or matches(self.settings.hosted, name)

    def is_run_by_server(self, name: str) -> bool:
        """A lobby or a private room, which has no channel operator."""
        folded = fold_channel(name)
        return bool(self._lobby_number(folded)) or private_name(name) == folded

    def table_named(self, room: str) -> Table | None:
        return self.tables.get(fold_channel(room))

    def match_of(self, seat: Seat) -> Match:
        match = self.tables[seat.room].match
        assert match
        return match

    def lay_table(self, name: str, *, has_game: bool = False) -> Table:
        """The table there, made if need be. Raises `StorageError`."""
        folded = fold_channel(name)
        if folded not in self.tables:
            number, stored = self._lobby_number(folded), self.rooms.find(folded, has_game=has_game)
            next_game = self.journal.next_game()
            room = Room(
                *(self._open_outlet(name), self.rooms, self._clock, self.settings, stored),
                is_lobby=bool(number),
                next_game=next_game,
            )
            self.tables[folded] = Table(
                *(room, self._dealer, self._clock, self._rng),
                ended=self._eraser.look_soon,
                closed=self._clear,
            )
            if number:
                self._lobbies[number] = self.tables[folded]
        return self.tables[folded]

    def new_private_room(self, owner: Player) -> Table:
        """Raises `Denied`."""
        name, instead = new_private_name(self._rng), _("/join #anything opens a room.")
        try:
            theirs, in_all = self.rooms.count_private(owner.origin)
            if in_all >= ROOMS_IN_ALL:
                text = _("The server keeps as many private rooms as it can.")
                raise Denied(Code.TOO_MANY_ROOMS, text, instead)
            if theirs >= ROOMS_PER_ADDRESS and not owner.is_exempt:
                text = _("Your address has {count} private rooms already.", count=theirs)
                raise Denied(Code.TOO_MANY_ROOMS, text, instead)
            self.rooms.add_private(name, owner.id, owner.origin)
        except StorageError as error:
            log.error("A private room could not be opened: {error}", error=str(error))
            raise not_saved() from None
        return self.lay_table(name)

    def new_passing_room(self, owner: Player, **state: Any) -> Table:
        """A private room that is forgotten once it is empty, with those fields of `RoomState`."""
        table = self.lay_table(new_private_name(self._rng))
        table.room.note(owner=owner.id, **state)
        table.lay_afresh()
        return table

    def first_lobby(self, person: Player) -> Table:
        lobbies = self._lobbies
        roomy = (n for n in count(1) if n not in lobbies or len(lobbies[n].people) < LOBBY_SIZE)
        return self.lay_table(next(self._lobby_name(n) for n in roomy if self._admits(n, person)))

    def fullest_lobby(self, person: Player) -> Table:
        """Of those with a free seat, not counting the idle; a new one if need be."""
        pace = self.settings.rule_sets[self.settings.rules].pace
        open_now = [
            (number, table)
            for number, table in sorted(self._lobbies.items())
            if table.has_free_seat and table.room.rules.pace == pace
        ]
        if free := [table for number, table in open_now if self._admits(number, person)]:
            return max(free, key=lambda t: len(t.seating.people) - len(t.seating.idlers))
        unused = (n for n in count(1) if n not in self._lobbies and self._admits(n, person))
        return self.lay_table(self._lobby_name(next(unused)))

    # Players

    def why_not(self, person: Player, room: str) -> Denied | None:
        """What keeps them out of a room in whose game they have no seat."""
        folded, capacity = fold_channel(room), self.settings.capacity
        if denial := self.removals.keep_out(person, folded):
            return denial
        if not (table := self.tables.get(folded)) or table is self.table_of.get(person):
            return None
        lost = table.match and person.is_stored and table.match.holders.lost_by(person.id)
        if lost and not lost.is_closed_to(person.id):
            return Denied(Code.IN_GAME, absences.MOVED)
        is_let_in = person.is_exempt or person.is_operator or person.id == table.room.state.owner
        if len(table.people) < capacity or is_let_in:
            return None
        return Denied(
            Code.ROOM_FULL, _("That room is full: it holds {count} people.", count=capacity)
        )

    def keeps_apart(self, one: int, other: int) -> bool:
        """Is either alive in a slow game that the other has a part in?"""
        return one != other and any(
            self.match_of(seat).holders.involves(second)
            for first, second in ((one, other), (other, one))
            for seat in self.registry.slow_seats(first)
        )

    def slow_games(self, player: int) -> list[OwnGame]:
        """Those in which they hold a seat, and then those that they have not seen end."""
        running = [
            OwnGame(
                *(match.room.name, match.game, match.views.of(None), match.seconds_left),
                *(seat.is_alive, match.holders.unread(player)),
            )
            for seat in self.registry.held_by(player)
            if seat.is_slow and (match := self.match_of(seat))
        ]
        return running + [OwnGame(room, game) for game, room in self._logs.unseen_endings(player)]

    def move(self, asker: Asker, table: Table, preface: Sequence[News] = ()) -> None:
        """Take them to that table, and away from any other. There they hear `preface` first."""
        person = asker.person
        previous = self.table_of.get(person)
        self._take_out(person, on_purpose=True)
        table.room.outlet.admit(person)
        asker.go_to(table.room.name)
        self.table_of[person] = table
        self._note_room(person, table.room.folded)
        table.seating.add(person)
        table.stage.admit(person)
        preface = self._with_endings(person, table, preface)
        asker.catch_up(self._readings(person, table))
        if previous:
            asker.answer(_("You have left {room}: one room at a time.", room=previous.room.name))
        for what in preface:
            asker.answer(what)
        table.stage.welcome(asker)

    def greet(self, asker: Asker, preface: Sequence[News] = (), *, was_away: bool) -> None:
        """They are at their table already, and have a new device."""
        person, table = asker.person, self.table_of[asker.person]
        if table.match:
            table.match.holders.note_addresses(person)
        preface = self._with_endings(person, table, preface)
        is_up_to_date = asker.catch_up(self._readings(person, table))
        for what in preface:
            asker.answer(what)
        table.stage.came_back(asker, was_away=was_away, is_up_to_date=is_up_to_date)

    def remove(self, person: Player) -> None:
        """Out of their room, which they will then not come back to."""
        if person in self.table_of:
            self._note_room(person, "")
            self._take_out(person, on_purpose=True)

    def see_off(self, person: Player) -> None:
        """They are gone from the server."""
        self._take_out(person, on_purpose=False)

    def unseat(self, person: Player) -> None:
        """From their table but not from its channel, as they are to enter it afresh."""
        self.table_of.pop(person).stage.dismiss(person, on_purpose=False)

    def pass_on_rooms(self, guest: int, account: int) -> None:
        for table in self.tables.values():
            if table.room.state.owner == guest:
                table.room.note(owner=account)
        self.pass_on_webhooks(guest, account)

    def free_kept_seats(self, player: int) -> None:
        """They have been banned or erased, so no slow room waits for them."""
        for table in list(self.tables.values()):
            if table.lobby and table.seating.find(player):
                table.stage.update()

    def pass_on_webhooks(self, giver: int, heir: int | None) -> None:
        """With no heir they end."""
        for room in (table.room for table in self.tables.values()):
            if (hook := room.state.webhook) and hook.giver == giver:
                room.note(webhook=Webhook(hook.url, hook.language, heir) if heir else None)

    def replace(self, guest: Player, person: Player) -> None:
        if table := self.table_of.pop(guest, None):
            self.table_of[person] = table
            self._note_room(person, table.room.folded)
            table.stage.replace(guest, person)

    # Logs

    def last_reading(self, person: Player) -> Reading | None:
        """Of the game at their table, or else of the last that they heard any of."""
        if (table := self.table_of.get(person)) and table.match:
            return table.match.holders.reading(person)
        games = self._logs.games_of(person.id, 1)
        return self._reading(person, *games[0]) if games else None

    def lost_seat(self, person: Player) -> Seat | None:
        """The one that was theirs in the running game that they last heard any of."""
        for game, room in self._logs.games_of(person.id, 1):
            if match := self._running(game, room):
                return match.holders.lost_by(person.id)
        return None

    def forget_reader(self, player: int) -> None:
        self._logs.forget_reader(player)
        for table in self.tables.values():
            if table.match:
                table.match.log.forget(player)

    def _with_endings(self, person: Player, table: Table, told: Sequence[News]) -> list[News]:
        """And how the slow games there came out, if they have not seen that."""
        told = [*told]
        known = {what.event.get("game") for what in told if what.event}
        with suppress(StorageError):
            for game, room in self._logs.unseen_endings(person.id) if person.is_stored else ():
                is_news = fold_channel(room) == table.room.folded and game not in known
                if is_news and (ending := self.journal.ending(game)):
                    told.append(absences.seat_at_the_end(game, *ending, "ended"))
        return told

    def _readings(self, person: Player, table: Table) -> list[Reading]:
        """Of the latest games in that room that they did not walk away from, in order."""
        most, folded = GAMES_CAUGHT_UP, table.room.folded
        games = self._logs.games_of(person.id, most, folded) if person.is_stored else []
        if table.match and all(game != table.match.game for game, _room in games):
            games.insert(0, (table.match.game, table.room.name))
        readings = (self._reading(person, game, table.room.name) for game, _room in reversed(games))
        return [reading for reading in readings if reading.log.reader(person.id).follows]

    def _reading(self, person: Player, game: int, room: str) -> Reading:
        if match := self._running(game, room):
            return match.holders.reading(person)
        finished = Log(self._logs, game)
        return Reading(finished, finished.reader(person.id).spans)

    def _running(self, game: int, room: str) -> Match | None:
        table = self.table_named(room)
        return table.match if table and table.match and table.match.game == game else None

    def _note_room(self, person: Player, folded: str) -> None:
        if person.room != folded:
            person.room = folded
            self._sessions.note(person)

    def _take_out(self, person: Player, *, on_purpose: bool) -> None:
        if table := self.table_of.pop(person, None):
            table.room.lately_left.append(person.nick)
            table.room.outlet.dismiss(person)
            table.stage.dismiss(person, on_purpose=on_purpose)

    def _clear(self, table: Table) -> None:
        del self.tables[table.room.folded]
        self._lobbies.pop(self._lobby_number(table.room.folded), None)

    def _admits(self, lobby: int, person: Player) -> bool:
        """It is laid if it does. An operator may have set its modes."""
        if self.why_not(person, self._lobby_name(lobby)):
            return False
        table = self.lay_table(self._lobby_name(lobby))
        is_let_in = table.room.outlet.lets_in(person)
        if not (is_let_in or table.people):
            table.stage.update()
        return is_let_in

    def _lobby_name(self, number: int) -> str:
        return f"{self.settings.lobby}{number if number > 1 else ''}"

    def _lobby_number(self, folded_name: str) -> int:
        """0 if it is not a lobby."""
        first = fold_channel(self.settings.lobby)
        if not first or not folded_name.startswith(first):
            return 0
        suffix = folded_name.removeprefix(first)
        if not suffix:
            return 1
        is_number = suffix.isdecimal() and suffix == str(int(suffix)) and int(suffix) > 1
        return int(suffix) if is_number else 0
