"""The players who have a password. `name` is always folded, and `password` always a hash."""

from collections.abc import Collection
from typing import NamedTuple

from mafia_irc.store.database import Database

KNOWN_ORIGINS = 10

_ACCOUNT = "SELECT id, nick, password, logins_left FROM accounts"


class Account(NamedTuple):
    id: int  # its player's
    nick: str
    password: str
    logins_left: int | None  # None unless an operator has reset the password


class Accounts:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, account: int) -> Account | None:
        rows = self._database.read(f"{_ACCOUNT} WHERE id = ?", (account,))
        return Account(*rows[0]) if rows else None

    def find(self, name: str) -> Account | None:
        rows = self._database.read(f"{_ACCOUNT} WHERE name = ?", (name,))
        return Account(*rows[0]) if rows else None

    def resembling(self, name: str, appearance: str) -> Collection[int]:
        """The accounts that a name could be taken for."""
        # Every newcomer asks this, and for IN SQLite would build two tables each time.
        query = (
            "SELECT id FROM accounts WHERE name = ?1"
            " UNION ALL SELECT id FROM accounts WHERE appearance = ?1"
        )
        return {row[0] for key in {name, appearance} for row in self._database.read(query, (key,))}

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM accounts"))

    def count_from(self, origin: str, seconds: float) -> int:
        """Those registered from that address in the last `seconds`."""
        query = "SELECT count(*) FROM accounts WHERE origin = ? AND created > ?"
        asked = (self._database.origin_hash(origin), self._database.now() - seconds)
        return int(self._database.value(query, asked))

    def add(self, account: Account, name: str, appearance: str, origin: str) -> None:
        whence, now = self._database.origin_hash(origin), self._database.now()
        with self._database.transaction() as sql:
            sql.execute(
                "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, NULL, ?, ?)",
                (account.id, name, appearance, account.nick, account.password, whence, now),
            )
            sql.execute("INSERT INTO known_origins VALUES (?, ?, ?)", (account.id, whence, now))

    def set_password(self, account: Account, spared_key: bytes | None) -> None:
        """Every other session key is void, and every key to a seat of theirs."""
        with self._database.transaction():
            self.set_hash(account)
            self._void_keys(account.id, spared_key)

    def set_hash(self, account: Account) -> None:
        with self._database.transaction() as sql:
            query = "UPDATE accounts SET password = ?, logins_left = ? WHERE id = ?"
            sql.execute(query, (account.password, account.logins_left, account.id))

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
        query = "SELECT 1 FROM known_origins WHERE account = ? AND origin = ?"
        return bool(self._database.value(query, (account, self._database.origin_hash(origin))))

    def _void_keys(self, player: int, spared: bytes | None) -> None:
        with self._database.transaction() as sql:
            query = "DELETE FROM session_keys WHERE player = ? AND hash IS NOT ?"
            sql.execute(query, (player, spared))
            own = "SELECT hash FROM session_keys WHERE player = ?"
            sql.execute(f"DELETE FROM subscriptions WHERE key IN ({own})", (player,))
            sql.execute(
                "DELETE FROM seat_keys WHERE (game, seat) IN ("
                " SELECT game, seat FROM seats WHERE player = ?1 UNION ALL SELECT game, seat"
                " FROM games JOIN seats ON game = id WHERE winner IS NULL AND holder = ?1)",
                (player,),
            )
