"""Whom each player does not want to hear."""

from mafia_irc.store.database import Database

Ignored = frozenset[int | str]
"""Players' ids and folded names, so that neither a new name nor a new visit gets round it."""


class Ignores:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: int) -> Ignored:
        rows = self._database.read("SELECT name, other FROM ignores WHERE player = ?", (player,))
        return frozenset(mark for row in rows for mark in row)

    def nicks(self, player: int) -> list[str]:
        query = "SELECT nick FROM ignores WHERE player = ? ORDER BY name"
        return [nick for (nick,) in self._database.read(query, (player,))]

    def add(self, player: int, name: str, nick: str, other: int) -> None:
        with self._database.transaction() as sql:
            sql.execute(
                "INSERT INTO ignores VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET nick = ?3, other = ?4",
                (player, name, nick, other, self._database.clock()),
            )

    def remove(self, player: int, name: str, other: int | None) -> None:
        with self._database.transaction() as sql:
            sql.execute(
                "DELETE FROM ignores WHERE player = ?1 AND (name = ?2 OR other = ?3"
                " OR other IN (SELECT other FROM ignores WHERE player = ?1 AND name = ?2))",
                (player, name, other),
            )

    def pass_on(self, guest: int, heir: int) -> None:
        """A guest who comes back by a seat key is a new player."""
        self._database.later(
            "UPDATE OR IGNORE ignores SET player = ?2 WHERE player = ?1"
            " AND ?1 NOT IN (SELECT id FROM accounts)",
            (guest, heir),
        )

    def prune(self) -> None:
        self._database.later("DELETE FROM ignores WHERE player NOT IN (SELECT id FROM players)", ())
