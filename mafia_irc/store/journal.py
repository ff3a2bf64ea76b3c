"""Every move of every game, who had each seat, and the hashes of the seats' keys."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import apsw

from mafia_irc.game.events import Began, Died, Ended, Event, Substituted
from mafia_irc.game.terms import Cause
from mafia_irc.limits import SPENT_KEY_LASTS
from mafia_irc.store import codec, records
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError

LARGEST_ID = 2**63 - 1

# As bytes: the error for text that is not UTF-8 would quote it to the log.
_EVENTS = "SELECT number, type, CAST(fields AS BLOB) FROM events WHERE game = ?"
_SET_DEADLINE = "UPDATE games SET deadline = ? WHERE id = ?"
_SEAT = "SELECT game, seat, player, holder, addresses, has_left, was_kicked, substitute FROM seats"


class SeatRow(NamedTuple):
    game: int
    seat: int
    player: int
    holder: int
    addresses: str
    has_left: bool
    was_kicked: bool
    substitute: int | None


class Journal:
    """What only notes a fact is never refused. The rest may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def begin(
        self,
        room: str,
        seats: Mapping[int, tuple[int, Collection[str]]],
        *,
        is_open: bool,
        ladder: str | None,
    ) -> int:
        """Store a new game, with the player and the addresses at each seat. Returns its number."""
        with self.database.transaction() as sql:
            sql.execute(
                "INSERT INTO games (room, began, privacy, ladder, has_log) VALUES (?, ?, ?, ?, 1)",
                (room, self.database.now(), "open" if is_open else "private", ladder),
            )
            game = sql.last_insert_rowid()
            sql.executemany(
                "INSERT INTO seats (game, seat, player, holder, addresses)"
                " VALUES (?1, ?2, ?3, ?3, ?4)",
                [(game, seat, player, " ".join(at)) for seat, (player, at) in seats.items()],
            )
        return game

    def append(self, game: int, stored: int, events: Sequence[Event], names: Sequence[str]) -> None:
        """Add to the `stored` events that the game has. `names` are its seats', folded."""
        with self.database.transaction() as sql:
            rows = [(game, n, *codec.encode(event)) for n, event in enumerate(events, stored)]
            sql.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
            for event in events:
                if isinstance(event, Died) and event.cause is Cause.LEFT:
                    _flag(sql, game, event.seat, "has_left")
                elif isinstance(event, Substituted):
                    _reseat(sql, game, event)
                elif isinstance(event, Ended):
                    self._finish(sql, game, event, names)

    def events(self, game: int, start: int = 0, most: int = LARGEST_ID) -> list[Event]:
        query = f"{_EVENTS} AND number >= ? ORDER BY number LIMIT ?"
        rows = self.database.read(query, (game, start, most))
        if rows[-1][0] != start + len(rows) - 1 if rows else not start:
            raise StorageError(f"game {game} is unreadable: events are missing")
        return [_decode(game, kind, fields) for _, kind, fields in rows]

    def beginning(self, game: int) -> Began:
        began = self._edge(game, "ASC")
        if not isinstance(began, Began):
            raise StorageError(f"game {game} is unreadable: it has no beginning")
        return began

    def ending(self, game: int, within: float | None = None) -> tuple[Began, Ended] | None:
        """Of a game that ended in the last so many seconds, with the names that it ended with."""
        ended = self.database.value("SELECT ended FROM games WHERE id = ?", (game,)) or 0
        if within and ended <= self.database.now() - within:
            return None
        first, last = self._edge(game, "ASC"), self._edge(game, "DESC")
        if not (isinstance(first, Began) and isinstance(last, Ended)):
            return None
        return replace(first, names=last.names) if last.names else first, last

    def running(self) -> dict[int, str]:
        """Rooms by game, newest first."""
        query = "SELECT id, room FROM games WHERE winner IS NULL ORDER BY id DESC"
        return dict(self.database.read(query))

    def next_game(self) -> int:
        return (self.database.value("SELECT max(id) FROM games") or 0) + 1

    # A slow game's times

    def set_deadline(self, game: int, deadline: float) -> None:
        with self.database.transaction() as sql:
            sql.execute(_SET_DEADLINE, (deadline, game))

    def note_deadline(self, game: int, deadline: float) -> None:
        self.database.later(_SET_DEADLINE, (deadline, game))

    def note_schedule(self, game: int, schedule: str) -> None:
        self.database.later("UPDATE games SET schedule = ? WHERE id = ?", (schedule, game))

    def timing(self, game: int) -> tuple[float, str | None]:
        """The deadline and the schedule."""
        query = "SELECT deadline, schedule FROM games WHERE id = ?"
        ((deadline, schedule),) = self.database.read(query, (game,))
        return deadline, schedule

    # Seats

    def seats(self, game: int) -> list[SeatRow]:
        """Those that were dealt to people."""
        return [SeatRow(*row) for row in self.database.read(f"{_SEAT} WHERE game = ?", (game,))]

    def last_seat(self, player: int) -> SeatRow | None:
        """In the latest game that they were dealt into, or that they read as a seat's holder."""
        rows = self.database.read(
            f"{_SEAT} WHERE game = (SELECT max(game) FROM ("
            " SELECT max(game) AS game FROM seats WHERE player = ?1 UNION ALL"
            " SELECT game FROM seats JOIN (SELECT max(game) AS game FROM readers WHERE player = ?1)"
            " USING (game) WHERE holder = ?1)) AND ?1 IN (player, holder) ORDER BY holder != ?1",
            (player,),
        )
        return SeatRow(*rows[0]) if rows else None

    def set_holder(self, game: int, seat: int, holder: int) -> None:
        with self.database.transaction() as sql:
            query = "UPDATE seats SET holder = ? WHERE game = ? AND seat = ?"
            sql.execute(query, (holder, game, seat))

    def note_addresses(self, game: int, seat: int, addresses: Collection[str]) -> None:
        statement = "UPDATE seats SET addresses = ? WHERE game = ? AND seat = ?"
        self.database.later(statement, (" ".join(addresses), game, seat))

    # Seat keys

    def add_keys(self, game: int, hashes: Mapping[int, bytes]) -> None:
        with self.database.transaction() as sql:
            rows = [(key_hash, game, seat) for seat, key_hash in hashes.items()]
            sql.executemany("INSERT OR REPLACE INTO seat_keys VALUES (?, ?, ?)", rows)

    def key_hashes(self, game: int) -> dict[bytes, int]:
        """Each with its seat."""
        return dict(self.database.read("SELECT hash, seat FROM seat_keys WHERE game = ?", (game,)))

    def opened_by(self, key_hash: bytes) -> SeatRow | None:
        """In a game that is running, or that ended in the last day."""
        rows = self.database.read(
            f"{_SEAT} JOIN seat_keys USING (game, seat) JOIN games ON id = game"
            " WHERE hash = ? AND (winner IS NULL OR ended > ?)",
            (key_hash, self.database.now() - SPENT_KEY_LASTS),
        )
        return SeatRow(*rows[0]) if rows else None

    def prune(self) -> None:
        self.database.later(
            "DELETE FROM seat_keys WHERE (SELECT ended FROM games WHERE id = game) <= ?",
            (self.database.now() - SPENT_KEY_LASTS,),
        )

    def _edge(self, game: int, order: str) -> Event | None:
        rows = self.database.read(f"{_EVENTS} ORDER BY number {order} LIMIT 1", (game,))
        return _decode(game, *rows[0][1:]) if rows else None

    def _finish(self, sql: apsw.Connection, game: int, end: Ended, names: Sequence[str]) -> None:
        now, began = self.database.now(), self.beginning(game)
        sql.execute("UPDATE games SET winner = ?, ended = ? WHERE id = ?", (end.winner, now, game))
        sql.execute("UPDATE seats SET addresses = '' WHERE game = ?", (game,))
        sql.execute("DELETE FROM insiders WHERE game = ?", (game,))
        records.enter(sql, game, began, end, names, now)


def _flag(sql: apsw.Connection, game: int, seat: int, column: str, value: bool = True) -> None:
    statement = f"UPDATE seats SET {column} = ? WHERE game = ? AND seat = ? AND substitute IS NULL"
    sql.execute(statement, (value, game, seat))


def _reseat(sql: apsw.Connection, game: int, change: Substituted) -> None:
    if change.player:
        sql.execute(
            "UPDATE seats SET holder = ?1, substitute = ?1, addresses = ''"
            " WHERE game = ?2 AND seat = ?3",
            (change.player, game, change.seat),
        )
        sql.execute("DELETE FROM seat_keys WHERE game = ? AND seat = ?", (game, change.seat))
    elif change.kicked:
        _flag(sql, game, change.seat, "was_kicked")
    else:
        _flag(sql, game, change.seat, "has_left", bool(change.opened))


def _decode(game: int, kind: str, fields: bytes) -> Event:
    try:
        return codec.decode(kind, fields)
    except ValueError as error:
        raise StorageError(f"game {game} is unreadable: {error}") from None
