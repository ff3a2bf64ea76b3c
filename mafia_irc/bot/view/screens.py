"""Keeping each client's `legal` event and view up to date, at the least cost."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, partial
from typing import TypeVar

from twisted.internet.interfaces import IDelayedCall

from mafia_irc.bot.commands import legal
from mafia_irc.bot.commands.request import Command
from mafia_irc.bot.continuation import EVENT_BYTES
from mafia_irc.bot.view import board, own, records, setup
from mafia_irc.bot.view.blocks import Block, encoded
from mafia_irc.bot.view.scene import (
    Hall,
    Scene,
    Table,
    Viewer,
    ending_of,
    hosts_beside,
    table_of,
)
from mafia_irc.faults import contained
from mafia_irc.game.events import Began, Ended
from mafia_irc.ircd.interface import Person
from mafia_irc.words.news import News

CAPABILITY = "mafia-irc/view"
"""Also the tag that carries a view's changed parts as JSON, or the last piece of that."""
EARLIER_PIECE = "mafia-irc/view-piece"

_PIECE = EVENT_BYTES // 4 - len(EARLIER_PIECE)  # characters: none takes over four bytes, escaped
_T = TypeVar("_T")
_WANTED = frozenset({CAPABILITY, legal.CAPABILITY})


class _Stale(IntEnum):
    VOTES = 0
    BOARD = 1
    ALL = 2


@dataclass(slots=True)
class _Screen:
    """What one person was last sent. The parts are encoded."""

    legal: object = None
    board: Mapping[str, str] = field(default_factory=dict)
    votes: str = "null"
    own: Mapping[str, str] = field(default_factory=dict)
    ending: tuple[int, Began, Ended] | None = None
    """Of the last game that they saw end, until the next begins."""
    ended_at: Table | None = None
    is_replaying: bool = False


