"""People, channels, and the lines that pass between them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from enum import StrEnum, auto
from functools import lru_cache
from sys import getsizeof
from typing import Any, NamedTuple, Protocol

from mafia_irc.ircd.backlog import Backlog, Position
from mafia_irc.ircd.wire.message import NO_TAGS, encode, encode_tags
from mafia_irc.limits import CROWD_PER_LINE
from mafia_irc.people.names import Mask, fold_channel, fold_name
from mafia_irc.people.player import Player, SessionKey

COMMON_USER_NAME = "user"
EVENT_TAG = "mafia-irc/event"
CONTINUES_TAG = "mafia-irc/continues"
RESUME = "mafia-irc/resume"

READS_TAGS, HAS_WINDOWS = "tags", "windows"
"""A connection's features are these and its capabilities."""

WITH_TAGS, WITH_TIME = 1, 2
"""The bits of a line's variant: what a reader has asked to have in front of it."""

_BARE_LINE_BYTES = 350  # of memory, before any text

NO_CAPABILITIES: frozenset[str] = frozenset()

Rosters = dict[frozenset[str], list[bytes]]
"""A channel's 353 lines, less the reader's name, by the capabilities they were written for."""


class Closing(StrEnum):
    """Why the server ends a connection. A resuming client is told, and so knows whether to dial."""

    SHUTDOWN = auto()
    TIMEOUT = auto()
    FLOOD = auto()
    REPLACED = auto()
    QUIT = auto()
    BANNED = auto()
    KILLED = auto()
    REMOVED = auto()
    ERASED = auto()
    PASSWORD = auto()
    REFUSED = auto()


class Arrival(NamedTuple):
    by_key: bool = False
    last_seen: int | None = None
    """The number that it resumes from, if it has said."""
    names_account: bool = False
    """Nothing else will tell it whom it is logged in as."""


class Device(Protocol):
    """One of a user's connections, as everything but its own commands sees it."""

    user: "User"
    address: str
    key: SessionKey | None
    features: frozenset[str]
    arrival: Arrival | None
    """How it has come, until it has been caught up. Meanwhile its lines are only kept."""

    def show(self, line: "Line") -> None: ...

    def show_all(self, lines: Iterable["Line"]) -> None: ...

    def as_shown(self, line: "Line", *, is_numbered: bool) -> bytes:
        """What `show` would send, or else `show_all`."""

    def write(self, data: bytes) -> None: ...

    def stream(self, lines: Iterator[bytes]) -> None:
        """Send them over several turns of the reactor, before all later output."""

    def describe(self, channel: "Channel", rosters: Rosters | None = None) -> None:
        """Its topic and members, as after a JOIN."""

    def tell(self, english: str, /, **values: object) -> None: ...

    def catch_up(
        self,
        logged: Sequence[tuple[Position, "Line"]] = (),
        *,
        is_all: bool = False,
        history: Iterable[tuple[Position, "Line"]] | None = None,
    ) -> tuple[list[int], bool]:
        """Send the kept lines that it missed, in order with those from the moderator's log.

        `is_all` says that nothing else of note can have been missed. Returns the numbers that the
        logged lines were given, and whether it goes on from the very line that it saw last.

        `history` is more of the log, in order, read only as it is sent. It gets no numbers.
        """

    def wait_for_disk(self) -> None:
        """Send nothing more until every change made so far is on the disk."""

    def hold(self) -> Callable[[Callable[[], None]], None]:
        """Run none of its later lines until the result is called, with what to do first.

        That counts as part of its current line, and is not done if it has closed.
        """

    def check(self, now: float) -> None: ...

    def hang_up(self, farewell: str, cause: Closing) -> None:
        """End it, and leave it to the caller what becomes of its user."""


