"""Trying the storage: from the server, by a small write, and from outside, by watching for one."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

import apsw

from mafia_irc.limits import LEAST_FREE_BYTES
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError

_WAIT_MILLISECONDS = 5000


def write_probe(database: Database) -> None:
    """Raises `StorageError`."""
    if not database.path.exists():  # SQLite would go on writing to a file that nobody can open
        raise StorageError(f"the database {database.path} has been removed")
    with database.transaction() as sql:
        sql.execute("INSERT OR REPLACE INTO probe VALUES (1, ?)", (database.clock(),))


def last_probe(path: Path, *, checks_pages: bool = False) -> float | None:
    """When it was written. Taking no lock, this never fails a move. Raises `StorageError`."""
    try:
        with closing(apsw.Connection(str(path), apsw.SQLITE_OPEN_READONLY)) as sql:
            sql.set_busy_timeout(_WAIT_MILLISECONDS)
            if checks_pages and sql.pragma("quick_check", 1) != "ok":
                raise StorageError(f"the database {path} is damaged")
            time: float | None = sql.execute("SELECT time FROM probe").get
            return time
    except apsw.Error as error:
        raise StorageError(f"cannot read the database {path}: {error}") from error


def disk_warning(path: Path) -> str | None:
    with suppress(OSError):
        if (free := shutil.disk_usage(path.parent).free) < LEAST_FREE_BYTES:
            return f"the disk of {path.parent} is nearly full, with {free // 2**20} MiB free"
    return None
