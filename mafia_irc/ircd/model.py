"""People, channels, and the lines that pass between them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from mafia_irc.ircd.message import NO_TAGS, encode, encode_tags
from mafia_irc.ircd.names import Mask, fold_channel, fold_name

WITH_TAGS, WITH_TIME = 1, 2
"""The bits of a line's variant: what a reader has asked to have in front of it."""


class Outlet(Protocol):
    """What the server needs of a connection."""

    user: "User"
    address: str
    capabilities: frozenset[str]
    variant: int

    def show(self, line: "Line") -> None: ...

    def show_all(self, lines: Iterable["Line"]) -> None: ...

    def describe(self, channel: "Channel") -> None:
        """Its topic and members, as after a JOIN."""

    def tell(self, english: str, /, **values: object) -> None: ...

    def set_pace(self, interval: float) -> None: ...

    def check(self, now: float) -> None: ...

    def hang_up(self, farewell: str) -> None: ...


class User:
    __slots__ = (
        "away",
        "channels",
        "connection",
        "host",
        "invitations",
        "is_bot",
        "is_plain",
        "language",
        "modes",
        "nick",
        "prefix",
        "real_name",
        "user_name",
    )

    def __init__(self, host: str, language: str, connection: Outlet | None) -> None:
        self.connection = connection
        """None for a bot, and for someone who has gone."""
        self.is_bot = connection is None
        self.is_plain = False
        self.language = language
        self.host = host
        self.nick = self.prefix = self.user_name = self.real_name = self.away = self.modes = ""
        self.channels: dict[str, Channel] = {}
        self.invitations: tuple[Channel, ...] = ()

    @property
    def is_operator(self) -> bool:
        return "o" in self.modes

    @property
    def capabilities(self) -> frozenset[str]:
        return self.connection.capabilities if self.connection else frozenset()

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

    __slots__ = ("_encoded", "command", "nick", "params", "source", "tags", "time")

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
        self._encoded = [encode(source.prefix, command, params), b"", b"", b""]

    def encoded(self, variant: int) -> bytes:
        data = self._encoded[variant]
        if not data:
            tags = dict(self.tags) if variant & WITH_TAGS else {}
            if variant & WITH_TAGS and "B" in self.source.modes:
                tags["bot"] = ""
            if variant & WITH_TIME:
                tags["time"] = timestamp(self.time)
            data = self._encoded[variant] = encode_tags(tags) + self._encoded[0]
        return data

    def show_to(self, readers: Iterable[User], but: User | None = None) -> None:
        for reader in readers:
            if reader.connection is not None and reader is not but:
                reader.connection.show(self)


def timestamp(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
