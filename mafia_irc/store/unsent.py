"""The calls that are waiting to be sent, so that they outlast a stop or a crash."""

from contextlib import suppress

import msgspec

from mafia_irc.store.database import Database
from mafia_irc.store.players import Subscription


class UnsentPush(msgspec.Struct, tag="push"):
    player: int
    subscription: Subscription
    topic: str
    payload: bytes
    until: float


class UnsentLines(msgspec.Struct, tag="lines"):
    room: str
    url: str
    giver: int
    lines: list[str]


Unsent = UnsentPush | UnsentLines

_decode = msgspec.json.Decoder(Unsent).decode


class UnsentCalls:
    """An address has one on each subject. A `wait` is the seconds until it may be tried."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, url: str, subject: str, call: Unsent, wait: float) -> None:
        """One that replaces another has its place in the order."""
        self._database.later(
            "INSERT INTO unsent_calls VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET due = excluded.due, call = excluded.call",
            (url, subject, self._database.clock() + wait, msgspec.json.encode(call).decode()),
        )

    def put_off(self, url: str, wait: float) -> None:
        due = self._database.clock() + wait
        self._database.later("UPDATE unsent_calls SET due = ? WHERE url = ?", (due, url))

    def remove(self, url: str, subject: str) -> None:
        statement = "DELETE FROM unsent_calls WHERE url = ? AND subject = ?"
        self._database.later(statement, (url, subject))

    def take(self) -> list[tuple[float, Unsent]]:
        """In order, each with its wait, which is negative if it is overdue. Raises `StorageError`.

        Those that are kept again at once are never off the disk, since that is the same commit.
        """
        calls = []
        rows = self._database.read("SELECT due, call FROM unsent_calls ORDER BY rowid")
        for due, stored in rows:
            with suppress(ValueError):
                calls.append((due - self._database.clock(), _decode(stored)))
        if rows:
            self._database.later("DELETE FROM unsent_calls", ())
        return calls
