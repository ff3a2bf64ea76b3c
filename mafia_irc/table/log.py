"""A game's log: all that is told or said at its table, in order, each entry with its audience.

An audience is a set of bits: one for each seat, and two for spectators. A reader has spans, which
say which bits were theirs when, so nobody who comes later is let into an earlier entry.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from mafia_irc.game.rules import MAX_SEATS
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.limits import HISTORY_PIECE, SPANS_PER_READER, UNSAVED_CHANGES
from mafia_irc.people.names import fold_name
from mafia_irc.store.logs import EntryRow, Logs, Receipt, Selection, Span
from mafia_irc.words import cards
from mafia_irc.words.catalogue import text_from
from mafia_irc.words.news import News

SEATS = (1 << MAX_SEATS) - 1
SPECTATORS = 1 << MAX_SEATS
SPECTATORS_IN_DEAD = SPECTATORS << 1
EVERYONE = SEATS | SPECTATORS

DEAD_CHANNEL = "#dead"
HIDDEN_CHANNELS = (*TEAM_CHANNELS, DEAD_CHANNEL)

_encode = msgspec.json.Encoder(enc_hook=str).encode


def seats_audience(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


@dataclass(slots=True)
class Entry:
    audience: int
    channel: str
    """Empty for a private message."""
    news: News
    is_personal: bool = False
    """It is shown as for its reader alone."""
    speaker: str = ""
    """Empty for the moderator."""
    cloak: str = ""
    """A person's, and empty for a computer."""
    author: int | None = None
    is_notice: bool = False
    number: int = 0
    """From 1, once it is written. It is never shown, since a gap would tell of a secret."""
    day: int = 0
    time: float = 0
    player: int | None = None
    """Whose own words it holds: their talk, whisper or will."""
    after: int = 0
    """For talk, how many of the game's events came before it. Like `number`, it is never shown."""

    @property
    def is_card(self) -> bool:
        """It tells a role. It is written with no seat key, and given one when it is sent."""
        return (
            not self.channel and self.news.event is not None and self.news.event["type"] == "role"
        )

    def with_key(self, key: str | None) -> "Entry":
        return replace(self, news=cards.with_key(self.news, key))


@dataclass(slots=True)
class Reader:
    spans: list[Span] = field(default_factory=list)
    seen: int = 0
    """Their cursor. A device that counts lines has its own, in the receipts."""
    follows: bool = True
    """They have not walked away, so they are sent what they miss."""

    @property
    def audience(self) -> int:
        """What they are part of now."""
        return sum(span.audience for span in self.spans if span.until is None)


