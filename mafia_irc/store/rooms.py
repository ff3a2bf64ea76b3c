"""Rooms, which outlast emptiness and restarts, and whom they have removed."""

from typing import NamedTuple

from mafia_irc.limits import PRIVATE_ROOM_LASTS
from mafia_irc.store.database import Database
from mafia_irc.store.players import CAN_COME_BACK

_KEPT_SEATS = '"kept":'  # in the state of a slow room, which then lasts as a private one does
_IS_KEPT = (
    f"(coalesce(used, 0) > :now - {PRIVATE_ROOM_LASTS} OR owner IS NULL AND EXISTS ("
    f" SELECT 1 FROM players WHERE room = rooms.name AND room != '' AND {CAN_COME_BACK}))"
)


class Removal(NamedTuple):
    room: str
    player: int
    nick: str
    cloak: str | None  # None if others in the room share it
    by_operator: bool
    until: float  # Unix time


class Rooms:
    """Rooms go by their folded names. What only notes a fact never raises `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, name: str, *, has_game: bool = False) -> tuple[str, int | None] | None:
        """Its state and its owner, if it is being kept. If not, nothing of it comes back later."""
        query = f"SELECT state, owner, :game OR {_IS_KEPT} FROM rooms WHERE name = :name"
        values = {"name": name, "game": has_game, "now": self.database.clock()}
        for state, owner, is_kept in self.database.read(query, values):
            if is_kept:
                return state, owner
            self.database.later("DELETE FROM rooms WHERE name = ?", (name,))
        return None

    def count_private(self, origin: str) -> tuple[int, int]:
        """How many were opened from that address, and how many there are."""
        query = "SELECT count(*) FROM rooms WHERE origin "
        theirs = self.database.value(query + "= ?", (self.database.origin_hash(origin),))
        return theirs, self.database.value(query + "IS NOT NULL")

    def owned_by(self, player: int) -> list[str]:
        """The latest used first."""
        query = f"SELECT name FROM rooms WHERE owner = :id AND {_IS_KEPT} ORDER BY used DESC, name"
        rows = self.database.read(query, {"id": player, "now": self.database.clock()})
        return [name for (name,) in rows]

    def keeping_seats_for(self, player: int) -> list[str]:
        query = (
            "SELECT name FROM rooms, json_each(iif(json_valid(state), state, '{}'), '$.kept')"
            f" WHERE instr(state, '{_KEPT_SEATS}') AND used > ?2 AND instr(state, ?1)"
            " AND value ->> 0 = ?1"
        )
        since = self.database.clock() - PRIVATE_ROOM_LASTS
        return [name for (name,) in self.database.read(query, (player, since))]

    def add_private(self, name: str, owner: int, origin: str) -> None:
        row = name, owner, self.database.origin_hash(origin), self.database.now()
        with self.database.transaction() as sql:
            sql.execute("INSERT INTO rooms VALUES (?, '{}', ?, ?, ?)", row)

    def save(self, name: str, state: str, owner: int | None) -> None:
        with self.database.transaction() as sql:
            sql.execute(*self._saving(name, state, owner))

    def note(self, name: str, state: str, owner: int | None) -> None:
        self.database.later(*self._saving(name, state, owner))

    def prune(self) -> None:
        """Forget the rooms that nobody can come back to, with their ladders."""
        values = {"now": self.database.clock()}
        self.database.later(
            f"DELETE FROM rooms WHERE NOT {_IS_KEPT}"
            " AND name NOT IN (SELECT room FROM players WHERE gone IS NULL)"
            " AND name NOT IN (SELECT fold(CAST(room AS BLOB)) FROM games WHERE winner IS NULL)",
            values,
        )
        for table in ("ratings", "side_wins"):
            gone = "ladder != '' AND ladder NOT IN (SELECT name FROM rooms)"
            self.database.later(f"DELETE FROM {table} WHERE {gone}", ())
        self.database.later("DELETE FROM removals WHERE until <= :now", values)

    def _saving(self, name: str, state: str, owner: int | None) -> tuple[str, tuple[object, ...]]:
        return (
            "INSERT INTO rooms VALUES (?1, ?2, ?3, NULL, ?4)"
            " ON CONFLICT DO UPDATE SET state = ?2, owner = ?3, used = ?4",
            (name, state, owner, self.database.now() if owner or _KEPT_SEATS in state else None),
        )

    # Removals

    def removals(self) -> list[Removal]:
        query = "SELECT * FROM removals WHERE until > ? ORDER BY until"
        return [Removal(*row) for row in self.database.read(query, (self.database.clock(),))]

    def add_removal(self, removal: Removal) -> None:
        with self.database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO removals VALUES (?, ?, ?, ?, ?, ?)", removal)

    def lift_removal(self, removal: Removal) -> None:
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM removals WHERE room = ? AND player = ?", removal[:2])
