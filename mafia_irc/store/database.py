"""The one database file: opening it safely, its schema, and transactions."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"MAFI")

# Checking every page of a larger file would make start-up grow with the number of games.
FULL_CHECK_BYTES = 8 * 1024 * 1024

# Script N takes the format from version N to N + 1. A released one never changes.
MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE bans (network TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL COLLATE NOCASE,
        began INTEGER NOT NULL,
        winner TEXT
    );
    CREATE INDEX running_games ON games (id) WHERE winner IS NULL;
    CREATE INDEX finished_games ON games (room, id) WHERE winner IS NOT NULL;
    CREATE TABLE events (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        type TEXT NOT NULL,
        fields TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE seat_keys (
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        hash BLOB NOT NULL,
        language TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE records (
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        last_game INTEGER NOT NULL,
        PRIMARY KEY (name, role)
    ) WITHOUT ROWID;
    """,
)
VERSION = len(MIGRATIONS)


class StorageError(OSError):
    """The database cannot be read or written. The message is one line for the host."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reporting():
            if not path.exists():
                path.touch(mode=0o600)
            version = self._inspect()
            path.chmod(0o600)  # SQLite gives its side files the same mode
            # No timeout: waiting for a lock would stall every table.
            self._connection = sqlite3.connect(path, timeout=0)
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = NORMAL")
            for done, script in enumerate(MIGRATIONS[version:], version + 1):
                self._connection.executescript(
                    f"BEGIN; {script} PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {done}; COMMIT;"
                )
        self.cloak_key = self._secret("cloak")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Raises `StorageError`."""
        with self._reporting(), self._connection:
            yield self._connection

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except StorageError:
            raise
        except (sqlite3.OperationalError, OSError) as error:
            raise StorageError(f"cannot use the database {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise self._unusable(f"is damaged ({error})") from error

    def _unusable(self, why: str) -> StorageError:
        return StorageError(f"the database {self.path} {why}; restore a backup, or move it away")

    def _inspect(self) -> int:
        """The file's format version, found without changing a byte of it."""
        address = f"{self.path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as file:
            (tables,) = file.execute("SELECT count(*) FROM sqlite_master").fetchone()
            (owner,) = file.execute("PRAGMA application_id").fetchone()
            version: int = file.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise StorageError(
                    f"the database {self.path} is from a newer version of mafia-irc "
                    f"(format {version}, and this one reads up to {VERSION}); upgrade mafia-irc"
                )
            if tables and owner != APPLICATION_ID:
                raise self._unusable("belongs to another program")
            small = self.path.stat().st_size <= FULL_CHECK_BYTES
            if small and file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._unusable("is damaged")
        return version

    def _secret(self, name: str) -> bytes:
        with self.transaction() as sql:
            sql.execute(
                "INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, secrets.token_bytes())
            )
            (value,) = sql.execute("SELECT value FROM secrets WHERE name = ?", (name,)).fetchone()
        return bytes(value)
