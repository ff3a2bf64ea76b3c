"""A consistent copy of the database, made while a server may be writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile

from mafia_irc.store.database import StorageError


def back_up(database: Path, copy: Path) -> None:
    """The copy appears whole or not at all, and is its owner's alone. Raises `StorageError`."""
    if not database.exists():
        raise StorageError(f"there is no database at {database}; give --config or --data-dir")
    if copy.exists():
        raise StorageError(f"{copy} exists already; move it away, or choose another name")
    try:
        with (
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as source,
            NamedTemporaryFile(dir=copy.parent, delete=False) as draft,
        ):
            try:
                source.execute("VACUUM INTO ?", (draft.name,))
                Path(draft.name).replace(copy)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"cannot copy {database} to {copy}: {why}") from error
