"""The one database file: opening it safely, reading it, and changing it now or later.

A commit reaches the system, and not yet the disk: `Syncer` says when it is there.
"""

import hmac
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, cast

import apsw

from mafia_irc.store.errors import StorageError
from mafia_irc.store.formats import migration

# Checking every page of a larger file would make start-up grow with the number of games.
FULL_CHECK_BYTES = 8 * 1024 * 1024

Values = Sequence[Any] | Mapping[str, Any]

_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -16384;
"""


class Database:
    def __init__(
        self,
        path: Path,
        *,
        clock: Callable[[], float] = time.time,
        fold: Callable[[str], str] = str.casefold,
    ) -> None:
        """`fold` is how the server compares names."""
        self.path, self.fold = path, fold
        self.clock = clock
        """Unix time."""
        self.changes = 0
        """How many have been asked for, so that a caller can tell whether it made any."""
        self.unsaved: list[tuple[str, Values]] = []
        """What `later` was given, and is not yet committed."""
        self.on_later: Callable[[], object] = bool
        self.old_copy: Path | None = None
        """Where the file was copied to, if it has just been migrated."""
        self._is_failing = self._is_writing = False
        try:
            if not path.exists():
                path.touch(mode=0o600)
            version = self._inspect()
            path.chmod(0o600)  # SQLite gives its side files the same mode
            # It has no busy timeout: waiting for a lock would stall every table.
            self.connection = apsw.Connection(str(path))
            self.connection.execute(_SETTINGS).fetchall()
            self.connection.create_scalar_function(
                "fold", lambda *name: fold(cast(bytes, name[0]).decode(errors="replace"))
            )
            self.old_copy = migration.migrate(self.connection, version)
        except (apsw.Error, OSError) as error:
            raise self._explained(error) from error
        self.cloak_key = self.secret("cloak")

    def read(self, query: str, values: Values = ()) -> list[Any]:
        """Its rows. They leave out `unsaved` only while that cannot be written."""
        if self.unsaved and not self._is_failing:
            self.flush()
        try:
            return self.connection.execute(query, values).fetchall()
        except apsw.Error as error:
            raise self._explained(error) from error

    def value(self, query: str, values: Values = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.read(query, values)
        return rows[0][0] if rows else None

    def transaction(self) -> AbstractContextManager[apsw.Connection]:
        """All or nothing, after whatever is unsaved. One within another is part of it.

        Raises `StorageError`.
        """
        return nullcontext(self.connection) if self._is_writing else self._outermost()

    @contextmanager
    def _outermost(self) -> Iterator[apsw.Connection]:
        unsaved, self.unsaved, self._is_writing = self.unsaved, [], True
        try:
            with self.connection as sql:
                for statement, values in unsaved:
                    sql.execute(statement, values)
                yield sql
        except BaseException as error:
            self.unsaved = unsaved
            if not isinstance(error, apsw.Error):
                raise
            self._is_failing = True
            raise self._explained(error) from error
        finally:
            self._is_writing = False
        self._is_failing = False
        self.changes += 1

    def later(self, statement: str, values: Values) -> None:
        """For what is never refused. It is kept, in order, until it can be written."""
        self.unsaved.append((statement, values))
        self.changes += 1
        self.on_later()

    def flush(self) -> None:
        """Write what is unsaved, if that can be done."""
        if self.unsaved:
            changes = self.changes
            with suppress(StorageError), self.transaction():
                pass
            self.changes = changes

    def now(self) -> int:
        return int(self.clock())

    def origin_hash(self, origin: str) -> bytes:
        """What the `origin` columns hold: enough to count by address, without listing any."""
        return hmac.digest(self.cloak_key, origin.encode(), "sha256")[:12]

    def close(self) -> None:
        self.flush()
        self.connection.close()

    def _explained(self, error: Exception) -> StorageError:
        if isinstance(error, StorageError):
            return error
        if isinstance(error, apsw.CorruptError | apsw.NotADBError):
            return self._unusable(f"is damaged ({error})")
        return StorageError(f"cannot use the database {self.path}: {error}")

    def _unusable(self, why: str) -> StorageError:
        return StorageError(f"the database {self.path} {why}; restore a backup, or move it away")

    def _inspect(self) -> int:
        """The file's format version, found without changing a byte of it."""
        with closing(apsw.Connection(str(self.path), apsw.SQLITE_OPEN_READONLY)) as file:
            version: int = file.pragma("user_version")
            if version > migration.VERSION:
                raise StorageError(
                    f"the database {self.path} is from a newer version of mafia-irc (format "
                    f"{version}, and this one reads up to {migration.VERSION}); upgrade mafia-irc"
                )
            has_tables = file.execute("SELECT count(*) FROM sqlite_schema").get
            if has_tables and file.pragma("application_id") != migration.APPLICATION_ID:
                raise self._unusable("belongs to another program")
            is_small = self.path.stat().st_size <= FULL_CHECK_BYTES
            if is_small and file.pragma("quick_check", 1) != "ok":
                raise self._unusable("is damaged")
        return version

    def secret(self, name: str) -> bytes:
        """Random bytes of the server's own, made when they are first asked for."""
        if (secret := self.value("SELECT value FROM secrets WHERE name = ?", (name,))) is None:
            with self.transaction() as sql:
                secret = secrets.token_bytes()
                sql.execute("INSERT INTO secrets VALUES (?, ?)", (name, secret))
        return bytes(secret)
