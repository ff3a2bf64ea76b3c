"""A consistent copy of the database, made while a server may be writing to it."""

import fcntl
import os
import re
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import apsw

from mafia_irc.limits import BACKUPS_KEPT
from mafia_irc.store.errors import StorageError

# One name for every copy in a folder, so that the next removes what a killed one has left.
DRAFT = "mafia-backup.unfinished"
_WAIT_MILLISECONDS = 5000
_DATED = re.compile(r"mafia-\d{4}-\d\d-\d\dT\d{6}\.\d{3}Z\.sqlite3")


def back_up_into(database: Path, folder: Path, now: datetime) -> Path:
    """A dated copy. Only once it is whole do older ones go. Raises `StorageError`."""
    now = now.astimezone(UTC)
    copy = folder / f"mafia-{now:%Y-%m-%dT%H%M%S}.{now.microsecond // 1000:03}Z.sqlite3"
    try:
        folder.mkdir(0o700, exist_ok=True)
        back_up(database, copy)
        others = [path for path in folder.iterdir() if _DATED.fullmatch(path.name) and path != copy]
        for path in sorted(filter(Path.is_file, others), reverse=True)[BACKUPS_KEPT - 1 :]:
            path.unlink(missing_ok=True)
    except StorageError:
        raise
    except OSError as error:
        raise StorageError(f"cannot keep copies in {folder}: {error.strerror}") from error
    return copy


def back_up(database: Path, copy: Path) -> None:
    """The copy appears whole or not at all, and is its owner's alone. Raises `StorageError`."""
    if not database.exists():
        raise StorageError(f"there is no database at {database}; give --config or --data-dir")
    try:
        _write(database, copy)
    except StorageError:
        raise
    except (OSError, apsw.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"cannot copy {database} to {copy}: {why}") from error


def _write(database: Path, copy: Path) -> None:
    with ExitStack() as cleanup:
        folder = os.open(copy.parent, os.O_RDONLY)
        cleanup.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)  # copies take turns at the draft
        if copy.exists():
            raise StorageError(f"{copy} exists already; move it away, or choose another name")
        draft = copy.absolute().with_name(DRAFT)
        draft.unlink(missing_ok=True)
        draft.touch(0o600, exist_ok=False)
        cleanup.callback(draft.unlink, missing_ok=True)
        source = apsw.Connection(str(database), apsw.SQLITE_OPEN_READONLY)
        cleanup.callback(source.close)
        source.set_busy_timeout(_WAIT_MILLISECONDS)
        if not source.execute("SELECT count(*) FROM sqlite_schema").get:
            raise StorageError(f"the database {database} is empty, so there is nothing to copy")
        source.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(copy)
        os.fsync(folder)