class Log:
    """Reading may raise `StorageError`."""

    def __init__(self, store: Logs, game: int) -> None:
        self._store = store
        self.game = game
        self.last = store.last_number(game)
        self._readers: dict[int, Reader] = {}
        self._has_every_reader = not self.last  # so a new game asks the store for none

    # Writing

    def write(self, entries: Sequence[Entry]) -> None:
        """Within a move's transaction. `committed` must follow."""
        self._store.add([self._row(entry, n) for n, entry in enumerate(entries, self.last + 1)])

    def committed(self, entries: Sequence[Entry]) -> None:
        self.last += len(entries)

    @property
    def has_room(self) -> bool:
        """False once too much is waiting for a disk that cannot be written."""
        return len(self._store.database.unsaved) < UNSAVED_CHANGES

    def write_later(self, entry: Entry) -> None:
        """For what goes on even while the disk is full."""
        self.last += 1
        self._store.add_later(self._row(entry, self.last))

    def _row(self, entry: Entry, number: int) -> EntryRow:
        entry.number, entry.time = number, self._store.database.clock()
        body = _encode((*entry.news, entry.is_personal, entry.cloak, entry.is_notice, entry.after))
        where = entry.audience, entry.channel, entry.speaker, entry.author
        return EntryRow(self.game, number, entry.day, entry.time, *where, body, entry.player)

    # Reading

    def read(
        self, spans: Sequence[Span], wanted: Selection, most: int | None = None, latest: bool = True
    ) -> tuple[list[Entry], int]:
        """The one read: what those spans cover, and how many more of that there are."""
        rows, more = self._store.select(self.game, spans, wanted, most, latest=latest)
        return [_entry(row) for row in rows], more

    def read_on(self, spans: Sequence[Span], wanted: Selection) -> Iterator[Entry]:
        """All of that, fetched a piece at a time as it is used."""
        while rows := self._select(spans, wanted, HISTORY_PIECE, latest=False):
            yield from map(_entry, rows)
            wanted = wanted._replace(after=rows[-1].number)

    def time_of_last(self, spans: Sequence[Span], wanted: Selection) -> float:
        return next((row.time for row in self._select(spans, wanted, 1, latest=True)), 0)

    def _select(
        self, spans: Sequence[Span], wanted: Selection, most: int, *, latest: bool
    ) -> list[EntryRow]:
        return self._store.select(self.game, spans, wanted, most, latest=latest, counts=False)[0]

    def speaker_called(self, name: str, spans: Sequence[Span]) -> str | None:
        """Among those whom these spans hear."""
        speakers = self._store.speakers(self.game, spans)
        return next(
            (speaker for speaker in speakers if fold_name(speaker) == fold_name(name)), None
        )

    def lines_said(self) -> dict[tuple[int, str], int]:
        return self._store.lines_said(self.game)

    def position(self, key: int, number: int) -> int | None:
        return self._store.position(self.game, key, number)

    def note_receipts(self, receipts: Sequence[Receipt]) -> None:
        self._store.note_receipts(self.game, receipts)

    # Readers

    def reader(self, player: int) -> Reader:
        if player not in self._readers:
            stored = None if self._has_every_reader else self._store.reader(self.game, player)
            if stored is None:
                return Reader(seen=self.last)
            self._readers[player] = Reader(*stored)
        return self._readers[player]

    def admit(self, player: int, audience: int, seen: int | None = None) -> None:
        """From now on they are of that audience and no other. A seat's begins with the game."""
        reader = self._readers[player] = self.reader(player)
        if (reader.audience, reader.follows, seen) == (audience, True, None):
            return
        spans = [
            span._replace(until=self.last) if span.until is None else span for span in reader.spans
        ]
        if audience:
            spans.append(Span(audience, 0 if audience & SEATS else self.last))
        heard = [span for span in spans if span.until != span.since or span.audience & SEATS]
        reader.spans, reader.follows = heard[-SPANS_PER_READER:], True
        reader.seen = reader.seen if seen is None else seen
        self.save(player)

    def mark_seen(self, player: int) -> None:
        if reader := self._readers.get(player):
            reader.seen = self.last

    def save(self, player: int) -> None:
        if reader := self._readers.get(player):
            self._store.note_reader(self.game, player, reader.spans, reader.seen, reader.follows)

    def release(self, player: int) -> None:
        """They are no longer at the table, so the store alone knows of them."""
        self.save(player)
        if self._readers.get(player) and not self._readers[player].audience & SEATS:
            self.forget(player)

    def forget(self, player: int) -> None:
        self._readers.pop(player, None)
        self._has_every_reader = False

    # Those who know too much to be substitutes

    def note_insider(self, player: int, addresses: Iterable[str], *, had_seat: bool) -> None:
        self._store.note_insider(self.game, player, addresses, had_seat=had_seat)

    def forget_watcher(self, player: int) -> None:
        self._store.forget_watcher(self.game, player)

    def is_insider(self, player: int, addresses: Sequence[str], *, by_watching: bool) -> bool:
        return self._store.is_insider(self.game, player, addresses, by_watching=by_watching)


def _entry(row: EntryRow) -> Entry:
    text, event, is_personal, cloak, is_notice, after = msgspec.json.decode(row.body)
    news = News(text_from(text), event)
    entry = Entry(row.audience, row.channel, news, is_personal, row.speaker, cloak, row.author)
    entry.is_notice, entry.number, entry.day, entry.time = is_notice, row.number, row.day, row.time
    entry.player, entry.after = row.player, after
    return entry
