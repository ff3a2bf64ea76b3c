"""All that a view reads of tables and people. No other file here knows how they are kept."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from mafia_irc.bot.commands.legal import Legal, turn_at
from mafia_irc.bot.commands.request import Command, Request
from mafia_irc.bot.tables.hall import Hall as Hall
from mafia_irc.bot.tables.room_reports import seat_names, watchers
from mafia_irc.bot.tables.table import Table as Table
from mafia_irc.bot.voice import Asker
from mafia_irc.game.events import Began, Ended, Event
from mafia_irc.game.state import State
from mafia_irc.ircd.interface import Person


class Sitter(NamedTuple):
    nick: str
    computer: bool
    ready: bool
    away: bool


class Petition(NamedTuple):
    nick: str
    signed: int
    needed: int


class Scene:
    """What anyone in a room may know of it, at one moment."""

    def __init__(self, hall: Hall, table: Table) -> None:
        self._hall, self._table, self._match = hall, table, table.match
        self.room = table.room.name
        self.rules = table.rules
        self.game: State | None = table.match.views.of(None) if table.match else None

    @property
    def is_private(self) -> bool:
        return self._table.is_private

    @property
    def is_kept(self) -> bool:
        """Whether it outlasts the people in it."""
        return self._table in self._hall._kept

    @cached_property
    def host(self) -> str | None:
        return self._table.host_name

    @property
    def rule_sets(self) -> Collection[str]:
        return self._hall.services.settings.rule_sets

    @property
    def has_own_rules(self) -> bool:
        return bool(self._table.room_rules.changes)

    @cached_property
    def sitters(self) -> list[Sitter]:
        if match := self._match:
            away = match.away
            return [Sitter(p.nick, p.is_computer, False, p.seat in away) for p in match.places]
        seats = self._table.seating.seats
        return [Sitter(s.person.nick, s.computer, s.ready, s.person.is_away) for s in seats]

    @property
    def watchers(self) -> list[str]:
        return watchers(self._table)

    @cached_property
    def waiting(self) -> list[str]:
        """Who is in line for a seat."""
        table = self._table
        return [person.nick for person in table.people if table.seating.is_waiting(person)]

    @property
    def petitions(self) -> Iterator[Petition]:
        """The open requests to remove someone."""
        table = self._table
        for target in table.petitions._open:
            nick = seat_names(table)[target] if isinstance(target, int) else target.nick
            yield Petition(nick, *table.petitions.tally(target, table.voters))

    @property
    def latest_events(self) -> Iterator[Event]:
        """The game's public ones, the newest first."""
        events = self._match.views.events if self._match else []
        return (event for event in reversed(events) if event.is_for(None))

    @property
    def seconds_left(self) -> float:
        return self._match.seconds_left if self._match else 0

    @property
    def is_paused(self) -> bool:
        return bool(self._match and self._match.paused)


class Viewer:
    """One person, at one moment."""

    def __init__(self, hall: Hall, person: Person, commands: Mapping[str, Command]) -> None:
        asker = Asker(hall.services.voice, person, None)
        self.legal = Legal(Request(hall, asker, commands["help"], "", commands))
        self.nick, self.has_account = person.nick, person.account is not None
        self.has_lobbies = bool(hall.services.settings.lobby)
        table = table_of(hall, person)
        match = table.match if table else None
        self._match, self.turn = match, turn_at(table)
        self.seat = match.seat_of(person) if match else None
        self.game: State | None = match.views.of(self.seat) if match else None
        """As they know it."""
        self.seat_key = (
            match.audience.keys.get(self.seat) if match and self.seat is not None else None
        )

    def after_own_move(self) -> "Viewer":
        """One that left the phase as it was."""
        self.game = self._match.views.of(self.seat) if self._match else None
        self.legal.after_own_move()
        return self


def table_of(hall: Hall, person: Person) -> Table | None:
    return hall.table_of.get(person)


def hosts_beside(hall: Hall, person: Person) -> list[Person]:
    """Who may set up that person's table now."""
    table = table_of(hall, person)
    return table._hosts() if table and not table.match else []


def ending_of(hall: Hall, game: int) -> tuple[Began, Ended] | None:
    return hall.services.journal.ending(game)
