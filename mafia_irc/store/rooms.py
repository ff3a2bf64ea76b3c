"""Private rooms, which outlast emptiness and restarts."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from mafia_irc.store.database import Database, StorageError
from mafia_irc.store.journal import Identity

KEPT_SECONDS = 30 * 86_400


class KeptRoom(NamedTuple):
    owner: Identity
    rule_set: str | None
    changes: Mapping[str, object]  # rule keys, laid over the set


class Rooms:
    """Every method may raise `StorageError`. Rooms are named by their folded names."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, origin: str) -> tuple[int, int]:
        """How many were opened from that address, and how many there are."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM private_rooms WHERE used <= ?", (self._cutoff(),))
            theirs, in_all = sql.execute(
                "SELECT (SELECT count(*) FROM private_rooms WHERE origin = ?),"
                " (SELECT count(*) FROM private_rooms)",
                (self._database.origin_hash(origin),),
            ).fetchone()
        return theirs, in_all

    def add(self, name: str, owner: Identity, origin: str) -> None:
        with self._database.transaction() as sql:
            sql.execute(
                "INSERT INTO private_rooms (name, rules, session, account, origin, used)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (
                    name,
                    _as_json(None, {}),
                    *owner,
                    self._database.origin_hash(origin),
                    self._database.now(),
                ),
            )

    def renew(self, name: str, room: KeptRoom) -> None:
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE private_rooms SET rules = ?, session = ?, used = ?,"
                # The owner may have deleted their account since the room was read.
                " account = (SELECT id FROM accounts WHERE id = ?) WHERE name = ?",
                (
                    _as_json(room.rule_set, room.changes),
                    room.owner.session,
                    self._database.now(),
                    room.owner.account,
                    name,
                ),
            )

    def find(self, name: str) -> KeptRoom | None:
        with self._database.transaction() as sql:
            row = sql.execute(
                "SELECT session, account, rules FROM private_rooms WHERE name = ? AND used > ?",
                (name, self._cutoff()),
            ).fetchone()
        if row is None:
            return None
        try:
            rules = json.loads(row[2])
            return KeptRoom(Identity(*row[:2]), rules["set"], dict(rules["changes"]))
        except (ValueError, TypeError, KeyError):
            raise StorageError("a private room's rules are unreadable") from None

    def _cutoff(self) -> int:
        return self._database.now() - KEPT_SECONDS


def _as_json(rule_set: str | None, changes: Mapping[str, object]) -> str:
    return json.dumps({"set": rule_set, "changes": changes})
