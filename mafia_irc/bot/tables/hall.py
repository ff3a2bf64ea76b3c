"""Every table on the server, and which one each person is at."""

from collections.abc import Sequence
from itertools import count

from twisted.logger import Logger

from mafia_irc.bot.tables import dealing, private_rooms
from mafia_irc.bot.tables.hosting import Hosting, RoomRules
from mafia_irc.bot.tables.kicks import Bars, kept_out
from mafia_irc.bot.tables.private_rooms import PrivateRooms
from mafia_irc.bot.tables.registry import Place, identity_of
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.tables.table import Table
from mafia_irc.bot.voice import Asker
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.people.names import fold_channel, matches
from mafia_irc.store.database import StorageError
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied

LOBBY_SIZE = 16

log = Logger()


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables: dict[str, Table] = {}  # by folded name
        self.table_of: dict[Person, Table] = {}
        self.bars = Bars(services.clock)
        self._lobbies: dict[int, Table] = {}  # by number, from 1
        self._private_rooms = PrivateRooms(services)
        self._kept: set[Table] = set()  # the private rooms that are stored

    # Tables

    def open(self, room: Channel) -> bool:
        """Give a new channel a table, if it is a room. May its founder be its operator?"""
        name = fold_channel(room.name)
        has_no_operator = self._lobby_number(name) or private_rooms.is_private(name)
        if has_no_operator or matches(fold_channel(self.services.settings.hosted), name):
            self._lay(room)
        return not has_no_operator

    def table_named(self, room: str) -> Table | None:
        return self.tables.get(fold_channel(room))

    def table_at(self, place: Place) -> Table:
        return self.tables[fold_channel(place.room)]

    def lay_table(self, room: str) -> Table:
        """The table there, made if need be, whether or not the settings still make it a room."""
        channel = self.services.network.open_channel(room)
        return self.table_named(room) or self._lay(channel)

    def new_private_room(self, owner: Person) -> Table:
        """Raises `Denied`."""
        return self.lay_table(self._private_rooms.found(owner))

    def new_passing_room(self, owner: Person) -> Table:
        """A private room that is forgotten once it is empty."""
        table = self.lay_table(private_rooms.new_name(self.services.rng))
        table.hosting.owner = identity_of(owner)
        return table

    def first_lobby(self, person: Person) -> Table:
        lobbies = self._lobbies
        roomy = (n for n in count(1) if n not in lobbies or len(lobbies[n].people) < LOBBY_SIZE)
        return self.lay_table(next(self._lobby_name(n) for n in roomy if self._admits(n, person)))

    def fullest_lobby(self, person: Person) -> Table:
        """Of those with a free seat, not counting the idle; a new one if need be."""
        open_now = [(n, table) for n, table in sorted(self._lobbies.items()) if table.has_free_seat]
        if free := [table for number, table in open_now if self._admits(number, person)]:
            return max(free, key=lambda t: len(t.seating.people) - len(t.seating.idlers))
        unused = (n for n in count(1) if n not in self._lobbies and self._admits(n, person))
        return self.lay_table(self._lobby_name(next(unused)))

    def restore(self) -> None:
        for game, room in self.services.journal.running().items():
            try:
                stored = dealing.reread(self.services, game, room)
                if self.table_named(room):
                    raise StorageError("a later game is running in its room")
                self.lay_table(room).restore(stored)
            except StorageError as error:
                log.error("Game {game} is not restored: {error}", game=game, error=str(error))
            except Exception:  # whatever is wrong with its events, the other games go on
                log.error("Game {game} is not restored: its events make no sense", game=game)

    def stop(self) -> None:
        for table in self.tables.values():
            table.stop()
            self._keep(table)
        self.table_of.clear()

    # People

    def why_not(self, person: Person, room: str) -> Denied | None:
        """What keeps them out of a room in whose game they have no seat."""
        if seconds := self.bars.seconds_for(person, room):
            return kept_out(seconds)
        table, capacity = self.table_named(room), self.services.settings.capacity
        if not table or len(table.people) < capacity or table is self.table_of.get(person):
            return None
        if person.is_exempt or person.is_operator or table.hosting.is_owner(person):
            return None
        text = _("That room is full: it holds {count} people.", count=capacity)
        return Denied(Code.ROOM_FULL, text)

    def move(self, asker: Asker, table: Table, preface: Sequence[News] = ()) -> None:
        """Take them to that table, and away from any other. There they hear `preface` first."""
        person = asker.person
        previous = self.table_of.get(person)
        self._take_out(person)
        if person not in table.room.members:
            self.services.network.add(person, table.room)
        if asker.place is not None or person.is_plain:
            asker.place = table.room
        if previous:
            text = _("You have left {room}: one room at a time.", room=previous.room.name)
            asker.answer(text)
        self.table_of[person] = table
        self.services.network.note_room(person, table.room.name)
        table.enter(asker, preface)

    def remove(self, person: Person, *, nick_passes_on: bool = False) -> None:
        """Out of their room, which their key will then not lead back to."""
        if person in self.table_of:
            self.services.network.note_room(person, "")
            self._take_out(person, nick_passes_on)

    def see_off(self, person: Person) -> None:
        """They are gone from the server."""
        self._take_out(person)

    def unseat(self, person: Person) -> None:
        """From their table but not from its channel, as they are to enter it afresh."""
        self.table_of.pop(person).leave(person)

    def _take_out(self, person: Person, nick_passes_on: bool = False) -> None:
        if table := self.table_of.pop(person, None):
            if person in table.room.members:
                self.services.network.remove(person, table.room)
            table.leave(person, nick_passes_on)

    def _lay(self, room: Channel) -> Table:
        name, kept = fold_channel(room.name), None
        if private_rooms.is_private(name):
            self.services.network.make_secret(room)
            kept = self._private_rooms.recall(name)
        owner, rules = kept or (None, RoomRules())
        number = self._lobby_number(name)
        table = self.tables[name] = Table(
            *(self.services, room, Hosting(owner), rules),
            is_lobby=bool(number),
            used=self._keep,
            closed=self._clear,
        )
        if number:
            self._lobbies[number] = table
        if kept:
            self._kept.add(table)
            self._keep(table)
        return table

    def _keep(self, table: Table) -> None:
        if table in self._kept and table.hosting.owner:
            self._private_rooms.keep(table.room.name, table.hosting.owner, table.room_rules)

    def _clear(self, table: Table) -> None:
        name = fold_channel(table.room.name)
        self._keep(table)
        self._kept.discard(table)
        del self.tables[name]
        self._lobbies.pop(self._lobby_number(name), None)

    def _admits(self, lobby: int, person: Person) -> bool:
        return not self.why_not(person, self._lobby_name(lobby))

    def _lobby_name(self, number: int) -> str:
        return f"{self.services.settings.lobby}{number if number > 1 else ''}"

    def _lobby_number(self, folded_name: str) -> int:
        """0 if it is not a lobby."""
        first = fold_channel(self.services.settings.lobby)
        if not first or not folded_name.startswith(first):
            return 0
        suffix = folded_name.removeprefix(first)
        if not suffix:
            return 1
        is_number = suffix.isdecimal() and suffix == str(int(suffix)) and int(suffix) > 1
        return int(suffix) if is_number else 0
