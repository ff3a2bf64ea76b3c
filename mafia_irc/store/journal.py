"""Every event of every game, and the records kept of finished ones."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mafia_irc.game.events import Ended, Event
from mafia_irc.game.rules import Role, side
from mafia_irc.store import codec
from mafia_irc.store.database import Database, StorageError

LARGEST_ID = 2**63 - 1


class Record(NamedTuple):
    games: int
    wins: int


class Journal:
    """Every method may raise `StorageError`. Players are named by their folded names."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, room: str, key_hashes: Mapping[int, bytes], events: Sequence[Event]) -> int:
        """Store a new game, and return its number."""
        with self._database.transaction() as sql:
            game = sql.execute(
                "INSERT INTO games (room, began) VALUES (?, strftime('%s', 'now'))", (room,)
            ).lastrowid
            assert game is not None
            rows = [(game, seat, key_hash) for seat, key_hash in key_hashes.items()]
            sql.executemany("INSERT INTO seat_keys VALUES (?, ?, ?, NULL)", rows)
            _insert(sql, game, 0, events)
        return game

    def append(self, game: int, stored: int, events: Sequence[Event], names: Sequence[str]) -> None:
        """Add to the `stored` events that the game has. Its end goes on the record of `names`."""
        with self._database.transaction() as sql:
            _insert(sql, game, stored, events)
            if isinstance(end := events[-1], Ended):
                _finish(sql, game, end, names)

    def running(self) -> dict[int, str]:
        """Rooms by game, newest first."""
        with self._database.transaction() as sql:
            return dict(
                sql.execute("SELECT id, room FROM games WHERE winner IS NULL ORDER BY id DESC")
            )

    def events(self, game: int) -> list[Event]:
        with self._database.transaction() as sql:
            rows = sql.execute(
                # As bytes: SQLite's error for text that is not UTF-8 would quote it to the log.
                "SELECT number, type, CAST(fields AS BLOB) FROM events"
                " WHERE game = ? ORDER BY number",
                (game,),
            ).fetchall()
        if not rows or rows[-1][0] != len(rows) - 1:
            raise StorageError(f"game {game} is unreadable: events are missing")
        try:
            return [codec.decode(kind, fields) for _, kind, fields in rows]
        except ValueError as error:
            raise StorageError(f"game {game} is unreadable: {error}") from None

    def key_hashes(self, game: int) -> dict[int, bytes]:
        with self._database.transaction() as sql:
            return dict(sql.execute("SELECT seat, hash FROM seat_keys WHERE game = ?", (game,)))

    def note_languages(self, game: int, languages: Mapping[int, str]) -> None:
        with self._database.transaction() as sql:
            rows = [(language, game, seat) for seat, language in languages.items()]
            sql.executemany("UPDATE seat_keys SET language = ? WHERE game = ? AND seat = ?", rows)

    def language(self, game: int, seat: int) -> str | None:
        with self._database.transaction() as sql:
            query = "SELECT language FROM seat_keys WHERE game = ? AND seat = ?"
            return next((language for (language,) in sql.execute(query, (game, seat))), None)

    def is_finished(self, game: int) -> bool:
        if not 0 <= game <= LARGEST_ID:
            return False
        with self._database.transaction() as sql:
            row = sql.execute("SELECT winner FROM games WHERE id = ?", (game,)).fetchone()
        return row is not None and row[0] is not None

    def last_finished(self, room: str | None, name: str) -> int | None:
        """The latest game that was played in that room or under that name."""
        with self._database.transaction() as sql:
            game: int | None = sql.execute(
                "SELECT max(game) FROM ("
                " SELECT max(id) AS game FROM games WHERE room = ? AND winner IS NOT NULL"
                " UNION ALL SELECT last_game FROM records WHERE name = ?)",
                (room, name),
            ).fetchone()[0]
        return game

    def records(self, name: str) -> dict[Role, Record]:
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT role, games, wins FROM records WHERE name = ?", (name,))
            return {Role(role): Record(games, wins) for role, games, wins in rows}


def _insert(sql: sqlite3.Connection, game: int, first: int, events: Sequence[Event]) -> None:
    rows = [(game, number, *codec.encode(event)) for number, event in enumerate(events, first)]
    sql.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)


def _finish(sql: sqlite3.Connection, game: int, end: Ended, names: Sequence[str]) -> None:
    sql.execute("UPDATE games SET winner = ? WHERE id = ?", (end.winner, game))
    sql.execute("DELETE FROM seat_keys WHERE game = ?", (game,))
    sql.executemany(
        "INSERT INTO records VALUES (?, ?, 1, ?, ?) ON CONFLICT (name, role) DO UPDATE"
        " SET games = games + 1, wins = wins + excluded.wins, last_game = excluded.last_game",
        [
            (name, role, side(role) is end.winner, game)
            for name, role in zip(names, end.roles, strict=True)
        ],
    )
