"""All that a table knows of the world outside it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from mafia_irc.people.player import Player
from mafia_irc.store.logs import Span
from mafia_irc.table.log import Entry, Log
from mafia_irc.words.catalogue import Text
from mafia_irc.words.news import News


class Reading(NamedTuple):
    """A game's log, as one player may read it now."""

    log: Log
    spans: Sequence[Span]
    is_running: bool = False
    seat_key: Callable[[], str | None] | None = None
    """For the card that tells their role, since the log holds no key."""
    names: Sequence[str] = ()
    """Of a running game's seats."""
    is_slow: bool = False


class Asker(Protocol):
    """Someone who has asked for something, or has just come."""

    @property
    def person(self) -> Player: ...

    def channel_for_answer(self) -> str:
        """Where an answer that goes through the log belongs: a channel, or '' for in private."""

    def answer(self, what: News | Text) -> None: ...

    def go_to(self, room: str) -> None:
        """From now on, answer them there."""

    def catch_up(self, readings: Sequence[Reading]) -> bool:
        """Send what they have missed of these. Has their device now read all that it was sent?"""


class Outlet(Protocol):
    """One room's way to its people."""

    @property
    def name(self) -> str: ...

    @property
    def is_open(self) -> bool:
        """It is neither secret nor keyed."""

    @property
    def modes(self) -> Mapping[str, Any]:
        """Its key, bans and the like, as JSON. Empty while they are as a new room's."""

    def restore(self, modes: Mapping[str, Any], *, is_private: bool) -> None: ...

    def lets_in(self, player: Player) -> bool:
        """By its modes, with no key."""

    def restore_topic(self, modes: Mapping[str, Any]) -> None:
        """As those have it, and tell the room."""

    def admit(self, player: Player) -> None:
        """Into the room, unless they are in it."""

    def dismiss(self, player: Player) -> None: ...

    def sequester(self, player: Player) -> None:
        """Out of every channel but this room's."""

    def set_members(self, players: Collection[Player], channel: str, *, inside: bool) -> None:
        """Of one of the game's hidden channels."""

    def keep_listed(self, channel: str, names: Mapping[int, str]) -> None:
        """These players, by id, appear to be in the room or that hidden channel at all times."""

    def close_channels(self) -> None: ...

    def say(self, readers: Collection[Player], what: News) -> None:
        """In the room."""

    def whisper(self, reader: Player, what: News) -> None: ...

    def deliver(self, log: Log, entry: Entry, readers: Collection[Player]) -> None: ...

    def call(self, players: Collection[int], what: News) -> None:
        """On their devices, wherever they are, once every change made so far is safe."""

    def wait_for_disk(self, readers: Collection[Player]) -> None:
        """Tell them nothing more until every change made so far is safe."""

    def is_taken(self, nick: str) -> bool: ...

    def add_computer(self, nick: str) -> Player: ...

    def remove_computer(self, computer: Player) -> None: ...

    def close(self) -> None: ...
