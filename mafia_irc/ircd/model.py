"""People, channels, and the lines that pass between them."""

import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from sys import getsizeof
from typing import NamedTuple, Protocol

from mafia_irc.ircd.interface import Closing
from mafia_irc.ircd.message import NO_TAGS, encode, encode_tags
from mafia_irc.limits import CROWD_PER_LINE, KEPT_LINES
from mafia_irc.limits.addresses import LineBudget, origin_of
from mafia_irc.people.names import Mask, fold_channel, fold_name

RESUME = "mafia-irc/resume"

WITH_TAGS, WITH_TIME = 1, 2
"""The bits of a line's variant: what a reader has asked to have in front of it."""

_BARE_LINE_BYTES = 350  # of memory, before any text

NO_CAPABILITIES: frozenset[str] = frozenset()

Rosters = dict[frozenset[str], list[bytes]]
"""A channel's 353 lines, less the reader's name, by the capabilities they were written for."""


def new_session_id() -> str:
    return secrets.token_hex(8)


class Outlet(Protocol):
    """What a person needs of their connection."""

    user: "User"
    variant: int

    def show(self, line: "Line", number: int | None = None) -> None: ...

    def show_all(self, lines: Iterable["Line"]) -> None: ...

    def describe(self, channel: "Channel", rosters: Rosters | None = None) -> None:
        """Its topic and members, as after a JOIN."""

    def tell(self, english: str, /, **values: object) -> None: ...

    def hold(self) -> Callable[[Callable[[], None]], None]: ...

    def hang_up(self, farewell: str, cause: Closing) -> None: ...


