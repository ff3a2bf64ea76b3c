"""From a game's log to IRC: live, to a device that missed some of it, or quoted on request."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from mafia_irc.bot.names import PAGE
from mafia_irc.bot.voice import Voice, by_language
from mafia_irc.ircd.backlog import Position
from mafia_irc.ircd.display import closed_up
from mafia_irc.ircd.model import Device, Line, User, timestamp
from mafia_irc.ircd.typed import ACTION, wrapped
from mafia_irc.ircd.wire.message import NO_TAGS, room_for_text, wrap
from mafia_irc.limits import LOG_PAGE, TEXT_BYTES
from mafia_irc.people.player import SessionKey
from mafia_irc.store.logs import Receipt, Selection
from mafia_irc.table.log import HIDDEN_CHANNELS, Entry, Log
from mafia_irc.table.outlet import Reading
from mafia_irc.words.catalogue import Text, _, lines
from mafia_irc.words.news import News, news

# A position in a log is an entry's number, with that of one of its lines in these low bits.
_LINE_BITS = 10
_ANY_NUMBER = 2**62
_HISTORY = "mafia-irc/history"


def _end_of(entry: int) -> int:
    return ((entry + 1) << _LINE_BITS) - 1


class Bookmark(NamedTuple):
    """Where `!more` goes on."""

    game: int
    wanted: Selection
    backwards: bool


class Delivery:
    def __init__(self, voice: Voice) -> None:
        self._voice, self._server = voice, voice.server
        self.bookmarks: dict[User, Bookmark] = {}
        self.relayed: tuple[Device | None, Mapping[str, str]] = None, NO_TAGS
        """While someone's own line is delivered: the device that has it already, and its tags."""

    def live(self, log: Log, entry: Entry, readers: Collection[User]) -> None:
        receipts: list[Receipt] = []
        but, tags = self.relayed if entry.author is not None else (None, NO_TAGS)
        first, position = entry.number << _LINE_BITS, (log.game, _end_of(entry.number))
        if entry.speaker or entry.player:
            who = entry.player, entry.speaker
            readers = [user for user in readers if not (user.ignored and user.ignores(*who))]
        for group in by_language(readers).values():
            shown = self._lines(entry, group[0], tags)
            for user in group:
                if not entry.channel and user is not group[0]:
                    shown = self._lines(entry, user, tags)
                if not entry.number:
                    user.show_all(shown)
                    continue
                if user.backlog:
                    user.backlog.position = position
                for device in user.devices:
                    if key := not device.arrival and device.key:
                        for at, line in enumerate(shown, first):
                            if device is not but:
                                device.show(line)
                            receipts.append(Receipt(key.id, key.count, at))
                    elif not device.arrival and device is not but:
                        device.show_all(shown)
            if not entry.speaker:
                self._voice.has_told(group, entry.news)
        if receipts:
            log.note_receipts(receipts)

    # Catching up

    def catch_up(self, device: Device, readings: Sequence[Reading], *, is_new_seat: bool) -> bool:
        """A device that counts lines is sent all it missed. Is it now where it left off?"""
        user, key = device.user, device.key
        if key is None:
            device.catch_up()
            return False
        number = device.arrival.last_seen if device.arrival else key.count
        missed: list[tuple[Position, Line]] = []
        starts, is_all = [], False
        for reading in readings:
            known = None if number is None else reading.log.position(key.id, number)
            start = (
                self._start(reading, device, reading is readings[-1]) if known is None else known
            )
            is_all = known is not None and reading.seat_key is not None
            is_afresh = not (known and device.arrival and device.arrival.last_seen is not None)
            if reading.is_slow and is_afresh and PAGE in device.features:
                return self._send_history(device, key, reading)
            starts.append(Receipt(key.id, key.count, start))
            missed += self._after(reading, user, start, is_new_seat and reading.is_running)
        numbers, is_exact = device.catch_up(missed, is_all=is_all)
        for reading, receipt in zip(readings, starts, strict=True):
            self._note(reading.log, key, receipt, missed, numbers)
            if user.backlog and not reading.is_running:  # what is said next comes after that game
                end = reading.log.game, _end_of(reading.log.last)
                user.backlog.position = max(user.backlog.position, end)
        return is_exact

    def _send_history(self, device: Device, key: SessionKey, reading: Reading) -> bool:
        """A slow game from its beginning, between two marks, for a page to show and filter.

        Its lines are read later, so what the reader is entitled to is settled here.
        """
        log, user, spans = reading.log, device.user, tuple(reading.spans)
        wanted = Selection(before=log.last + 1, but_from=user.ignored)
        sent = log.time_of_last(spans, wanted._replace(before=log.reader(user.id).seen + 1))
        seat_key = reading.seat_key() if reading.seat_key else None

        def mark(at: int, value: str) -> tuple[Position, Line]:
            now, speaker = self._server.wall_clock(), self._voice.speaker
            return (log.game, at), Line(now, speaker, "TAGMSG", (user.nick,), {_HISTORY: value})

        def history() -> Iterator[tuple[Position, Line]]:
            yield mark(0, json.dumps({"game": log.game, "sent": timestamp(sent)}))
            for entry in log.read_on(spans, wanted):
                told = entry.with_key(seat_key) if entry.is_card and reading.seat_key else entry
                yield from self._as_logged(log, told, user)

        start, end = Receipt(key.id, key.count, 0), _end_of(log.last)
        numbers, is_exact = device.catch_up([mark(end, "")], is_all=True, history=history())
        # A page that is cut off before it has a line from after the end is sent it whole again.
        log.note_receipts([start, *(Receipt(key.id, number + 1, end) for number in numbers)])
        return is_exact

    def _as_logged(self, log: Log, entry: Entry, user: User) -> Iterator[tuple[Position, Line]]:
        for at, line in enumerate(self._lines(entry, user), entry.number << _LINE_BITS):
            line.time = entry.time
            yield (log.game, at), line

    def rewind(self, device: Device, log: Log) -> None:
        """Its later numbers will be given to other lines, whether or not it reads that log now."""
        if device.key and (known := log.position(device.key.id, device.key.count)) is not None:
            log.note_receipts([Receipt(device.key.id, device.key.count, known)])

    def _start(self, reading: Reading, device: Device, is_latest: bool) -> int:
        """For a device that gives no number, or has no receipt for it in that log."""
        log, backlog, arrival = reading.log, device.user.backlog, device.arrival
        was_offline = arrival is not None and arrival.last_seen is not None
        if reading.is_running or was_offline:
            return 0
        if arrival and is_latest and backlog and device.key:
            # The backlog knows of their other devices, and the receipts outlast a restart.
            was_here = backlog.position[0] == log.game
            if was_here or log.position(device.key.id, _ANY_NUMBER) is not None:
                return 0
        return _end_of(log.reader(device.user.id).seen)

    def _after(
        self, reading: Reading, user: User, start: int, is_new_seat: bool
    ) -> Iterator[tuple[Position, Line]]:
        """With a new seat comes all that it heard earlier, but for what they heard themselves."""
        log, spans = reading.log, reading.spans
        after = 0 if is_new_seat else max(0, (start >> _LINE_BITS) - 1)
        for entry in log.read(spans, Selection(after, but_from=user.ignored))[0]:
            is_news = is_new_seat and not any(span.covers(entry) for span in spans[:-1])
            if (
                entry.is_card
                and reading.seat_key
                and (is_news or entry.number << _LINE_BITS > start)
            ):
                entry = entry.with_key(reading.seat_key())
            for position, line in self._as_logged(log, entry, user):
                if position[1] > start or is_news:
                    yield position, line

    def _note(
        self,
        log: Log,
        key: SessionKey,
        start: Receipt,
        missed: Sequence[tuple[Position, Line]],
        numbers: Sequence[int],
    ) -> None:
        sent = zip((position for position, _line in missed), numbers, strict=False)
        receipts = [start, *(Receipt(key.id, n, at) for (game, at), n in sent if game == log.game)]
        log.note_receipts([*receipts, receipts[-1]._replace(position=_end_of(log.last))])

    # Quoting

    def missed_talk(self, user: User, reading: Reading) -> News | None:
        """After a crash their cursor may lag, but they had read up to their own last line."""
        log, spans = reading.log, reading.spans
        own, _more = log.read(spans, Selection(speaker=user.nick), 1)
        seen = max([log.reader(user.id).seen, *(entry.number for entry in own)])
        mark = Bookmark(log.game, Selection(seen, only_own_words=True), backwards=True)
        return self.quote(user, reading, mark, _("What you may have missed:"))

    def quote(
        self, user: User, reading: Reading, mark: Bookmark, heading: Text | None = None
    ) -> News | None:
        """One page of the log, or None if there is no such line. `!more` goes on from it."""
        wanted = mark.wanted._replace(but_from=user.ignored)
        entries, more = reading.log.read(reading.spans, wanted, LOG_PAGE, mark.backwards)
        if not entries:
            return None
        if mark.backwards:
            wanted = mark.wanted._replace(before=entries[0].number)
            rest = _("{count} more before these: type !more.", count=more)
        else:
            wanted = mark.wanted._replace(after=entries[-1].number)
            rest = _("{count} more after these: type !more.", count=more)
        self.bookmarks[user] = mark._replace(wanted=wanted)
        rows = (row for entry in entries for row in _quoted(entry, user.language))
        return news(lines(heading, *rows, rest if more else None), "log", game=mark.game, more=more)

    def _lines(self, entry: Entry, reader: User, tags: Mapping[str, str] = NO_TAGS) -> list[Line]:
        target, server = entry.channel or reader.nick, self._server
        if not entry.speaker:
            return self._voice.lines(
                entry.news, reader.language, target, is_personal=entry.is_personal
            )
        source = server.find(entry.speaker)
        if source is None or (source.host != entry.cloak if entry.cloak else not source.is_bot):
            source = server.stand_in(entry.speaker, entry.cloak)
        command, now = "NOTICE" if entry.is_notice else "PRIVMSG", server.wall_clock()
        pieces = wrapped(
            entry.news.text.render(reader.language), room_for_text(source.prefix, command, target)
        )
        return [Line(now, source, command, (target, piece), tags) for piece in pieces]


def _quoted(entry: Entry, language: str) -> Iterator[str]:
    place = entry.channel if entry.channel in HIDDEN_CHANNELS else ""
    return quoted(entry.news.text.render(language), entry.speaker, place)


def quoted(text: str, speaker: str, place: str) -> Iterator[str]:
    """Every row starts with who said it, so that nobody's text can pass for another's.

    A will or a whisper is in the moderator's words, so a row that goes on with those is marked.
    """
    lead = f"| [{place}] " if place else "| "
    if speaker:
        lead += f"* {speaker} " if text.startswith(ACTION) else f"<{speaker}> "
    goes_on = lead if speaker else f"{lead}… "
    for row in text.removeprefix(ACTION).split("\n"):
        pieces = wrap(closed_up(row), TEXT_BYTES - len(goes_on.encode()))
        yield from ((goes_on if at else lead) + piece for at, piece in enumerate(pieces))
