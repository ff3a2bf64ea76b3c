"""Finding someone who is long gone, for an operator."""

from mafia_irc.store.database import Database

_CLOAK = "lower(hex(substr(origin, 1, 6))) || '.cloak'"  # it is the start of the same hash


class Lookup:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def named(self, nick: str) -> tuple[int, str] | None:
        """The guest who last had that name. Their id is 0 if only the name's record is left."""
        for query in (
            "SELECT id, nick FROM players WHERE nick = :nick COLLATE NOCASE ORDER BY gone DESC",
            "SELECT player, nick FROM reports WHERE nick = :nick COLLATE NOCASE AND number",
            "SELECT player, nick FROM sanctions WHERE nick = :nick COLLATE NOCASE",
            "SELECT coalesce(player, 0), :nick FROM seats WHERE name = :name ORDER BY game DESC",
            "SELECT player, speaker FROM entries JOIN games ON id = game AND winner NOT NULL"
            " WHERE author = player AND speaker = :nick COLLATE NOCASE",
            "SELECT 0, :nick FROM records WHERE player = 0 AND name = :name",
        ):
            values = {"nick": nick, "name": self._database.fold(nick)}
            for player, as_written in self._database.read(f"{query} LIMIT 1", values):
                return player, as_written
        return None

    def last_cloaks(self, player: int) -> tuple[str, ...]:
        cloaks = self._database.value(
            f"SELECT {_CLOAK}, seen FROM known_origins WHERE account = :id"
            " UNION ALL SELECT cloak, used FROM session_keys WHERE player = :id"
            " UNION ALL SELECT cloaks, made FROM reports WHERE player = :id AND number NOT NULL"
            " ORDER BY 2 DESC LIMIT 1",
            {"id": player},
        )
        return tuple((cloaks or "").split())
