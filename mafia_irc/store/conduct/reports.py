"""What players have told the operators about each other.

A report gets its number only once its games are over, so not even a gap shows that it is there.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from mafia_irc.limits import REPORT_LASTS, REPORTS
from mafia_irc.store.database import Database

_OPEN = f"FROM reports WHERE number NOT NULL AND made > :now - {REPORT_LASTS}"
_FIELDS = "made, reporter, reporter_nick, player, nick, cloaks, reason, games, lines, number"


class Said(NamedTuple):
    """A line of talk."""

    time: float
    player: int | None
    nick: str
    place: str
    text: str


class Report(NamedTuple):
    made: float
    reporter: int
    reporter_nick: str
    player: int
    nick: str
    cloaks: str
    reason: str
    games: Collection[int]
    """The running ones whose secrets it could hold."""
    lines: Sequence[Said]
    number: int | None = None


class Reports:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, report: Report) -> None:
        lists = (
            msgspec.json.encode(part).decode() for part in (sorted(report.games), report.lines)
        )
        with self._database.transaction() as sql:
            statement = f"INSERT INTO reports ({_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)"
            sql.execute(statement, (*report[:-3], *lists))

    @property
    def is_full(self) -> bool:
        return bool(self._database.value("SELECT count(*) FROM reports") >= REPORTS)

    def latest(self, most: int) -> list[Report]:
        """Of those that may be read, the latest first."""
        return self._read("", most)

    def get(self, number: int) -> Report | None:
        return next(iter(self._read("AND number = :n", 1, n=min(number, 2**62))), None)

    def count(self) -> int:
        """Those that may be read."""
        self._open()
        return int(self._database.value(f"SELECT count(*) {_OPEN}", {"now": self._database.now()}))

    def prune(self) -> bool:
        """Whether any had run out."""
        due = (self._database.now() - REPORT_LASTS,)
        if not self._database.value("SELECT 1 FROM reports WHERE made <= ? LIMIT 1", due):
            return False
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM reports WHERE made <= ?", due)
        return True

    def _read(self, condition: str, most: int, **values: object) -> list[Report]:
        self._open()
        rows = self._database.read(
            f"SELECT {_FIELDS} {_OPEN} {condition} ORDER BY number DESC LIMIT {most}",
            {"now": self._database.now(), **values},
        )
        return [
            report._replace(
                games=msgspec.json.decode(row[7]),
                lines=msgspec.json.decode(row[8], type=list[Said]),
            )
            for row in rows
            for report in [Report(*row)]
        ]

    def _open(self) -> None:
        """Number those whose games have ended."""
        ready = self._database.read(
            "SELECT rowid FROM reports WHERE number IS NULL AND NOT EXISTS ("
            " SELECT 1 FROM json_each(reports.games) JOIN games ON games.id = value"
            " WHERE winner IS NULL) ORDER BY made"
        )
        for row in ready:
            self._database.later(
                "UPDATE reports SET number = (SELECT coalesce(max(number), 0) + 1 FROM reports)"
                " WHERE rowid = ? AND number IS NULL",
                row,
            )
