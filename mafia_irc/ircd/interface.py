"""All that the server and its moderator know of each other."""

from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from mafia_irc.ircd.accounts.answers import Action, Answer
from mafia_irc.ircd.typed import Order, Typed

EVENT_TAG = "mafia-irc/event"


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
    PASSWORD = auto()
    REFUSED = auto()


class Petition(NamedTuple):
    """A request about an account."""

    action: Action
    arguments: str
    usage: str
    """How it should have been typed, in its writer's language."""


class Person(Protocol):
    """Someone on the server, whichever connection they have. Compared and hashed by identity."""

    language: str

    @property
    def nick(self) -> str: ...

    @property
    def session(self) -> str:
        """Random, and no secret. Someone who returns by their key has the same one."""

    @property
    def account(self) -> int | None: ...

    @property
    def is_away(self) -> bool:
        """Their connection is lost. They keep their place, and what they are sent is kept."""

    @property
    def origin(self) -> str:
        """What counts as their address."""

    @property
    def is_exempt(self) -> bool:
        """From the limits on an address."""

    @property
    def capabilities(self) -> Collection[str]:
        """Of their latest connection."""

    def charge(self, lines: float) -> None:
        """Count their current line as that many more. Its answer is charged for already."""

    def hold(self) -> Callable[[Callable[[], None]], None]:
        """Run none of their later lines until the result is called, with what to do first.

        That counts as part of their current line, and is not done if its connection has closed.
        """

    @property
    def is_plain(self) -> bool:
        """At netcat: one stream of readable lines, and no windows."""

    @property
    def is_operator(self) -> bool: ...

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
    def key(self) -> str:
        """Mode +k, or empty."""

    @property
    def operators(self) -> Collection[Person]: ...


class Network(Protocol):
    """What a moderator may do.

    Nothing here is checked against modes or limits, and nothing calls the moderator back, except
    that `open_channel` may call `opened` and `disconnect` calls `departed`, before they return,
    and that `petition` has all the effects of a login.
    """

    def find(self, nick: str) -> Person | None: ...

    def add_bot(self, nick: str) -> Person:
        """A person with no connection, whom nobody can kick or kill. The name must be free.

        Its language is always the one that newcomers start with.
        """

    def stand_in(self, nick: str) -> Person:
        """A bot that is only a sender: it is in no directory, so the name need not be free."""

    def open_channel(self, name: str) -> Channel:
        """The public channel of that name, made if need be. It lasts until its last member goes."""

    def hidden_channel(self, name: str) -> Channel:
        """A new channel, in no directory: its name finds it only for its members."""

    def make_secret(self, channel: Channel) -> None:
        """Mode +s, which nobody can take off."""

    def add(self, person: Person, channel: Channel) -> None:
        """Make them join, with no operator status."""

    def add_all(self, people: Iterable[Person], channel: Channel) -> None:
        """The same, but they are not shown each other's JOINs."""

    def empty(self, channel: Channel, kicker: Person) -> None:
        """Kick every member. Each is shown only their own going."""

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

    def disconnect(self, person: Person, reason: str, cause: Closing = Closing.REMOVED) -> None:
        """They depart at once, away or not. A key of theirs goes on working."""

    def note_room(self, person: Person, name: str) -> None:
        """What `returned` is to be told, should they depart and return by their key."""

    def keep_session(self, session: str, seconds: float) -> None:
        """Its keys last that long from now at least, even past a QUIT."""

    def petition(
        self, person: Person, petition: Petition, tell: Callable[[Person, Answer], None]
    ) -> None:
        """Their later lines wait for `tell`, which is given whoever they are by then."""

    def set_language(self, person: Person, language: str) -> None:
        """It stays with their keys and their account."""

    def is_session_key(self, word: str) -> bool: ...

    def may_guess(self, person: Person) -> bool:
        """False while their address has offered too many wrong secrets."""

    def guessed_wrong(self, person: Person) -> None: ...


class Ruling(Enum):
    ALLOW = auto()  # whatever the channel's modes and bans say
    DEFER = auto()  # to the channel's modes and bans
    DENY = auto()


class Moderator(Protocol):
    """What the server asks and reports. A moderator that refuses tells the person why."""

    @property
    def speaker(self) -> Person | None:
        """Who says the server's own events."""

    @property
    def grace(self) -> float:
        """For how many seconds someone is away before they depart."""

    def arrived(self, person: Person, wants_lobby: bool = True) -> None:
        """They have registered. A command typed in place of a name has been obeyed already."""

    def went_away(self, person: Person) -> None: ...

    def came_back(self, person: Person, was_away: bool, is_up_to_date: bool) -> None:
        """They are on a new connection, which has been sent their channels and kept lines.

        `is_up_to_date` says that with those its client has read every line that it was ever sent.
        """

    def identified(self, person: Person) -> None:
        """They have gained or lost an account."""

    def returned(self, person: Person, room: str) -> bool:
        """A new person has an earlier one's session or account. Had they anything to return to?

        `room` is the one noted, or "" if there is none or its modes keep them out.
        """

    def departed(self, person: Person) -> None:
        """They are gone, from their channels too; `parted` is not called for those."""

    def opened(self, channel: Channel) -> bool:
        """A public channel was made and is still empty. May its founder be its operator?"""

    def joined(self, person: Person, channel: Channel) -> None: ...

    def parted(self, person: Person, channel: Channel) -> None:
        """They have left it or been kicked. It may be a hidden channel."""

    def passes(
        self,
        person: Person,
        command: str,
        channel: Channel | None,
        readers: Collection[Person],
        show: Callable[[Collection[Person]], None],
    ) -> None:
        """A JOIN, PART, KICK, QUIT, NICK or AWAY is due to `readers`.

        `show` shows it to some of them, now or later. Nobody sees it otherwise.
        """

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

    def empowers(self, person: Person, channel: Channel) -> bool:
        """May they set its topic and kick, though they are not its operator?"""

    def reservation(self, person: Person, nick: str, language: str) -> str | None:
        """Why they cannot have the name, if it is being kept. A newcomer's nick is empty."""

    def has_seat(self, person: Person) -> bool:
        """If so they keep their name, and cannot log in as anyone else."""

    def keeps_seat_for(self, account: int) -> bool:
        """Whether or not its owner is here. If so it is neither reset nor deleted."""

    def inform(self, person: Person, answer: Answer) -> None:
        """Tell them of their account, in the window that they are likely to be watching."""

    def is_sequestered(self, person: Person) -> bool:
        """If so, the server carries no free text to or from them that `may_say` has not passed.

        That covers real names, away texts, topics, keys, ban masks, invitations and the reasons
        given with PART, QUIT, KICK and KILL.
        """

    def home_channel(self, person: Person) -> Channel | None:
        """Where bare text goes in plain mode. None means the channel they joined last."""
