"""Registered names. `name` is always folded, and `password` always a hash."""

from collections.abc import Collection
from typing import NamedTuple

from mafia_irc.store.database import Database

KNOWN_ORIGINS = 10

_ACCOUNT = "SELECT id, nick, password, logins_left, language FROM accounts"


class Account(NamedTuple):
    id: int
    nick: str
    password: str
    logins_left: int | None
    language: str


class Accounts:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, account: int) -> Account | None:
        with self._database.transaction() as sql:
            row = sql.execute(f"{_ACCOUNT} WHERE id = ?", (account,)).fetchone()
        return Account(*row) if row else None

    def find(self, name: str) -> Account | None:
        with self._database.transaction() as sql:
            row = sql.execute(f"{_ACCOUNT} WHERE name = ?", (name,)).fetchone()
        return Account(*row) if row else None

    def resembling(self, name: str, appearance: str) -> Collection[int]:
        """The accounts that a name could be taken for."""
        with self._database.transaction() as sql:
            # Every newcomer asks this, and for IN SQLite would build two tables each time.
            query = (
                "SELECT id FROM accounts WHERE name = ?"
                " UNION ALL SELECT id FROM accounts WHERE appearance = ?"
            )
            return {row[0] for key in {name, appearance} for row in sql.execute(query, (key, key))}

    def count(self) -> int:
        with self._database.transaction() as sql:
            return int(sql.execute("SELECT count(*) FROM accounts").fetchone()[0])

    def count_from(self, origin: str, seconds: float) -> int:
        """Those registered from that address in the last `seconds`."""
        with self._database.transaction() as sql:
            query = "SELECT count(*) FROM accounts WHERE origin = ? AND created > ?"
            asked = (self._database.origin_hash(origin), self._database.now() - seconds)
            return int(sql.execute(query, asked).fetchone()[0])

    def add(
        self, name: str, appearance: str, nick: str, password: str, language: str, origin: str
    ) -> Account:
        whence, now = self._database.origin_hash(origin), self._database.now()
        with self._database.transaction() as sql:
            (account,) = sql.execute(
                "INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?, NULL, ?, ?, ?) RETURNING id",
                (name, appearance, nick, password, language, whence, now),
            ).fetchone()
            sql.execute("INSERT INTO known_origins VALUES (?, ?, ?)", (account, whence, now))
        return Account(account, nick, password, None, language)

    def remove(self, account: int) -> None:
        """With its rating and its keys. The name's record stays."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM accounts WHERE id = ?", (account,))

    def set_password(self, account: int, password: str, logins: int | None = None) -> None:
        with self._database.transaction() as sql:
            query = "UPDATE accounts SET password = ?, logins_left = ? WHERE id = ?"
            sql.execute(query, (password, logins, account))

    def set_language(self, account: int, language: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("UPDATE accounts SET language = ? WHERE id = ?", (language, account))

    def note_login(self, account: int, origin: str) -> None:
        seen = (account, self._database.origin_hash(origin), self._database.now())
        with self._database.transaction() as sql:
            query = "UPDATE accounts SET logins_left = logins_left - 1 WHERE id = ?"
            sql.execute(query, (account,))
            sql.execute("INSERT OR REPLACE INTO known_origins VALUES (?, ?, ?)", seen)
            sql.execute(
                "DELETE FROM known_origins WHERE account = :account AND origin NOT IN ("
                " SELECT origin FROM known_origins WHERE account = :account"
                " ORDER BY seen DESC LIMIT :kept)",
                {"account": account, "kept": KNOWN_ORIGINS},
            )

    def knows(self, account: int, origin: str) -> bool:
        """Is it among the last addresses from which the account was registered or logged in to?"""
        with self._database.transaction() as sql:
            query = "SELECT 1 FROM known_origins WHERE account = ? AND origin = ?"
            asked = (account, self._database.origin_hash(origin))
            return sql.execute(query, asked).fetchone() is not None
