"""The people whom an operator has banned or muted."""

from typing import Literal, NamedTuple

from mafia_irc.store.database import Database

Kind = Literal["ban", "mute"]


class Sanction(NamedTuple):
    kind: Kind
    player: int
    nick: str
    cloaks: str
    """Of the addresses that it covers, with spaces between."""
    until: float | None
    """In Unix time."""
    reason: str = ""


class SanctionRows:
    """Every method but `prune` may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self) -> list[Sanction]:
        query = "SELECT * FROM sanctions WHERE until IS NULL OR until > ? ORDER BY kind, nick"
        return [Sanction(*row) for row in self.database.read(query, (self.database.clock(),))]

    def bans(self, player: int) -> bool:
        query = (
            "SELECT 1 FROM sanctions WHERE kind = 'ban' AND player = ?"
            " AND (until IS NULL OR until > ?)"
        )
        return bool(self.database.value(query, (player, self.database.clock())))

    def add(self, sanction: Sanction) -> None:
        with self.database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?, ?)", sanction)

    def remove(self, sanction: Sanction) -> None:
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM sanctions WHERE kind = ? AND player = ?", sanction[:2])

    def prune(self) -> None:
        self.database.later("DELETE FROM sanctions WHERE until <= ?", (self.database.clock(),))
