"""The calls that were waiting when the server stopped. None is stored while it runs."""

from collections.abc import Collection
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
    lines: list[str]


Unsent = UnsentPush | UnsentLines

_decode = msgspec.json.Decoder(Unsent).decode


def keep(database: Database, calls: Collection[tuple[float, Unsent]]) -> None:
    """Each with the seconds that it must still wait. Raises `StorageError`."""
    if rows := [(database.clock() + wait, msgspec.json.encode(call)) for wait, call in calls]:
        with database.transaction() as sql:
            sql.executemany("INSERT INTO unsent_calls VALUES (?, ?)", rows)


def take(database: Database) -> list[tuple[float, Unsent]]:
    """As they were kept. The wait is negative for one that is overdue. Raises `StorageError`."""
    calls = []
    rows = database.read("SELECT due, call FROM unsent_calls ORDER BY rowid")
    for due, stored in rows:
        with suppress(ValueError):
            calls.append((due - database.clock(), _decode(stored)))
    if rows:
        database.later("DELETE FROM unsent_calls", ())
    return calls
