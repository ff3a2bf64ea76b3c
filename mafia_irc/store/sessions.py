"""The hashes of session keys, and whom they bring back after a restart."""

from collections.abc import Collection

from mafia_irc.store.database import Database

Row = tuple[bytes, str, int | None, str, str, str, str, float | None, float]
_COLUMNS = "hash, session, account, nick, language, room, origin, expires, held_until"


class SessionRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Row]:
        with self._database.transaction() as sql:
            return sql.execute(f"SELECT {_COLUMNS} FROM sessions").fetchall()

    def save(self, rows: Collection[Row]) -> None:
        with self._database.transaction() as sql:
            sql.executemany(
                f"INSERT OR REPLACE INTO sessions ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                rows,
            )

    def remove(self, hashes: Collection[bytes]) -> None:
        with self._database.transaction() as sql:
            sql.executemany("DELETE FROM sessions WHERE hash = ?", [(hash_,) for hash_ in hashes])
