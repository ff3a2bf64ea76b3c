"""Every event of every game, and who played it."""

import sqlite3
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from mafia_irc.game.events import Began, Died, Ended, Event, Substituted
from mafia_irc.game.terms import Cause
from mafia_irc.store import codec, records
from mafia_irc.store.database import Database, StorageError
from mafia_irc.store.records import Category, Record

LARGEST_ID = 2**63 - 1
SPENT_KEY_SECONDS = 86_400

# As bytes: SQLite's error for text that is not UTF-8 would quote it to the log.
_EVENTS = "SELECT number, type, CAST(fields AS BLOB) FROM events WHERE game = ?"


class Privacy(StrEnum):
    """What someone may do with a finished game, who did not play it and is not in its room."""

    OPEN = auto()
    UNLISTED = auto()  # replay it by its number: the room was secret or keyed
    PRIVATE = auto()  # nothing


class Identity(NamedTuple):
    """Who someone is, whatever they are called."""

    session: str | None = None
    account: int | None = None


class Player(NamedTuple):
    game: int
    seat: int
    has_left: bool
    was_kicked: bool


class Journal:
    """Every method may raise `StorageError`. Players are named by their folded names."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def begin(
        self,
        room: str,
        key_hashes: Mapping[int, bytes],
        events: Sequence[Event],
        identities: Mapping[int, Identity] | None = None,
        privacy: Privacy = Privacy.OPEN,
    ) -> int:
        """Store a new game, and return its number. Both mappings are by seat."""
        began = events[0]
        assert isinstance(began, Began)
        people = [seat for seat in range(len(began.names)) if seat not in began.computers]
        with self.database.transaction() as sql:
            game = sql.execute(
                "INSERT INTO games (room, began, privacy) VALUES (?, ?, ?)",
                (room, self.database.now(), privacy),
            ).lastrowid
            assert game is not None
            rows = [(game, seat, key_hash) for seat, key_hash in key_hashes.items()]
            sql.executemany("INSERT INTO seat_keys VALUES (?, ?, ?, NULL)", rows)
            sql.executemany(
                "INSERT INTO players (game, seat, session, account) VALUES (?, ?, ?, ?)",
                [(game, seat, *(identities or {}).get(seat, Identity())) for seat in people],
            )
            _insert(sql, game, 0, events)
        return game

    def append(self, game: int, stored: int, events: Sequence[Event], names: Sequence[str]) -> None:
        """Add to the `stored` events that the game has. Its end goes on the record of `names`."""
        with self.database.transaction() as sql:
            _insert(sql, game, stored, events)
            if isinstance(end := events[-1], Ended):
                _finish(sql, game, end, names, self.database.now())

    def identities(self, game: int) -> dict[int, Identity]:
        """By seat, for the seats that were dealt to people."""
        with self.database.transaction() as sql:
            rows = sql.execute("SELECT seat, session, account FROM players WHERE game = ?", (game,))
            return {seat: Identity(session, account) for seat, session, account in rows}

    def note_identity(self, game: int, seat: int, who: Identity) -> None:
        """A seat keeps the first account that it had, so that no loss can be shed."""
        with self.database.transaction() as sql:
            sql.execute(
                "UPDATE players SET session = ?, account = coalesce(account, ?)"
                " WHERE game = ? AND seat = ?",
                (*who, game, seat),
            )

    def last_seat(self, who: Identity) -> Player | None:
        """In the latest game that they were dealt into, running or finished."""
        with self.database.transaction() as sql:
            query = (
                "SELECT game, seat, has_left, was_kicked FROM players"
                " WHERE {} = ? ORDER BY game DESC LIMIT 1"
            )
            rows = [
                *sql.execute(query.format("session"), (who.session,)),
                *sql.execute(query.format("account"), (who.account,)),
            ]
        return _player(*max(rows)) if rows else None

    def spent_key(self, key_hash: bytes) -> Player | None:
        """The seat that this key opened, in a game that ended in the last day."""
        with self.database.transaction() as sql:
            row = sql.execute(
                "SELECT game, seat, has_left, was_kicked FROM spent_keys"
                " JOIN players USING (game, seat) WHERE hash = ? AND expires > ?",
                (key_hash, self.database.now()),
            ).fetchone()
        return _player(*row) if row else None

    def ending(self, game: int) -> tuple[Began, Ended] | None:
        """The first and last event of a game, if it is finished."""
        with self.database.transaction() as sql:
            first, last = _edge(sql, game, "ASC"), _edge(sql, game, "DESC")
        return (first, last) if isinstance(first, Began) and isinstance(last, Ended) else None

    def recent_ending(self, game: int) -> tuple[Began, Ended] | None:
        """The same, if it finished in the last day."""
        with self.database.transaction() as sql:
            since = self.database.now() - SPENT_KEY_SECONDS
            query = "SELECT 1 FROM games WHERE id = ? AND ended > ?"
            is_recent = sql.execute(query, (game, since)).fetchone()
        return self.ending(game) if is_recent else None

    def running(self) -> dict[int, str]:
        """Rooms by game, newest first."""
        with self.database.transaction() as sql:
            return dict(
                sql.execute("SELECT id, room FROM games WHERE winner IS NULL ORDER BY id DESC")
            )

    def events(self, game: int, start: int = 0, most: int = LARGEST_ID) -> list[Event]:
        with self.database.transaction() as sql:
            rows = sql.execute(
                f"{_EVENTS} AND number >= ? ORDER BY number LIMIT ?", (game, start, most)
            ).fetchall()
        if rows[-1][0] != start + len(rows) - 1 if rows else not start:
            raise StorageError(f"game {game} is unreadable: events are missing")
        return [_decode(game, kind, fields) for _, kind, fields in rows]

    def key_hashes(self, game: int) -> dict[int, bytes]:
        with self.database.transaction() as sql:
            return dict(sql.execute("SELECT seat, hash FROM seat_keys WHERE game = ?", (game,)))

    def note_languages(self, game: int, languages: Mapping[int, str]) -> None:
        with self.database.transaction() as sql:
            rows = [(language, game, seat) for seat, language in languages.items()]
            sql.executemany("UPDATE seat_keys SET language = ? WHERE game = ? AND seat = ?", rows)

    def language(self, game: int, seat: int) -> str | None:
        with self.database.transaction() as sql:
            query = "SELECT language FROM seat_keys WHERE game = ? AND seat = ?"
            return next((language for (language,) in sql.execute(query, (game, seat))), None)

    def is_finished(self, game: int) -> bool:
        if not 0 <= game <= LARGEST_ID:
            return False
        with self.database.transaction() as sql:
            row = sql.execute("SELECT winner FROM games WHERE id = ?", (game,)).fetchone()
        return row is not None and row[0] is not None

    def last_finished(self, room: str | None, name: str) -> int | None:
        """The latest game that was played in that room or under that name."""
        with self.database.transaction() as sql:
            game: int | None = sql.execute(
                "SELECT max(game) FROM ("
                " SELECT max(id) AS game FROM games WHERE room = ? AND winner IS NOT NULL"
                " UNION ALL SELECT last_game FROM records WHERE name = ?)",
                (room, name),
            ).fetchone()[0]
        return game

    def records(self, name: str, category: Category | None = None) -> dict[str, Record]:
        """By role, in games of that category or of all."""
        with self.database.transaction() as sql:
            rows = sql.execute(
                "SELECT role, sum(games), sum(wins) FROM records"
                " WHERE name = ? AND category = coalesce(?, category) GROUP BY role",
                (name, category),
            )
            return {role: Record(games, wins) for role, games, wins in rows}


def _player(game: int, seat: int, has_left: int, was_kicked: int) -> Player:
    return Player(game, seat, bool(has_left), bool(was_kicked))


def _decode(game: int, kind: str, fields: bytes) -> Event:
    try:
        return codec.decode(kind, fields)
    except ValueError as error:
        raise StorageError(f"game {game} is unreadable: {error}") from None


def _edge(sql: sqlite3.Connection, game: int, order: str) -> Event | None:
    row = sql.execute(f"{_EVENTS} ORDER BY number {order} LIMIT 1", (game,)).fetchone()
    return _decode(game, *row[1:]) if row else None


def _insert(sql: sqlite3.Connection, game: int, first: int, events: Sequence[Event]) -> None:
    rows = [(game, number, *codec.encode(event)) for number, event in enumerate(events, first)]
    sql.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
    for event in events:
        if isinstance(event, Died) and event.cause is Cause.LEFT:
            query = "UPDATE players SET has_left = 1 WHERE game = ? AND seat = ?"
            sql.execute(query, (game, event.seat))
        elif isinstance(event, Substituted) and event.kicked:
            query = "UPDATE players SET was_kicked = 1 WHERE game = ? AND seat = ?"
            sql.execute(query, (game, event.seat))


def _finish(sql: sqlite3.Connection, game: int, end: Ended, names: Sequence[str], now: int) -> None:
    sql.execute("UPDATE games SET winner = ?, ended = ? WHERE id = ?", (end.winner, now, game))
    sql.execute("DELETE FROM spent_keys WHERE expires <= ?", (now,))
    sql.execute(
        "INSERT OR REPLACE INTO spent_keys"
        " SELECT hash, game, seat, ? FROM seat_keys WHERE game = ?",
        (now + SPENT_KEY_SECONDS, game),
    )
    sql.execute("DELETE FROM seat_keys WHERE game = ?", (game,))
    began = _edge(sql, game, "ASC")
    assert isinstance(began, Began)
    records.enter(sql, game, began, end, names, now)
