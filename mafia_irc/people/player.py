"""A player, whichever connections they have and whatever they are called."""

import secrets
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from mafia_irc.limits import CONNECTIONS_PER_PLAYER, REPORT_LINES
from mafia_irc.limits.addresses import LineBudget, address_of, origin_of
from mafia_irc.people.names import fold_name
from mafia_irc.store.conduct.ignores import Ignored

NOBODY_IGNORED: Ignored = frozenset()


def new_id() -> int:
    """Random, so that a guest gets one with no word to the database. It is no secret."""
    return 2**62 | secrets.randbits(62)


@dataclass(eq=False, slots=True)
class SessionKey:
    """One device's proof of who it is, and how far that device has got."""

    hash: bytes
    id: int
    player: int
    text: str
    is_stored: bool = True
    count: int = 0
    """The number of the last line that it was sent."""
    received: int | None = None
    """The highest `mafia-irc/id` that has been run."""


class Identity(NamedTuple):
    """Whom a name means, though they may have gone."""

    id: int
    nick: str
    cloaks: tuple[str, ...] = ()


class Player:
    """Someone who is on the server. One who leaves and comes back has the same `id`."""

    __slots__ = (
        "address",
        "addresses",
        "budget",
        "cloak",
        "gone",
        "has_account",
        "has_read_all",
        "heard",
        "id",
        "ignored",
        "is_away",
        "is_bot",
        "is_muted",
        "is_stored",
        "keys",
        "language",
        "nick",
        "room",
    )

    def __init__(self, language: str, nick: str = "", player: int | None = None) -> None:
        self.id = player or new_id()
        self.nick = nick
        self.language = language
        self.room = ""
        """The folded name of the one that they would come back to."""
        self.gone: float | None = None
        """When they last left the server, in Unix time."""
        self.keys: tuple[SessionKey, ...] = ()
        """Those used since they came on the server."""
        self.has_account = self.is_bot = self.is_stored = self.is_muted = False
        self.is_away = False
        """They have no connection, and are being waited for."""
        self.has_read_all = True
        """False if some of what they were sent may not have arrived."""
        self.budget = LineBudget(0)
        self.address = self.cloak = ""
        self.addresses: tuple[str, ...] = ()
        """The cloaks of their latest addresses, but for those that many people may share."""
        self.ignored = NOBODY_IGNORED
        self.heard: deque[tuple[float, int, str, str, str]] = deque(maxlen=REPORT_LINES)
        """The latest talk that they were sent, apart from a game's, as a report's `Said`."""

    @property
    def can_come_back(self) -> bool:
        return self.has_account or bool(self.keys)

    @property
    def origin(self) -> str:
        """What counts as their address."""
        return self.address and origin_of(self.address)

    @property
    def is_exempt(self) -> bool:
        """From the limits on an address."""
        return not self.budget.interval

    @property
    def is_operator(self) -> bool:
        return False

    @property
    def is_program(self) -> bool:
        """Their client says that it is a bot. The server's own computers are not programs."""
        return False

    def ignores(self, player: int | None, nick: str) -> bool:
        return player != self.id and not self.ignored.isdisjoint((player, fold_name(nick)))

    def come_from(self, address: str, cloak: str) -> None:
        self.address, self.cloak = address, cloak
        if cloak not in self.addresses and not (self.is_exempt or address_of(address).is_loopback):
            self.addresses = (*self.addresses, cloak)[-CONNECTIONS_PER_PLAYER:]

    def charge(self, lines: float) -> None:
        """Count their current line as that many more."""
        self.budget.charge(lines)
