"""The players who can come back, the hashes of their session keys, and where each is called."""

from collections.abc import Collection
from typing import NamedTuple

from mafia_irc.limits import ACCOUNT_KEY_LASTS, GUEST_KEY_LASTS, KEYS_PER_PERSON, PRIVATE_ROOM_LASTS
from mafia_irc.store.database import Database

_HAS_ACCOUNT = "EXISTS (SELECT 1 FROM accounts WHERE accounts.id = {})"
_KEY_LIFE = f"iif({_HAS_ACCOUNT}, {ACCOUNT_KEY_LASTS}, {GUEST_KEY_LASTS})"
_OWNS_A_ROOM = (
    f"EXISTS (SELECT 1 FROM rooms WHERE owner = {{}} AND used > :now - {PRIVATE_ROOM_LASTS})"
)
_KEY_WORKS = f"(expires IS NULL OR expires >= :now OR {_OWNS_A_ROOM.format('player')})"

CAN_COME_BACK = (
    f"(EXISTS (SELECT 1 FROM session_keys WHERE player = players.id AND {_KEY_WORKS})"
    f" OR {_HAS_ACCOUNT.format('players.id')}"
    f" AND coalesce(gone, :now) >= :now - {ACCOUNT_KEY_LASTS})"
)
"""Whether a row of `players` still leads to its room."""


class StoredPlayer(NamedTuple):
    nick: str
    language: str
    room: str
    gone: float | None
    has_account: bool


class Subscription(NamedTuple):
    """A browser's address at its push service, and its keys."""

    endpoint: str
    point: bytes
    auth: bytes


