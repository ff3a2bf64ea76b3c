"""What was said at each game, who may read it, and how far they have. It is erased in time."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from mafia_irc.store.conduct.ignores import Ignored
from mafia_irc.store.database import Database

_ADD_ENTRY = "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_RECEIPTS = (
    "INSERT INTO receipts SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM receipts WHERE game = ?1"
)


class EntryRow(NamedTuple):
    game: int
    number: int
    day: int
    time: float
    audience: int
    channel: str
    speaker: str
    author: int | None
    body: bytes
    player: int | None = None


class Addressed(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def audience(self) -> int: ...


class Span(NamedTuple):
    """Of the entries after `since` and up to `until`, those for any of `audience`."""

    audience: int
    since: int
    until: int | None = None

    def covers(self, row: Addressed) -> bool:
        is_within = row.number > self.since and (self.until is None or row.number <= self.until)
        return is_within and bool(row.audience & self.audience)


class Selection(NamedTuple):
    """Which of the entries that someone may read are wanted."""

    after: int = 0
    before: int = 2**62
    day: int | None = None
    speaker: str | None = None
    player: int | None = None
    """With `speaker`, the words of either. A whisper or a will has a player and no speaker."""
    only_own_words: bool = False
    """Talk, and also whispers and wills."""
    but_from: Ignored = frozenset()
    sent_to: int | None = None
    """Of the stored entries, none whose author this player had already begun to ignore."""

    def covers(self, row: EntryRow) -> bool:
        return (
            self.after < row.number < self.before
            and self.day in (None, row.day)
            and (self.speaker in (None, row.speaker) or row.player == (self.player or 0))
            and bool(row.speaker or row.player or not self.only_own_words)
        )


class Receipt(NamedTuple):
    """A key was sent the line at that position in the log, under that number."""

    key: int
    number: int
    position: int


class Logs:
    """Reads include what could not be written yet. They, and `add`, may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    # Entries

    def add(self, rows: Sequence[EntryRow]) -> None:
        with self.database.transaction() as sql:
            sql.executemany(_ADD_ENTRY, rows)

    def add_later(self, row: EntryRow) -> None:
        self.database.later(_ADD_ENTRY, row)

    def last_number(self, game: int) -> int:
        return self.database.value("SELECT max(number) FROM entries WHERE game = ?", (game,)) or 0

    def select(
        self,
        game: int,
        spans: Sequence[Span],
        wanted: Selection,
        most: int | None,
        *,
        latest: bool,
        counts: bool = True,
    ) -> tuple[list[EntryRow], int]:
        """In order: at most so many, the latest or the earliest. And how many more there are.

        That takes a pass over them all, and is not to be relied on unless it `counts`.
        """
        source = (
            f"FROM entries WHERE game = :game AND ({_within(spans)}) AND number > :after"
            " AND number < :before AND day = coalesce(:day, day)"
            " AND (speaker = coalesce(:speaker, speaker) OR player = :player)"
            " AND (speaker != '' OR player NOT NULL OR NOT :only_own_words)"
        )
        if wanted.but_from:
            source += (
                " AND coalesce(player, 0) NOT IN (SELECT value FROM json_each(:but_from))"
                " AND fold(CAST(speaker AS BLOB)) NOT IN (SELECT value FROM json_each(:but_from))"
            )
        if wanted.sent_to:
            ignoring = "SELECT 1 FROM ignores WHERE ignores.player = :sent_to AND since <= time"
            source += (
                f" AND NOT EXISTS ({ignoring} AND name = fold(CAST(speaker AS BLOB)))"
                f" AND NOT EXISTS ({ignoring} AND other = entries.player)"
            )
        values = {"game": game, **wanted._asdict(), "but_from": json.dumps([*wanted.but_from])}
        order = f"ORDER BY number {'DESC' if latest else ''} LIMIT {most or -1}"
        rows = [EntryRow(*row) for row in self.database.read(f"SELECT * {source} {order}", values)]
        count = len(rows)
        if most and counts:
            count = self.database.value(f"SELECT count(*) {source}", values)
        for row in self._unsaved(_ADD_ENTRY, game):
            is_heard = wanted.but_from.isdisjoint((row.player, self.database.fold(row.speaker)))
            if is_heard and wanted.covers(row) and any(span.covers(row) for span in spans):
                rows.append(row)
                count += 1
        rows = sorted(sorted(rows, reverse=latest)[:most])
        return rows, count - len(rows)

    def speakers(self, game: int, spans: Sequence[Span]) -> list[str]:
        query = f"SELECT DISTINCT speaker FROM entries WHERE game = ? AND ({_within(spans)})"
        return [speaker for (speaker,) in self.database.read(query, (game,))]

    def lines_said(self, game: int) -> dict[tuple[int, str], int]:
        """By author and channel."""
        query = (
            "SELECT author, channel, count(*) FROM entries"
            " WHERE game = ? AND author NOT NULL GROUP BY 1, 2"
        )
        return {(by, where): count for by, where, count in self.database.read(query, (game,))}

    # Readers

    def reader(self, game: int, player: int) -> tuple[list[Span], int, bool] | None:
        """What they may read, the last entry that they have seen, and if they want the rest."""
        query = "SELECT spans, seen, follows FROM readers WHERE game = ? AND player = ?"
        for spans, seen, follows in self.database.read(query, (game, player)):
            return [Span(*span) for span in json.loads(spans)], seen, bool(follows)
        return None

    def note_reader(
        self, game: int, player: int, spans: Sequence[Span], seen: int, follows: bool
    ) -> None:
        self.database.later(
            "INSERT INTO readers SELECT id, ?1, ?2, ?3, ?4 FROM games WHERE id = ?5 AND has_log"
            " ON CONFLICT DO UPDATE SET spans = ?2, seen = ?3, follows = ?4",
            (player, json.dumps(spans), seen, follows, game),
        )

    def games_of(self, player: int, most: int, room: str | None = None) -> list[tuple[int, str]]:
        """The latest that they may read of, with their rooms, the last first. `room` is folded."""
        return self.database.read(
            "SELECT game, room FROM readers JOIN games ON id = game WHERE player = ?1"
            " AND (?3 IS NULL OR fold(CAST(room AS BLOB)) = ?3) ORDER BY game DESC LIMIT ?2",
            (player, most, room),
        )

    def running_games_of(self, player: int, audience: int) -> list[int]:
        """Those in which they have been part of that audience."""
        rows = self.database.read(
            "SELECT DISTINCT game FROM readers JOIN games ON games.id = game, json_each(spans)"
            " WHERE player = ? AND winner IS NULL AND value ->> 0 & ?",
            (player, audience),
        )
        return [game for (game,) in rows]

    def unseen_endings(self, player: int) -> list[tuple[int, str]]:
        """The slow games that ended while they were away, with their rooms, the oldest first."""
        return self.database.read(
            "SELECT game, room FROM readers JOIN games ON id = game"
            " WHERE player = ? AND follows AND deadline NOT NULL AND winner NOT NULL"
            " AND seen < (SELECT max(number) FROM entries WHERE game = id) ORDER BY game",
            (player,),
        )

    def forget_reader(self, player: int) -> None:
        self.database.later("DELETE FROM readers WHERE player = ?", (player,))

    # Insiders

    def note_insider(
        self, game: int, player: int, addresses: Iterable[str], *, had_seat: bool
    ) -> None:
        for address in ("", *addresses):
            statement = "INSERT OR IGNORE INTO insiders VALUES (?, ?, ?, ?)"
            self.database.later(statement, (game, player, had_seat, address))

    def forget_watcher(self, game: int, player: int) -> None:
        statement = "DELETE FROM insiders WHERE game = ? AND player = ? AND NOT had_seat"
        self.database.later(statement, (game, player))

    def is_insider(
        self, game: int, player: int, addresses: Sequence[str], *, by_watching: bool
    ) -> bool:
        """They are one, or have one's address."""
        query = (
            "SELECT 1 FROM insiders WHERE game = ? AND (had_seat OR ?)"
            " AND (player = ? OR address IN (SELECT value FROM json_each(?))) LIMIT 1"
        )
        return bool(self.database.value(query, (game, by_watching, player, json.dumps(addresses))))

    # Receipts

    def note_receipts(self, game: int, receipts: Sequence[Receipt]) -> None:
        self.database.later(_ADD_RECEIPTS, (game, msgspec.json.encode(receipts).decode()))

    def position(self, game: int, key: int, number: int) -> int | None:
        """How far a key has read, if that is the last number that it saw.

        A key that resumes is sent the same numbers again, so the latest receipt counts.
        """
        unsaved = [lines for _game, lines in self._unsaved(_ADD_RECEIPTS, game)]
        before = 2**62
        while True:
            for lines in reversed(unsaved):
                for receipt in map(Receipt._make, reversed(json.loads(lines))):
                    if receipt.key == key and receipt.number <= number:
                        return receipt.position
            rows = self.database.read(
                "SELECT number, lines FROM receipts WHERE game = ? AND number < ?"
                " AND instr(lines, ?) ORDER BY number DESC LIMIT 50",
                (game, before, str(key)),
            )
            if not rows:
                return None
            before, unsaved = rows[-1][0], [lines for _number, lines in reversed(rows)]

    # Erasing

    def oldest_finished(self) -> tuple[int, int] | None:
        """Of the games that still have a log: its number, and when it ended."""
        query = (
            "SELECT id, ended FROM games WHERE has_log AND ended NOT NULL ORDER BY ended LIMIT 1"
        )
        return next(iter(self.database.read(query)), None)

    def erase(self, game: int) -> None:
        """With the text of the moves that hold any, such as a will."""
        with self.database.transaction() as sql:
            for table in ("entries", "readers", "receipts"):
                sql.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
            sql.execute(
                "UPDATE events SET fields = json_replace(fields, '$.text', '') WHERE game = ?"
                " AND iif(json_valid(fields), fields ->> '$.text', '') != ''",
                (game,),
            )
            sql.execute("UPDATE games SET has_log = 0 WHERE id = ?", (game,))

    def _unsaved(self, statement: str, game: int) -> Iterable[Any]:
        rows: Iterable[Any] = (row for sql, row in self.database.unsaved if sql is statement)
        return [row for row in rows if row[0] == game]


def _within(spans: Sequence[Span]) -> str:
    return " OR ".join(
        f"audience & {audience} AND number > {since}"
        + ("" if until is None else f" AND number <= {until}")
        for audience, since, until in spans or [Span(0, 0)]
    )