class User(Player):
    """A player as IRC knows them."""

    __slots__ = (
        "away_text",
        "backlog",
        "capabilities",
        "channels",
        "device",
        "devices",
        "host",
        "invitations",
        "modes",
        "operator_device",
        "prefix",
        "real_name",
        "user_name",
    )

    def __init__(self, host: str, language: str, player: int | None = None) -> None:
        super().__init__(language, player=player)
        self.host = host
        self.prefix = self.user_name = self.real_name = self.modes = self.away_text = ""
        self.channels: dict[str, Channel] = {}
        self.invitations: tuple[Channel, ...] = ()
        self.backlog: Backlog[Line] | None = None
        """Whoever can come back has one, and nobody else can have two devices."""
        self.devices: tuple[Device, ...] = ()
        self.device: Device | None = None
        """The one that spoke last."""
        self.operator_device: Device | None = None
        self.capabilities = NO_CAPABILITIES
        """The features of all their devices together, or of their last."""

    def call(self, nick: str) -> None:
        self.nick = nick
        self.prefix = f"{nick}!{self.user_name}@{self.host}"

    def set_devices(self, devices: Iterable[Device]) -> None:
        self.devices = tuple(devices)
        if self.device not in self.devices:
            self.device = self.devices[-1] if self.devices else None
        if self.devices:
            first, *others = (device.features for device in self.devices)
            self.capabilities = first.union(*others) if others else first

    @property
    def speaking_device(self) -> Device | None:
        """The one that is not sent what they have just said, unless it asks for that."""
        return None if self.device and "echo-message" in self.device.features else self.device

    @property
    def is_plain(self) -> bool:
        """At netcat: one stream of readable lines."""
        return self.device is not None and HAS_WINDOWS not in self.device.features

    @property
    def is_operator(self) -> bool:
        """Only on the device that gave the password."""
        return "o" in self.modes and self.operator_device in (None, self.device)

    @property
    def is_program(self) -> bool:
        return "B" in self.modes and not self.is_bot

    def charge_for_crowd(self, size: int) -> None:
        self.charge(size // CROWD_PER_LINE)

    def show(self, line: "Line", but: Device | None = None) -> None:
        backlog = self.backlog if line.command == "PRIVMSG" else None
        if backlog:
            backlog.keep(line)
        for device in self.devices:
            if backlog and device.arrival:
                continue
            if device is not but:
                device.show(line)
            if backlog and device.key:
                backlog.note_sent(device.key, backlog.count)

    def show_all(self, lines: Iterable["Line"]) -> None:
        if self.backlog is not None:
            for line in lines:
                self.show(line)
        elif self.device is not None:
            self.device.show_all(lines)

    def wait_for_disk(self) -> None:
        for device in self.devices:
            device.wait_for_disk()

    def neighbours(self) -> dict["User", None]:
        """Everyone else in their channels, once each."""
        found = {member: None for channel in self.channels.values() for member in channel.members}
        found.pop(self, None)
        return found


def likeness(nick: str) -> User:
    """What is shown of one of a channel's regulars."""
    user = User("seated", "")
    user.user_name, user.real_name = COMMON_USER_NAME, nick
    user.call(nick)
    return user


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
        "locked",
        "members",
        "name",
        "regulars",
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
        self.regulars: Mapping[int, str] = {}
        """Names by player. They are listed alike whether they are here or not."""
        self.flags = "nt"
        self.key = ""
        self.limit = 0
        self.locked = 0.0
        """When it was last given a key, or made by invitation only."""
        self.topic: Note | None = None
        self.bans: dict[Note, Mask] = {}

    @property
    def is_secret(self) -> bool:
        return "s" in self.flags

    def is_run_by(self, user: User) -> bool:
        return "@" in self.members.get(user, "")

    def is_visible_to(self, user: User) -> bool:
        return user in self.members or not (self.is_secret or self.is_hidden)

    def members_seen_by(self, user: User) -> list[User]:
        if not self.is_visible_to(user):
            return []
        is_member, regulars = user in self.members, self.regulars
        seen = [
            m for m in self.members if m.id not in regulars and (is_member or "i" not in m.modes)
        ]
        for player, nick in regulars.items():
            seen.append(user if player == user.id and is_member else likeness(nick))
        return seen

    @property
    def size(self) -> int:
        if not self.regulars:
            return len(self.members)
        return len({*self.regulars, *(member.id for member in self.members)})

    def set_bans(self, bans: Iterable[Sequence[Any]]) -> None:
        """Each has the fields of a `Note`."""
        self.bans = {Note(*ban): Mask(ban[0]) for ban in bans}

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

    __slots__ = ("command", "needs", "nick", "params", "size", "source", "tags", "time", "variants")

    def __init__(
        self,
        time: float,
        source: User,
        command: str,
        params: Sequence[str],
        tags: Mapping[str, str] = NO_TAGS,
        needs: str = "",
    ) -> None:
        """`needs` is a feature without which a device is not sent it."""
        self.needs = needs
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

    def show_to(self, readers: Collection[User], but: Device | None = None) -> None:
        if len(readers) >= CROWD_PER_LINE:
            self.source.charge_for_crowd(len(readers))
        for reader in readers:
            if reader.backlog is not None:
                reader.show(self, but)
            elif (device := reader.device) is not None and device is not but:
                device.show(self)

    def say_to(self, readers: Collection[User], but: Device | None = None) -> None:
        """As `show_to`, for talk: not to those who ignore its source, and kept for a report."""
        if len(readers) >= CROWD_PER_LINE:
            self.source.charge_for_crowd(len(readers))
        said = self.time, self.source.id, self.nick, self.params[0], self.params[-1]
        is_text = self.command != "TAGMSG"
        for reader in readers:
            if reader.ignored and reader.ignores(self.source.id, self.nick):
                continue
            if is_text:
                reader.heard.append(said)
            if reader.backlog is not None:
                reader.show(self, but)
            elif (device := reader.device) is not None and device is not but:
                device.show(self)


def timestamp(time: float) -> str:
    seconds, microseconds = divmod(round(time * 1e6), 1_000_000)
    return f"{_to_the_second(seconds)}.{microseconds // 1000:03}Z"


@lru_cache(maxsize=1)
def _to_the_second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:-6]
