"""All that the server and its moderator know of each other."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import Protocol

from mafia_irc.ircd.typed import Order, Typed


class Person(Protocol):
    """Someone with a name on the server. Compared and hashed by identity."""

    language: str

    @property
    def nick(self) -> str: ...

    @property
    def is_plain(self) -> bool:
        """At netcat: one stream of readable lines, and no windows."""

    @property
    def is_operator(self) -> bool: ...

    @property
    def capabilities(self) -> Collection[str]:
        """Those that their client has enabled."""

    @property
    def channels(self) -> Mapping[str, "Channel"]:
        """By folded name, hidden ones included."""


class Channel(Protocol):
    """Compared and hashed by identity."""

    @property
    def name(self) -> str: ...

    @property
    def members(self) -> Collection[Person]:
        """In the order they came."""

    @property
    def is_secret(self) -> bool:
        """Mode +s: left out of lists shown to outsiders."""

    @property
    def operators(self) -> Collection[Person]: ...


class Network(Protocol):
    """What a moderator may do.

    Nothing here is checked against modes or limits, and nothing calls the moderator back, except
    that `open_channel` may call `opened` and `disconnect` calls `departed`, before they return.
    """

    def find(self, nick: str) -> Person | None: ...

    def add_bot(self, nick: str) -> Person:
        """A person with no connection, whom nobody can kick or kill. The name must be free.

        Its language is always the one that newcomers start with.
        """

    def open_channel(self, name: str) -> Channel:
        """The public channel of that name, made if need be. It lasts until its last member goes."""

    def hidden_channel(self, name: str) -> Channel:
        """A new channel, in no directory: its name finds it only for its members."""

    def add(self, person: Person, channel: Channel) -> None:
        """Make them join, with no operator status."""

    def remove(self, person: Person, channel: Channel, kicker: Person | None = None) -> None:
        """Make them part, or kick them, which leaves the window open in more clients."""

    def appoint(self, person: Person, channel: Channel, by: Person) -> None:
        """Make a member an operator of the channel."""

    def send(
        self,
        sender: Person,
        readers: Iterable[Person],
        channel: Channel | None,
        text: str,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        """A PRIVMSG for `readers` alone, addressed to `channel`, or else to each of them.

        Text is split at newlines and wrapped to fit; the tags go on the first line only.
        """

    def signal(self, sender: Person, reader: Person, tags: Mapping[str, str]) -> None:
        """A TAGMSG: for the reader's program, and not kept for them while they are away."""

    def rename(self, person: Person, nick: str) -> None:
        """The name must be free, or theirs already."""

    def disconnect(self, person: Person, reason: str) -> None: ...

    def may_guess(self, person: Person) -> bool:
        """False while their address has offered too many wrong secrets."""

    def guessed_wrong(self, person: Person) -> None: ...


class Ruling(Enum):
    ALLOW = auto()  # whatever the channel's modes and bans say
    DEFER = auto()  # to the channel's modes and bans
    DENY = auto()


class Moderator(Protocol):
    """What the server asks and reports. A moderator that refuses tells the person why."""

    def arrived(self, person: Person) -> None:
        """They have registered. A command typed in place of a name has been obeyed already."""

    def departed(self, person: Person) -> None:
        """They are gone, from their channels too; `parted` is not called for those."""

    def opened(self, channel: Channel) -> bool:
        """A public channel was made and is still empty. May its founder be its operator?"""

    def joined(self, person: Person, channel: Channel) -> None: ...

    def parted(self, person: Person, channel: Channel) -> None:
        """They have left it or been kicked. It may be a hidden channel."""

    def renamed(self, person: Person, old_nick: str) -> None: ...

    def recognise(self, target: str | None, text: str) -> Order | None:
        """The command in a line, if any. With no target it is for the moderator, and is one."""

    def obey(self, person: Person, typed: Typed) -> None:
        """A line whose kind is COMMAND."""

    def may_say(self, person: Person, target: str, typed: Typed) -> Ruling:
        """Asked before `target` is looked up. A NOTICE or a TAGMSG gets no explanation."""

    def said(self, person: Person, channel: Channel, text: str) -> None:
        """Their chat has been relayed."""

    def line_done(self) -> None:
        """Someone's line has been dealt with: the last moment to send what it has caused."""

    def may_join(self, person: Person, name: str) -> Ruling:
        """Not asked for a channel they are in."""

    def may_rename(self, person: Person) -> bool: ...

    def may_manage(self, person: Person, channel: Channel) -> bool:
        """Asked of a member before TOPIC, MODE, KICK or INVITE changes anything."""

    def reservation(self, person: Person | None, nick: str, language: str) -> str | None:
        """Why they cannot have the name, if it is being kept. None stands for a newcomer."""

    def is_sequestered(self, person: Person) -> bool:
        """If so, the server carries no free text to or from them that `may_say` has not passed.

        That covers real names, away texts, topics, keys, ban masks, invitations and the reasons
        given with PART, QUIT, KICK and KILL.
        """

    def home_channel(self, person: Person) -> Channel | None:
        """Where bare text goes in plain mode. None means the channel they joined last."""