class User:
    """A person. Their connection can be lost or replaced while the rest stays."""

    __slots__ = (
        "account",
        "address",
        "away",
        "backlog",
        "budget",
        "capabilities",
        "channels",
        "connection",
        "host",
        "invitations",
        "is_away",
        "is_bot",
        "is_plain",
        "language",
        "modes",
        "nick",
        "prefix",
        "real_name",
        "room",
        "session",
        "since",
        "user_name",
    )

    def __init__(self, host: str, language: str, budget: LineBudget, since: float = 0) -> None:
        self.host = host
        self.since = since
        self.language = language
        self.budget = budget
        self.session = new_session_id()
        self.account: int | None = None
        self.is_bot = self.is_away = False
        self.nick = self.prefix = self.user_name = self.real_name = self.modes = self.room = ""
        self.away = ""
        """What they gave with AWAY, which has nothing to do with `is_away`."""
        self.channels: dict[str, Channel] = {}
        self.invitations: tuple[Channel, ...] = ()
        self.backlog: Backlog | None = None
        self.connection: Outlet | None = None
        # These are of their latest connection.
        self.address = ""
        self.is_plain = False
        self.capabilities = NO_CAPABILITIES

    def call(self, nick: str) -> None:
        self.nick = nick
        self.prefix = f"{nick}!{self.user_name}@{self.host}"

    @property
    def origin(self) -> str:
        return self.address and origin_of(self.address)

    @property
    def is_exempt(self) -> bool:
        return not self.budget.interval

    def charge(self, lines: float) -> None:
        self.budget.charge(lines)

    def hold(self) -> Callable[[Callable[[], None]], None]:
        assert self.connection is not None
        return self.connection.hold()

    def charge_for_crowd(self, size: int) -> None:
        self.charge(size // CROWD_PER_LINE)

    def show(self, line: "Line") -> None:
        number = None
        if self.backlog is not None and line.command == "PRIVMSG":
            number = self.backlog.keep(line)
        if self.connection is not None:
            self.connection.show(line, number)

    def show_all(self, lines: Iterable["Line"]) -> None:
        if self.backlog is not None:
            for line in lines:
                self.show(line)
        elif self.connection is not None:
            self.connection.show_all(lines)

    @property
    def is_operator(self) -> bool:
        return "o" in self.modes

    def neighbours(self) -> dict["User", None]:
        """Everyone else in their channels, once each."""
        found = {member: None for channel in self.channels.values() for member in channel.members}
        found.pop(self, None)
        return found


class Note(NamedTuple):
    """A topic or a ban, and who set it when."""

    text: str
    setter: str
    time: int


class Channel:
    __slots__ = (
        "bans",
        "created",
        "flags",
        "folded",
        "is_always_secret",
        "is_hidden",
        "key",
        "limit",
        "members",
        "name",
        "topic",
    )

    def __init__(self, name: str, created: float, *, is_hidden: bool) -> None:
        self.name = name
        self.folded = fold_channel(name)
        self.created = int(created)
        self.is_hidden = is_hidden
        self.is_always_secret = False
        self.members: dict[User, str] = {}
        """Each with their status: "@", "+", both or neither."""
        self.flags = "nt"
        self.key = ""
        self.limit = 0
        self.topic: Note | None = None
        self.bans: dict[Note, Mask] = {}

    @property
    def is_secret(self) -> bool:
        return "s" in self.flags

    @property
    def operators(self) -> list[User]:
        return [member for member in self.members if self.is_run_by(member)]

    def is_run_by(self, user: User) -> bool:
        return "@" in self.members.get(user, "")

    def is_visible_to(self, user: User) -> bool:
        return user in self.members or not (self.is_secret or self.is_hidden)

    def members_seen_by(self, user: User) -> list[User]:
        if user in self.members:
            return list(self.members)
        if not self.is_visible_to(user):
            return []
        return [member for member in self.members if "i" not in member.modes]

    def has_banned(self, user: User) -> bool:
        prefix = fold_name(user.prefix)
        return any(mask.fits(prefix) for mask in self.bans.values())

    def lets_speak(self, user: User) -> bool:
        status = self.members.get(user)
        if status:
            return True
        if "m" in self.flags or (status is None and "n" in self.flags):
            return False
        return not (self.bans and self.has_banned(user))


class Line:
    """Something a person did, encoded once per variant however many read it."""

    __slots__ = ("command", "nick", "params", "size", "source", "tags", "time", "variants")

    def __init__(
        self,
        time: float,
        source: User,
        command: str,
        params: Sequence[str],
        tags: Mapping[str, str] = NO_TAGS,
    ) -> None:
        self.time = time
        self.source = source
        self.nick = source.nick
        self.command = command
        self.params = params
        self.tags = tags
        self.variants = [encode(source.prefix, command, params), b"", b"", b""]
        """Those encoded so far."""
        self.size = 0
        """About how much memory it takes. The first backlog to keep it asks for this."""

    def encoded(self, variant: int) -> bytes:
        data = self.variants[variant]
        if not data:
            tags = dict(self.tags) if variant & WITH_TAGS else {}
            if variant & WITH_TAGS and "B" in self.source.modes:
                tags["bot"] = ""
            if variant & WITH_TIME:
                tags["time"] = timestamp(self.time)
            data = self.variants[variant] = encode_tags(tags) + self.variants[0]
        return data

    def weigh(self) -> int:
        texts = (*self.params, *self.tags, *self.tags.values())
        wire = self.encoded(WITH_TAGS) if self.tags else self.variants[0]
        self.size = _BARE_LINE_BYTES + sum(map(getsizeof, texts)) + 2 * len(wire)
        return self.size

    def show_to(self, readers: Collection[User], but: User | None = None) -> None:
        if len(readers) >= CROWD_PER_LINE:
            self.source.charge_for_crowd(len(readers))
        for reader in readers:
            if reader is but:
                continue
            if reader.backlog is not None:
                reader.show(self)
            elif reader.connection is not None:
                reader.connection.show(self)


class Backlog:
    """One person's latest PRIVMSGs, numbered from 1 by their own count."""

    __slots__ = ("_lines", "count", "readers", "sent", "size")

    def __init__(self, count: int = 0) -> None:
        self._lines: deque[Line] = deque()
        self.count = count
        self.size = 0
        self.sent = count
        """The count when their last connection ended."""
        self.readers: Collection[object] = ()
        """The tickets of the devices that know this count."""

    @property
    def lost(self) -> int:
        """The number of the last line that is no longer kept, or 0."""
        return self.count - len(self._lines)

    def keep(self, line: Line) -> int:
        """Returns its number."""
        self._lines.append(line)
        self.size += line.size or line.weigh()
        if len(self._lines) > KEPT_LINES:
            self.size -= self._lines.popleft().size
        self.count += 1
        return self.count

    def after(self, number: int) -> Iterator[tuple[int, Line]]:
        return islice(enumerate(self._lines, self.lost + 1), max(0, number - self.lost), None)

    def trim(self, size: int) -> None:
        while self.size > size:
            self.size -= self._lines.popleft().size


def timestamp(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
