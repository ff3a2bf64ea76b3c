"""Every table on the server, and which one each person is at."""

from itertools import count

from twisted.logger import Logger

from mafia_irc.bot.tables import languages
from mafia_irc.bot.tables.registry import Place
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.tables.table import Table
from mafia_irc.bot.text.catalogue import _
from mafia_irc.bot.text.voice import Asker
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.ircd.names import fold_channel, matches
from mafia_irc.store.database import StorageError

LOBBY_SIZE = 16

log = Logger()


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables: dict[str, Table] = {}  # by folded name
        self.table_of: dict[Person, Table] = {}
        self._lobbies: dict[int, Table] = {}  # by number, from 1

    def open(self, room: Channel) -> bool:
        """Give a new channel a table, if it is a room. False for a lobby, which has no operator."""
        name = fold_channel(room.name)
        number = self._lobby_number(name)
        if number:
            self._lobbies[number] = self._lay(room)
        elif matches(fold_channel(self.services.settings.hosted), name):
            self._lay(room)
        return not number

    def first_lobby(self) -> Table:
        lobbies = self._lobbies
        roomy = (n for n in count(1) if n not in lobbies or len(lobbies[n].people) < LOBBY_SIZE)
        return self._lobby(next(roomy))

    def fullest_lobby(self) -> Table:
        """Of those with a free seat; a new one if need be."""
        free = [self._lobbies[n] for n in sorted(self._lobbies) if self._lobbies[n].has_free_seat]
        if free:
            return max(free, key=lambda table: len(table.seating.people))
        return self._lobby(next(n for n in count(1) if n not in self._lobbies))

    def move(self, asker: Asker, table: Table) -> None:
        """Take them to that table, and away from any other."""
        person = asker.person
        previous = self.table_of.get(person)
        self.remove(person)
        if person not in table.room.members:
            self.services.network.add(person, table.room)
        if asker.place is not None or person.is_plain:
            asker.place = table.room
        if previous:
            text = _("You have left {room}: one room at a time.", room=previous.room.name)
            asker.answer(text)
        self.table_of[person] = table
        table.enter(asker)

    def remove(self, person: Person, nick_passes_on: bool = False) -> None:
        if table := self.table_of.pop(person, None):
            if person in table.room.members:
                self.services.network.remove(person, table.room)
            table.leave(person, nick_passes_on)

    def rejoin(self, asker: Asker, place: Place, key: str) -> None:
        network, person = self.services.network, asker.person
        table = self.table_at(place)
        match = table.match
        assert match
        match.audience.keys[place.seat] = key
        languages.recall(self.services, place.game, place.seat, person)
        holder = network.find(place.nick)
        if holder is person and self.table_of.get(person) is table:
            match.report(asker)
            return
        for leaver in filter(None, (person, holder)):
            # Or the first one's going could start a game with the other in it.
            if (own := self.table_of.get(leaver)) and (seat := own.seating.seat_of(leaver)):
                seat.ready = False
        if holder and holder is not person:
            self.remove(holder, nick_passes_on=self.table_of.get(holder) is table)
            goodbye = _("You have rejoined from another connection.")
            network.disconnect(holder, goodbye.render(holder.language))
        if self.table_of.get(person) is table:
            # They stay in the channel: to part it would close their window.
            del self.table_of[person]
            table.leave(person)
        else:
            self.remove(person)
        if person.nick != place.nick:
            network.rename(person, place.nick)
        if place.alive:
            for channel in list(person.channels.values()):
                if channel is not table.room:
                    network.remove(person, channel)
        self.move(asker, table)

    def table_at(self, place: Place) -> Table:
        return self.tables[fold_channel(place.room)]

    def restore(self) -> None:
        for game, room in self.services.journal.running().items():
            try:
                self._restore(game, room)
            except StorageError as error:
                log.error("Game {game} is not restored: {error}", game=game, error=str(error))
            except Exception:  # whatever is wrong with its events, the other games go on
                log.error("Game {game} is not restored: its events make no sense", game=game)

    def _restore(self, game: int, room: str) -> None:
        journal = self.services.journal
        events, key_hashes = journal.events(game), journal.key_hashes(game)
        if fold_channel(room) in self.tables:
            raise StorageError("a later game is running in its room")
        channel = self.services.network.open_channel(room)
        # The settings may no longer make it a room, but its game is still finished there.
        table = self.tables.get(fold_channel(room)) or self._lay(channel)
        try:
            table.restore(game, events, key_hashes)
        except Exception:
            table.abandon()
            raise

    def _lay(self, room: Channel) -> Table:
        table = self.tables[fold_channel(room.name)] = Table(self.services, room, self._clear)
        return table

    def _clear(self, table: Table) -> None:
        name = fold_channel(table.room.name)
        del self.tables[name]
        self._lobbies.pop(self._lobby_number(name), None)

    def _lobby(self, number: int) -> Table:
        if number not in self._lobbies:
            self.services.network.open_channel(
                f"{self.services.settings.lobby}{number if number > 1 else ''}"
            )
        return self._lobbies[number]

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
