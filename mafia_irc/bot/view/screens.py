"""Keeping each client's `legal` event and view up to date, at the least cost."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial

from twisted.internet.interfaces import IDelayedCall

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.commands import legal
from mafia_irc.bot.commands.request import Command
from mafia_irc.bot.continuation import EVENT_BYTES, as_tags
from mafia_irc.bot.names import PAGE
from mafia_irc.bot.view import board, offers, own, records, setup
from mafia_irc.bot.view.blocks import Block, Encoded, encode, lasting
from mafia_irc.bot.view.scene import (
    Hall,
    Scene,
    Table,
    Viewer,
    ending_of,
    hosts_beside,
    table_of,
)
from mafia_irc.bot.voice import Voice
from mafia_irc.faults import contained, log_fault
from mafia_irc.game.events import Began, Ended
from mafia_irc.ircd.model import User
from mafia_irc.words.news import News

EARLIER_PIECE = "mafia-irc/view-piece"

_PIECE = EVENT_BYTES // 4 - len(EARLIER_PIECE)  # characters: none takes over four bytes, escaped
_WANTED = frozenset({PAGE, legal.CAPABILITY})

# What may be out of date, besides the votes. Plain bits, since each reader of each line has some.
_VOTES, _MOVE, _BOARD, _ALL = 0b000, 0b001, 0b010, 0b111


@dataclass(slots=True)
class _Screen:
    """What one person was last sent. The parts are encoded."""

    viewer: Viewer | None = None
    legal: object = None
    board: Encoded | None = None
    votes: str = "null"
    own: Encoded | None = None
    turn: Encoded | None = None
    ending: tuple[int, Began, Ended] | None = None
    """Of the last game that they saw end, until the next begins."""
    ended_at: Table | None = None
    is_replaying: bool = False


class Screens:
    """Looks again at whoever the moderator has spoken to.

    Nothing that a person may see or do changes without their being told something, so the rest of
    the moderator need not know of this; and the moment of sending can give nothing away.
    """

    def __init__(
        self,
        hall: Hall,
        commands: Mapping[str, Command],
        voice: Voice,
        asker: Callable[[User], Asker],
    ) -> None:
        self._hall, self._voice, self._asker = hall, voice, asker
        self._commands = commands
        self._words = encode(offers.command_words(commands), "en")
        self._screens: dict[User, _Screen] = {}
        self._due: dict[User, int] = {}
        self._timer: IDelayedCall | None = None

    def told(self, readers: Collection[User], what: News) -> None:
        watchers = [reader for reader in readers if not _WANTED.isdisjoint(reader.capabilities)]
        event: records.Event = what.event or {"type": None}
        if watchers:
            self._mark_all(watchers, what, event)
        # A newcomer finds no seat, and nobody else hears.
        if event["type"] == "room" and len(readers) == 1:
            for host in hosts_beside(self._hall, *readers):
                if PAGE in host.capabilities:
                    self._mark(host, _ALL)

    def afresh(self, person: User) -> None:
        """They have a new connection, which knows nothing."""
        if old := self._screens.get(person):
            self._screens[person] = _Screen(ending=old.ending, ended_at=old.ended_at)
        if not _WANTED.isdisjoint(person.capabilities):
            self._mark(person, _ALL)

    def forget(self, person: User) -> None:
        self._screens.pop(person, None)
        self._due.pop(person, None)

    def send(self) -> None:
        """To each for whom something has changed."""
        if not self._timer:
            return
        if self._timer.active():
            self._timer.cancel()
        due, self._due, self._timer = self._due, {}, None
        shared = _Shared(self._hall)
        readers: dict[str, list[User]] = {}
        for person, stale in due.items():
            try:
                if changes := self._refresh(person, stale, shared):
                    readers.setdefault(changes, []).append(person)
            except Exception as error:
                log_fault("a view", error)
        for changes, alike in readers.items():
            show(self._voice, alike, changes)

    def _mark_all(self, readers: Collection[User], what: News, event: records.Event) -> None:
        kind, (stale, mover, for_mover) = event["type"], _reach(event)
        endings: records.Endings = partial(ending_of, self._hall)
        if kind == "end":
            endings = cache(endings)
        for reader in readers:
            self._mark(reader, for_mover if reader.nick == mover else stale)
            if kind == "status":  # they may be starting afresh
                self._screens[reader].legal = None
            elif stale == _ALL and PAGE in reader.capabilities:
                with contained("a page's answer"):
                    self._note(reader, what, event, endings)

    def _mark(self, person: User, stale: int) -> None:
        if person not in self._screens:
            self._screens[person], stale = _Screen(), _ALL
        self._due[person] = stale | self._due.get(person, 0)
        if not self._timer:
            self._timer = self._voice.server.clock.callLater(0, self.send)

    def _note(
        self, reader: User, what: News, event: records.Event, endings: records.Endings
    ) -> None:
        screen, kind = self._screens[reader], event["type"]
        blocks: Iterable[Block] = ()
        if kind in ("end", "seat") and event.get("winner") and (ended := endings(event["game"])):
            screen.ending, screen.ended_at = (event["game"], *ended), None
            screen.is_replaying = False
        elif kind == "replay":
            screen.is_replaying = True
        elif kind == "story" and screen.is_replaying:
            blocks = records.chapter(what)
        elif kind == "stats":
            blocks = records.record(event)
        elif kind == "top":
            blocks = records.leaderboard(event, reader.nick)
        elif kind == "games":
            blocks = records.past_games(event, endings)
        elif kind == "dealable":
            blocks = [setup.enough_for(event["fewest"])]
        if blocks:
            show(self._voice, [reader], f'"answer":{encode([*blocks], reader.language)}')

    def _refresh_legal(self, person: User, screen: _Screen, viewer: Viewer) -> None:
        event = viewer.legal.event(viewer.turn, person.language)
        if event != screen.legal:
            screen.legal = event
            for tags in as_tags(event):
                self._voice.signal([person], legal.CAPABILITY, tags)

    def _refresh(self, person: User, stale: int, shared: "_Shared") -> str:
        """Gives the parts of their view that have changed."""
        screen, viewer = self._screens[person], None
        if stale == _ALL:
            viewer = screen.viewer = Viewer(self._hall, self._asker(person), self._commands)
        elif stale & _MOVE and screen.viewer:
            viewer = screen.viewer.after_own_move()
        if viewer and legal.CAPABILITY in person.capabilities:
            self._refresh_legal(person, screen, viewer)
        if PAGE not in person.capabilities:
            return ""
        table, language = table_of(self._hall, person), person.language
        changes = [] if screen.own else [f'"afresh":{self._words}']
        if (votes := shared.votes(table, language)) != screen.votes:
            changes.append(f'"votes":{votes}')
            screen.votes = votes
        if stale & _BOARD:
            public = shared.board(table, language, screen.board)
            changes += changed_parts(screen.board or {}, public)
            screen.board = public
        if viewer and stale == _ALL:
            parts = own.parts(viewer, shared.scene(table))
            parts |= {"ending": _ending(screen, viewer, table), "language": language}
            before, screen.own = screen.own, Encoded(parts, language, screen.own)
            changes += changed_parts(before or {}, screen.own)
        if viewer:
            before, screen.turn = (
                screen.turn,
                Encoded(own.turn(viewer, shared.scene(table)), language),
            )
            changes += changed_parts(before or {}, screen.turn)
        return ",".join(changes)


def show(voice: Voice, readers: Collection[User], parts: str, needs: str = PAGE) -> None:
    text = f"{{{parts}}}"
    for start in range(0, len(text), _PIECE):
        tag = EARLIER_PIECE if start + _PIECE < len(text) else PAGE
        voice.signal(readers, needs, {tag: text[start : start + _PIECE]})


class _Shared:
    """What is the same for several people is worked out once."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._scenes: dict[Table, Scene] = {}
        self._votes: dict[tuple[Table | None, str], str] = {}
        self._boards: dict[tuple[Table | None, str], Encoded] = {}

    def scene(self, table: Table | None) -> Scene | None:
        if table and table not in self._scenes:
            self._scenes[table] = Scene(self._hall, table)
        return self._scenes[table] if table else None

    def votes(self, table: Table | None, language: str) -> str:
        if (table, language) not in self._votes:
            scene = self.scene(table)
            self._votes[table, language] = encode(scene and board.votes(scene), language)
        return self._votes[table, language]

    def board(self, table: Table | None, language: str, old: Encoded | None) -> Encoded:
        if (table, language) not in self._boards:
            scene = self.scene(table)
            self._boards[table, language] = Encoded(
                board.parts(scene) if scene else {}, language, old
            )
        return self._boards[table, language]


def _reach(event: records.Event) -> tuple[int, str | None, int]:
    """How much it changes for its readers; and who made the move, and how much for them."""
    match event["type"]:
        case "vote" | "unvote":
            return _VOTES, event["voter"], _MOVE
        case "voted":
            return _VOTES, event["nick"], _MOVE
        case "whisper":
            return _VOTES, event["nick"], _ALL
        case "request" if event["kind"] == "skip":
            return _VOTES, event["nick"], _MOVE
        case "reminder":
            return _VOTES, None, _VOTES
        case "claim":
            return _BOARD, event["nick"], _ALL
    return _ALL, None, _ALL


def _ending(screen: _Screen, viewer: Viewer, table: Table | None) -> Block:
    """It stays until the next game begins, or they go to another table."""
    if viewer.game or screen.ended_at not in (None, table):
        screen.ending = screen.ended_at = None
    if not screen.ending:
        return None
    screen.ended_at = table
    return lasting(records.ending, *screen.ending, viewer.nick)


def changed_parts(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    yield from (f'"{name}":null' for name in old if name not in new)
    yield from (f'"{name}":{part}' for name, part in new.items() if old.get(name, "null") != part)
