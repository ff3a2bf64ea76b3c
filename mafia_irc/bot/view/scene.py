"""All that a view reads of tables and people. No other file here knows how they are kept."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple, cast

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.commands.legal import Legal, turn_at
from mafia_irc.bot.commands.request import Command
from mafia_irc.game.events import Began, Ended, Event, PhaseBegan
from mafia_irc.game.state import State
from mafia_irc.ircd.model import User
from mafia_irc.ircd.server import Server
from mafia_irc.store.errors import StorageError
from mafia_irc.table.hall import Hall as Hall
from mafia_irc.table.removals import name_of
from mafia_irc.table.table import Table as Table


class Sitter(NamedTuple):
    nick: str
    computer: bool
    ready: bool
    away: bool
    program: bool


class Petition(NamedTuple):
    nick: str
    signed: int
    needed: int


class Scene:
    """What anyone in a room may know of it, at one moment."""

    def __init__(self, hall: Hall, table: Table) -> None:
        self._hall, self._table, self._match = hall, table, table.match
        self.room = table.room.name
        self.rules = table.stage.rules
        self.game: State | None = table.match.views.of(None) if table.match else None

    @cached_property
    def deal(self) -> object:
        """All that the words about the rules and the deck depend on."""
        game, size = self.game, self.rules.nearest_size(len(self.sitters))
        return self.rules, size, game and (game.deck, game.drawable)

    @property
    def is_private(self) -> bool:
        return self._table.room.is_private

    @property
    def is_kept(self) -> bool:
        """Whether it outlasts the people in it."""
        return self._table.room.is_kept

    @cached_property
    def host(self) -> str | None:
        return self._table.stage.host_name

    @property
    def has_own_rules(self) -> bool:
        return bool(self._table.room.chosen_rules.changes)

    @cached_property
    def sitters(self) -> list[Sitter]:
        if match := self._match:
            away, programs = match.away, match.state.programs
            return [
                Sitter(s.name, s.is_computer, False, s.number in away, s.number in programs)
                for s in match.seats
            ]
        return [
            Sitter(s.nick, s.computer, s.ready, s.away, s.program)
            for s in self._table.stage.seats_shown
        ]

    @property
    def watchers(self) -> list[str]:
        return [watcher.nick for watcher in self._table.stage.watchers]

    @cached_property
    def waiting(self) -> list[str]:
        """Who is in line for a seat."""
        return [person.nick for person in self._table.seating.waiting]

    @property
    def petitions(self) -> Iterator[Petition]:
        """The open requests to remove someone."""
        table = self._table
        for target in table.stage.petitions:
            nick = name_of(target)
            yield Petition(nick, *table.stage.petitions.tally(target, table.stage.voters))

    def latest_events(self, seat: int | None = None) -> Iterator[Event]:
        """Those since the last phase but one began, the newest first: public, or that seat's."""
        phases = 0
        for event in reversed(self._match.views.events if self._match else []):
            phases += isinstance(event, PhaseBegan)
            if phases > 1:
                return
            if event.is_for(seat):
                yield event

    @property
    def seconds_left(self) -> float:
        return self._match.seconds_left if self._match else 0

    @property
    def number(self) -> int:
        """The game's."""
        return self._match.game if self._match else 0

    @property
    def deadline(self) -> float:
        """A slow game's, in Unix time."""
        return self._match.recorder.deadline if self._match else 0

    @property
    def is_paused(self) -> bool:
        return bool(self._match and self._match.paused)


def _ignored_nicks(server: Server, person: User) -> list[str]:
    """As they are spelled, which only the database knows."""
    try:
        return server.ignores.nicks(person.id) if person.ignored else []
    except StorageError:
        return sorted(name for name in person.ignored if isinstance(name, str))


class Viewer:
    """One person, at one moment."""

    def __init__(self, hall: Hall, asker: Asker, commands: Mapping[str, Command]) -> None:
        person = asker.person
        self.legal = Legal(hall, asker, commands)
        self.nick, self.has_account = person.nick, person.has_account
        self.ignored = person.ignored
        self.ignored_nicks = partial(_ignored_nicks, asker.voice.server, person)
        self.has_lobbies = bool(hall.settings.lobby)
        self.rule_sets: Collection[str] = hall.settings.rule_sets
        table = table_of(hall, person)
        match = table.match if table else None
        self._match, self.turn = match, turn_at(table)
        lobby = table.lobby if table and person in table.seating.waiting else None
        denial = lobby.why_no_seat(person) if lobby else None
        self.why_no_seat = denial.news.text if denial else None
        self.seat = match.seat_of(person) if match else None
        self.game: State | None = match.views.of(self.seat) if match else None
        """As they know it."""
        self.seat_key = match.seats[self.seat].key if match and self.seat is not None else None

    def ignores(self, seat: int) -> bool:
        """Whoever wrote from that seat of their game."""
        return bool(self._match and self._match.seats[seat].writer in self.ignored)

    def after_own_move(self) -> "Viewer":
        """One that left the phase as it was."""
        self.game = self._match.views.of(self.seat) if self._match else None
        self.legal.after_own_move()
        return self


def table_of(hall: Hall, person: User) -> Table | None:
    return hall.table_of.get(person)


def hosts_beside(hall: Hall, person: User) -> list[User]:
    """Who may set up that person's table now."""
    table = table_of(hall, person)
    if not (table and table.lobby):
        return []
    return cast(list[User], [host for host in table.stage.hosts if host in table.people])


def ending_of(hall: Hall, game: int) -> tuple[Began, Ended] | None:
    return hall.journal.ending(game)
