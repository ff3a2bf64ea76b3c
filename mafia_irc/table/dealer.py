"""The making of a match: from a fresh deal, or from the store."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.game import engine
from mafia_irc.game.decks import can_deal, cards_with
from mafia_irc.game.events import Began, Event, Substituted
from mafia_irc.game.folding import Views
from mafia_irc.game.rules import Rules
from mafia_irc.people import seat_keys
from mafia_irc.people.player import Player
from mafia_irc.people.presence import Presence
from mafia_irc.people.sessions import Sessions
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Logs
from mafia_irc.table.live import LiveMatch
from mafia_irc.table.log import Log
from mafia_irc.table.match import Match
from mafia_irc.table.recorder import Moment, Step
from mafia_irc.table.registry import Registry
from mafia_irc.table.room import Room
from mafia_irc.table.seating import NOBODY
from mafia_irc.table.slow.match import SlowMatch

FEWEST_ADDRESSES_TO_RATE = 3

logger = Logger()


class Dealer:
    def __init__(
        self,
        journal: Journal,
        registry: Registry,
        presence: Presence,
        sessions: Sessions,
        clock: IReactorTime,
        rng: Random,
    ) -> None:
        self._journal, self._logs = journal, Logs(journal.database)
        self.registry, self._presence, self._sessions = registry, presence, sessions
        self._clock, self._rng = clock, rng

    def deal(self, room: Room, ended: Callable[[], None]) -> tuple[Match, list[Step]]:
        """Store a game for those who are seated, and tell nobody. Raises `StorageError`."""
        seating, seats = room.seating, room.seating.seats
        players = [seating.holder_of(seat) for seat in seats]
        people = {n: player for n, player in enumerate(players) if not player.is_bot}
        events = self._opening(room, players)
        keys = {number: seat_keys.new_key(self._rng) for number in people}
        hashes = {number: seat_keys.key_hash(key) for number, key in keys.items()}
        with self._journal.database.transaction():
            holders = {number: (player.id, player.addresses) for number, player in people.items()}
            game = self._journal.begin(
                room.name, holders, is_open=room.outlet.is_open, ladder=_ladder(room)
            )
            self._journal.add_keys(game, hashes)
            for seat, player in zip(seats, players, strict=True):
                seat.name, seat.addresses = player.nick, player.addresses
                seat.dealt_to = NOBODY if seat.is_computer else seat.holder
            match = self._match(room, game, room.rules, ended)
            steps = match.recorder.record(events, Moment())
        logger.info("Game {game} begins, with {count} players", game=game, count=len(seats))
        self.registry.add(game, seats, {player.origin for player in people.values()})
        for number, player in people.items():
            self._sessions.remember(player)
            self.registry.add_key(seats[number], hashes[number])
            seats[number].key = keys[number]
        return match, steps

    def _opening(self, room: Room, players: Sequence[Player]) -> list[Event]:
        names, rules, role = [player.nick for player in players], room.rules, room.state.role
        computers = [number for number, player in enumerate(players) if player.is_bot]
        # Anyone else in the room could have been told of the wish, and would know a secret.
        is_alone = [*room.seating.present] == players[:1]
        if role and is_alone and can_deal(rules, len(names), role):
            cards = cards_with(rules, len(names), role, self._rng)
            began, *rest = engine.begin(names, cards, rules, computers, self._rng)
        else:
            began, *rest = engine.deal(names, rules, self._rng, computers)
        assert isinstance(began, Began)
        programs = tuple(number for number, player in enumerate(players) if player.is_program)
        return [replace(began, programs=programs, level=room.state.level), *rest]

    def restore(self, room: Room, game: int, ended: Callable[[], None]) -> Match:
        """Raises `StorageError`, or anything else if its events make no sense."""
        events, seating = self._journal.events(game), room.seating
        rows, began = {row.seat: row for row in self._journal.seats(game)}, events[0]
        assert isinstance(began, Began)
        if not began.names or not set(began.computers) <= set(range(len(began.names))):
            raise ValueError("no such seats")
        hashes = self._journal.key_hashes(game)
        for number, name in enumerate(began.names):
            if number in began.computers:
                seat = seating.add_computer(name)
            else:
                row, seat = rows[number], seating.new_seat(rows[number].holder)
                if kept := seating.expected.get(row.holder):
                    seat.is_heir, seat.authored = kept.is_heir, kept.authored
                seat.dealt_to, seat.addresses = row.player, tuple(row.addresses.split())
                seating.seats.append(seat)
            seat.name = name
        for event in events:
            if isinstance(event, Substituted) and event.player:
                seat = seating.seats[event.seat]
                seat.name, seat.dealt_to = event.name, event.player
        seating.expected.clear()
        match = self._match(room, game, began.rules, ended)
        self.registry.add(game, seating.seats, ())
        try:
            for key_hash, number in hashes.items():
                self.registry.add_key(seating.seats[number], key_hash)
            for row in () if began.rules.is_slow else rows.values():
                if not match.log.reader(row.holder).spans:  # it began under an older format
                    match.log.admit(row.holder, 1 << row.seat)
            match.restore(events)
        except Exception:
            match.close()
            raise
        return match

    def _match(self, room: Room, game: int, rules: Rules, ended: Callable[[], None]) -> Match:
        views = Views()
        for number, seat in enumerate(room.seating.seats):
            seat.game, seat.room, seat.number, seat.views = game, room.folded, number, views
        return (SlowMatch if rules.is_slow else LiveMatch)(
            *(room, Log(self._logs, game), views),
            journal=self._journal,
            registry=self.registry,
            presence=self._presence,
            clock=self._clock,
            rng=self._rng,
            ended=ended,
        )


def _ladder(room: Room) -> str | None:
    """A private room has its own. The server's takes no game that one person could have played."""
    if room.is_kept:
        return room.folded
    shared: list[set[object]] = []
    for person in room.seating.people:
        own: set[object] = {person.id, *person.addresses}
        shared = [
            *(s for s in shared if s.isdisjoint(own)),
            own.union(*(s for s in shared if s & own)),
        ]
    return "" if room.outlet.is_open and len(shared) >= FEWEST_ADDRESSES_TO_RATE else None
