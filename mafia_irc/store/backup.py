"""A consistent copy of the database, made while a server may be writing to it."""

import fcntl
import os
from contextlib import ExitStack
from pathlib import Path

import apsw

from mafia_irc.store.errors import StorageError

# One name for every copy in a folder, so that the next removes what a killed one has left.
DRAFT = "mafia-backup.unfinished"
_WAIT_MILLISECONDS = 5000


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
        source.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(copy)
        os.fsync(folder)