class Screens:
    """Looks again at whoever the moderator has spoken to.

    Nothing that a person may see or do changes without their being told something, so the rest of
    the moderator need not know of this; and the moment of sending can give nothing away.
    """

    def __init__(self, hall: Hall, commands: Mapping[str, Command]) -> None:
        self._hall = hall
        self._commands = commands
        self._screens: dict[Person, _Screen] = {}
        self._due: dict[Person, _Stale] = {}
        self._timer: IDelayedCall | None = None

    def told(self, readers: Collection[Person], what: News) -> None:
        event: records.Event = what.event or {"type": None}
        kind, (stale, mover) = event["type"], _reach(event)
        endings = partial(ending_of, self._hall)
        if kind in ("end", "seat"):
            endings = cache(endings)  # type: ignore[assignment]
        for reader in readers:
            if _WANTED.isdisjoint(reader.capabilities):
                continue
            self._mark(reader, _Stale.ALL if reader.nick == mover else stale)
            if kind == "status":  # they may be starting afresh
                self._screens[reader].legal = None
            elif stale is _Stale.ALL and CAPABILITY in reader.capabilities:
                with contained("a page's answer"):
                    self._note(reader, what, event, endings)
        if kind == "room" and len(readers) == 1:  # a newcomer finds no seat, and nobody else hears
            for host in hosts_beside(self._hall, *readers):
                if CAPABILITY in host.capabilities:
                    self._mark(host, _Stale.ALL)

    def afresh(self, person: Person) -> None:
        """They have a new connection, which knows nothing."""
        if old := self._screens.get(person):
            self._screens[person] = _Screen(ending=old.ending, ended_at=old.ended_at)
        if not _WANTED.isdisjoint(person.capabilities):
            self._mark(person, _Stale.ALL)

    def forget(self, person: Person) -> None:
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
        for person, stale in due.items():
            with contained("a view"):
                self._refresh(person, stale, shared)

    def _mark(self, person: Person, stale: _Stale) -> None:
        if person not in self._screens:
            self._screens[person], stale = _Screen(), _Stale.ALL
        self._due[person] = max(stale, self._due.get(person, stale))
        if not self._timer:
            self._timer = self._hall.services.clock.callLater(0, self.send)

    def _note(
        self, reader: Person, what: News, event: records.Event, endings: records.Endings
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
            self._show(reader, encoded({"answer": [*blocks]}, reader.language).items())

    def _refresh(self, person: Person, stale: _Stale, shared: "_Shared") -> None:
        screen, language = self._screens[person], person.language
        viewer = Viewer(self._hall, person, self._commands) if stale is _Stale.ALL else None
        if viewer and legal.CAPABILITY in person.capabilities:
            event = viewer.legal.event(viewer.turn, language)
            if event != screen.legal:
                screen.legal = event
                self._hall.services.voice.signal(person, event)
        if CAPABILITY not in person.capabilities:
            return
        table, changes = table_of(self._hall, person), []
        if (votes := shared.votes(table, language)) != screen.votes:
            changes.append(("votes", votes))
            screen.votes = votes
        if stale >= _Stale.BOARD:
            public = shared.board(table, language)
            changes += _changes(screen.board, public)
            screen.board = public
        if viewer:
            parts = own.parts(viewer, shared.scene(table))
            if viewer.game or screen.ended_at not in (None, table):
                screen.ending = screen.ended_at = None
            if screen.ending:
                screen.ended_at, parts["ending"] = (
                    table,
                    records.ending(*screen.ending, person.nick),
                )
            private = encoded(parts, language)
            if not screen.own:
                changes.insert(0, ("afresh", shared.words(self._commands)))
            changes += _changes(screen.own, private)
            screen.own = private
        if changes:
            self._show(person, changes)

    def _show(self, person: Person, parts: Iterable[tuple[str, str]]) -> None:
        text = "{" + ",".join([f'"{name}":{part}' for name, part in parts]) + "}"
        services = self._hall.services
        for start in range(0, len(text), _PIECE):
            tag = EARLIER_PIECE if start + _PIECE < len(text) else CAPABILITY
            piece = {tag: text[start : start + _PIECE]}
            services.network.signal(services.voice.speaker, person, piece)


class _Shared:
    """What is the same for several people is worked out once."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._known: dict[tuple[object, ...], object] = {}

    def _once(self, key: tuple[object, ...], work: Callable[[], _T]) -> _T:
        if key not in self._known:
            self._known[key] = work()
        return self._known[key]  # type: ignore[return-value]

    def scene(self, table: Table | None) -> Scene | None:
        return self._once((table,), lambda: Scene(self._hall, table) if table else None)

    def votes(self, table: Table | None, language: str) -> str:
        def work() -> str:
            scene = self.scene(table)
            return encoded({"": scene and board.votes(scene)}, language).get("", "null")

        return self._once((table, language, "votes"), work)

    def board(self, table: Table | None, language: str) -> Mapping[str, str]:
        def work() -> Mapping[str, str]:
            scene = self.scene(table)
            return encoded(board.parts(scene), language) if scene else {}

        return self._once((table, language), work)

    def words(self, commands: Mapping[str, Command]) -> str:
        """The commands whose arguments a page may store while they wait to be sent."""
        harmless = [name for name, command in commands.items() if not command.secret]
        secret = [name for name, command in commands.items() if command.secret]
        return encoded({"": {"harmless": harmless, "secret": secret}}, "en")[""]


def _reach(event: records.Event) -> tuple[_Stale, str | None]:
    """How much it changes for its readers, and the one among them for whom it changes more."""
    match event["type"]:
        case "vote":
            return _Stale.VOTES, event["voter"]
        case "request" if event["kind"] == "skip":
            return _Stale.VOTES, event["nick"]
        case "claim":
            return _Stale.BOARD, event["nick"]
    return _Stale.ALL, None


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield from ((name, "null") for name in old if name not in new)
    yield from ((name, part) for name, part in new.items() if old.get(name) != part)
