"""Address bans, which outlast a restart."""

from mafia_irc.store.database import Database


class Bans:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, str]:
        """Reasons by network."""
        return dict(self._database.read("SELECT network, reason FROM bans"))

    def add(self, network: str, reason: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO bans VALUES (?, ?)", (network, reason))

    def remove(self, network: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM bans WHERE network = ?", (network,))
