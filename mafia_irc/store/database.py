"""The one database file: opening it safely, migrating it, and transactions."""

import hmac
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mafia_irc.store import codec, old_events
from mafia_irc.store.checkpoints import Checkpoints
from mafia_irc.store.schema import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"MAFI")

# Checking every page of a larger file would make start-up grow with the number of games.
FULL_CHECK_BYTES = 8 * 1024 * 1024

VERSION = len(MIGRATIONS)


class StorageError(OSError):
    """The database cannot be read or written. The message is one line for the host."""


class Database:
    def __init__(
        self,
        path: Path,
        *,
        clock: Callable[[], float] = time.time,
        fold: Callable[[str], str] = str.casefold,
    ) -> None:
        """`fold` is how the server compares names, which a migration files games under."""
        self.path = path
        self._clock = clock
        with self._reporting():
            if not path.exists():
                path.touch(mode=0o600)
            version = self._inspect()
            path.chmod(0o600)  # SQLite gives its side files the same mode
            # No timeout: waiting for a lock would stall every table.
            self._connection = sqlite3.connect(path, timeout=0)
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = NORMAL")
            self._connection.execute("PRAGMA foreign_keys = ON")
            if version < VERSION:
                self._migrate(version, fold)
            self._checkpoints = Checkpoints(path, self._connection)
        self.cloak_key = self._secret("cloak")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Raises `StorageError`."""
        with self._reporting(), self._connection:
            yield self._connection
        self._checkpoints.committed()

    def now(self) -> int:
        """Unix time, as every table keeps it."""
        return int(self._clock())

    def origin_hash(self, origin: str) -> bytes:
        """What the `origin` columns hold: enough to count by address, without listing any."""
        return hmac.digest(self.cloak_key, origin.encode(), "sha256")[:12]

    def close(self) -> None:
        self._checkpoints.close()
        self._connection.close()

    def _migrate(self, version: int, fold: Callable[[str], str]) -> None:
        self._connection.create_function(
            "fold", 1, lambda name: fold(name.decode(errors="replace"))
        )
        try:
            self._connection.executescript(
                f"BEGIN; {''.join(MIGRATIONS[version:])} PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {VERSION};"
            )
            _upgrade_events(self._connection)
            self._connection.commit()
        except sqlite3.Error:
            self._connection.close()  # which rolls it back
            raise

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


def _upgrade_events(sql: sqlite3.Connection) -> None:
    """A game that is unreadable stays as it is, and stops nothing."""
    query = "SELECT type, CAST(fields AS BLOB) FROM events WHERE game = ? ORDER BY number"
    for (game,) in sql.execute("SELECT id FROM games").fetchall():
        with suppress(ValueError):
            events = old_events.upgrade(sql.execute(query, (game,)).fetchall())
            rows = [(game, number, *codec.encode(event)) for number, event in enumerate(events)]
            sql.executemany("INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?)", rows)