class PlayerRows:
    """What only notes a fact is never refused. The rest may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, player: int) -> StoredPlayer | None:
        rows = self.database.read(
            f"SELECT nick, language, iif({CAN_COME_BACK}, room, ''), gone,"
            f" {_HAS_ACCOUNT.format(':id')} FROM players WHERE id = :id",
            self._values(id=player),
        )
        return StoredPlayer(*rows[0]) if rows else None

    def note(self, player: int, nick: str, language: str, room: str) -> None:
        """They are on the server."""
        statement = "INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, NULL)"
        self.database.later(statement, (player, nick, language, room))

    def note_gone(self, player: int | None) -> None:
        """The keys that they have been using begin to run out. None is everyone."""
        values, only = self._values(id=player), " AND {} = :id" if player else ""
        self.database.later(
            f"UPDATE players SET gone = :now WHERE gone IS NULL{only.format('id')}", values
        )
        self.database.later(
            f"UPDATE session_keys SET expires = :now + {_KEY_LIFE.format('player')}"
            f" WHERE expires IS NULL{only.format('player')}",
            values,
        )

    def note_room(self, player: int, room: str) -> None:
        self.database.later("UPDATE players SET room = ? WHERE id = ?", (room, player))

    def owns_a_room(self, player: int) -> bool:
        query = f"SELECT {_OWNS_A_ROOM.format(':id')}"
        return bool(self.database.value(query, self._values(id=player)))

    # Session keys

    def find_key(self, key_hash: bytes) -> tuple[int, int] | None:
        """Its id and its player's."""
        query = f"SELECT id, player FROM session_keys WHERE hash = :hash AND {_KEY_WORKS}"
        return next(iter(self.database.read(query, self._values(hash=key_hash))), None)

    def has_key(self, player: int) -> bool:
        query = f"SELECT 1 FROM session_keys WHERE player = :id AND {_KEY_WORKS}"
        return bool(self.database.value(query, self._values(id=player)))

    def count_keys(self, cloak: str | None = None) -> int:
        """Those issued to that address, or to any."""
        query = "SELECT count(*) FROM session_keys" + (" WHERE cloak = :cloak" if cloak else "")
        return int(self.database.value(query, {"cloak": cloak}))

    def note_key(self, key_hash: bytes, key: int, player: int, cloak: str) -> None:
        """It is in use. Of too many, the longest unused goes."""
        values = self._values(hash=key_hash, key=key, id=player, cloak=cloak)
        self.database.later(
            "INSERT INTO session_keys SELECT :hash, :key, :id, :cloak,"
            " max(:now, coalesce(max(used), 0) + 0.001), NULL FROM session_keys WHERE player = :id"
            " ON CONFLICT DO UPDATE SET used = excluded.used, expires = NULL",
            values,
        )
        self.database.later(
            "DELETE FROM session_keys WHERE hash IN (SELECT hash FROM session_keys"
            " WHERE player = :id AND hash != :hash"
            f" ORDER BY used DESC LIMIT -1 OFFSET {KEYS_PER_PERSON - 1})",
            values,
        )

    def void_key(self, key_hash: bytes) -> None:
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM session_keys WHERE hash = ?", (key_hash,))

    def merge(self, guest: int, account: int, key_hash: bytes | None, key: int) -> None:
        """The account gets the guest's rooms, and that key under a new id. Its others are void."""
        with self.database.transaction() as sql:
            sql.execute("UPDATE rooms SET owner = ? WHERE owner = ?", (account, guest))
            query = "UPDATE session_keys SET player = ?, id = ? WHERE hash = ?"
            sql.execute(query, (account, key, key_hash))
            sql.execute("DELETE FROM session_keys WHERE player = ?", (guest,))

    def note_rehashed(self, kept: Collection[tuple[bytes, bytes]]) -> None:
        """Each of these has a new hash, given first. Every other key is void."""
        for hashes in kept:
            self.database.later(
                "UPDATE session_keys SET hash = ?, used = -1 WHERE hash = ?", hashes
            )
        self.database.later("DELETE FROM session_keys WHERE used != -1", ())
        self.database.later("UPDATE session_keys SET used = :now", self._values())

    def prune(self) -> None:
        """Forget the keys that have run out, and the guests whom nothing leads to."""
        lost = (
            "SELECT id FROM players WHERE gone IS NOT NULL"
            f" AND NOT {_HAS_ACCOUNT.format('players.id')}"
            " AND id NOT IN (SELECT player FROM session_keys) AND id NOT IN ("
            " SELECT holder FROM games JOIN seats ON game = id WHERE winner IS NULL)"
        )
        self.database.later(f"DELETE FROM session_keys WHERE NOT {_KEY_WORKS}", self._values())
        self.database.later(f"DELETE FROM records WHERE player IN ({lost})", ())
        self.database.later(f"DELETE FROM players WHERE id IN ({lost})", ())

    # Push subscriptions. Each goes when its session key does.

    def subscribe(self, key_hash: bytes, subscription: Subscription | None) -> None:
        query = "SELECT endpoint, point, auth FROM subscriptions WHERE key = ?"
        if next(iter(self.database.read(query, (key_hash,))), None) == subscription:
            return
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM subscriptions WHERE key = ?", (key_hash,))
            if subscription:
                sql.execute(
                    "INSERT INTO subscriptions VALUES (?, ?, ?, ?)", (key_hash, *subscription)
                )

    def subscriptions(self, players: Collection[int]) -> list[tuple[int, str, Subscription]]:
        """Each with its player and their language, in the order of `players`."""
        rows = self.database.read(
            "SELECT player, language, endpoint, point, auth FROM json_each(:ids) AS wanted"
            " CROSS JOIN session_keys ON player = wanted.value"
            " JOIN subscriptions ON subscriptions.key = hash JOIN players ON players.id = player"
            f" WHERE {_KEY_WORKS} ORDER BY wanted.key",
            self._values(ids=str(list(players))),
        )
        return [(player, language, Subscription(*rest)) for player, language, *rest in rows]

    def note_subscription_gone(self, endpoint: str) -> None:
        self.database.later("DELETE FROM subscriptions WHERE endpoint = ?", (endpoint,))

    def _values(self, **values: object) -> dict[str, object]:
        return {"now": self.database.clock(), **values}
