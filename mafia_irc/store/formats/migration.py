"""Bringing an older file up to this format, after copying it."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import apsw

from mafia_irc.store import codec
from mafia_irc.store.backup import back_up
from mafia_irc.store.formats import old_events
from mafia_irc.store.formats.schema import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"MAFI")
VERSION = len(MIGRATIONS)


def migrate(sql: apsw.Connection, version: int) -> Path | None:
    """In one transaction. Returns the copy, if there was anything to copy."""
    if version == VERSION:
        return None
    path, copy = Path(sql.filename), None
    if version:
        copy = path.with_stem(f"{path.stem}-format-{version}")
        copy.unlink(missing_ok=True)  # from a start that was cut short
        back_up(path, copy)
    sql.create_scalar_function("player_id", _player_id)
    try:
        with sql:
            sql.execute("".join(MIGRATIONS[version:])).fetchall()
            _upgrade_events(sql)
            sql.pragma("application_id", APPLICATION_ID)
            sql.pragma("user_version", VERSION)
    except apsw.Error:
        sql.close()
        raise
    return copy


def _upgrade_events(sql: apsw.Connection) -> None:
    """A game that is unreadable stays as it is, and stops nothing."""
    query = "SELECT type, CAST(fields AS BLOB) FROM events WHERE game = ? ORDER BY number"
    for (game,) in sql.execute("SELECT id FROM games").fetchall():
        with suppress(ValueError):
            events = old_events.upgrade(list[Any](sql.execute(query, (game,))))
            rows = [(game, number, *codec.encode(event)) for number, event in enumerate(events)]
            sql.executemany("INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?)", rows)


def _player_id(*session: object) -> int:
    """Like a new player's, it is far above any account's of format 2."""
    return 2**62 | int.from_bytes(sha256(str(session).encode()).digest()[:7])
