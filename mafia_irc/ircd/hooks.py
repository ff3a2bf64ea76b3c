"""All that the server asks of its moderator, or reports to it."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from mafia_irc.ircd.model import Channel, Device, User
from mafia_irc.ircd.typed import Order, Typed
from mafia_irc.people.answers import Answer


class Ruling(Enum):
    ALLOW = auto()  # whatever the channel's modes and bans say
    DEFER = auto()  # to the channel's modes and bans
    DENY = auto()


class Hooks:
    """As they stand, they leave everything to IRC. A moderator that refuses says why."""

    speaker: User | None = None
    """Who says the server's own events."""

    # Coming and going

    def arrived(self, user: User, wants_lobby: bool = True) -> None:
        """They have registered. A command typed in place of a name has been obeyed already."""

    def went_away(self, user: User) -> None:
        """They have lost their last connection, and are being waited for."""

    def came_back(
        self, device: Device, *, was_away: bool, is_new: bool, gave_password: bool
    ) -> bool:
        """A player has proved who they are, on a device that is not yet caught up.

        `is_new` says that they were not on the server. Returns whether they are in a room.
        """
        return bool(device.user.channels)

    def departing(self, user: User) -> None:
        """They are about to go, and are still in their channels."""

    def departed(self, user: User) -> None:
        """They are gone, from their channels too; `parted` is not called for those."""

    def passes(
        self,
        user: User,
        command: str,
        channel: Channel | None,
        readers: Collection[User],
        show: Callable[[Collection[User]], None],
    ) -> None:
        """A JOIN, PART, KICK, QUIT, NICK or AWAY is due to `readers`.

        `show` shows it to some of them, now or later. Nobody sees it otherwise.
        """
        show(readers)

    # Accounts

    def has_seat(self, user: User) -> bool:
        """If so they keep their name."""
        return False

    def keeps_seat_for(self, player: int) -> bool:
        """Whether or not they are here. If so their account is not reset."""
        return False

    def is_running(self, game: int) -> bool:
        """If so, nobody who has had a seat in it is erased."""
        return False

    def may_log_in(self, guest: User, account: int) -> bool:
        return True

    def logs_in(self, guest: User, account: int) -> bool:
        """The guest is about to be left behind. May the account take their place?"""
        return True

    def replaced(self, guest: User, user: User) -> None:
        """An account is in the guest's channels in their place, and the guest is gone."""

    def registered(self, user: User) -> None:
        """A guest has made an account."""

    def password_changed(self, user: User) -> None:
        """The keys to their seats are void."""

    def was_reset(self, player: int) -> None:
        """An operator can now log in as them."""

    def unmuted(self, user: User) -> None:
        pass

    def was_erased(self, player: int, nicks: Collection[str]) -> None:
        """From the store, where nothing of theirs may be put again."""

    def inform(self, device: Device, answer: Answer) -> None:
        """Tell it of its account, in the window that is likely to be watched."""

    # Channels

    def channel_meant(self, name: str) -> str:
        return name

    def opening(self, name: str) -> bool:
        """Someone is joining a channel that there is not. May they be its operator?"""
        return True

    def may_join(self, user: User, name: str) -> Ruling:
        """Not asked for a channel they are in."""
        return Ruling.DEFER

    def joined(self, user: User, channel: Channel) -> None:
        """By asking."""

    def wants_screen(self, user: User, name: str, key: str) -> None:
        """They ask to be shown what is public of a channel, without joining it."""

    def turned_away(self, channel: Channel) -> None:
        """Its modes have kept someone out, who may have been the only one to want it."""

    def parted(self, user: User, channel: Channel) -> None:
        """They have left it or been kicked. It may be a hidden channel."""

    def may_manage(self, user: User, channel: Channel) -> bool:
        """Asked of a member before TOPIC, MODE, KICK or INVITE changes anything."""
        return True

    def empowers(self, user: User, channel: Channel) -> bool:
        """May they act as its operator? Only an operator of the server may set modes so."""
        return False

    def may_kick(self, user: User, channel: Channel, target: User) -> bool:
        """IRC allows it, and it follows at once if this does."""
        return True

    def keeps(self, user: User, channel: Channel) -> bool:
        """They have changed its modes or topic. If not, the change is undone unannounced."""
        return True

    # Names

    def may_rename(self, user: User) -> bool:
        return True

    def reservation(self, user: User, nick: str) -> str | None:
        """Why they cannot have the name, if it is being kept. A newcomer's nick is empty."""
        return None

    def renamed(self, user: User, old_nick: str) -> None:
        pass

    # Lines

    def recognise(self, target: str | None, text: str) -> Order | None:
        """The command in a line, if any. With no target it is for the moderator, and is one."""
        return None

    def obey(self, user: User, typed: Typed) -> None:
        """A line whose kind is COMMAND."""

    def may_say(self, user: User, target: str, typed: Typed) -> Ruling:
        """Asked before `target` is looked up. A NOTICE or a TAGMSG gets no explanation."""
        return Ruling.DEFER

    def holds_back(self, user: User, text: str) -> bool:
        """Would these words, which are no talk but which others would read, give a secret away?"""
        return False

    def relays(self, user: User, channel: Channel, typed: Typed, tags: Mapping[str, str]) -> bool:
        """They have spoken there. Does the moderator deliver it itself?"""
        return False

    def line_done(self) -> None:
        """Someone's line has been dealt with: the last moment to send what it has caused."""

    def is_sequestered(self, user: User) -> bool:
        """If so, the server carries no free text to or from them that `may_say` has not passed.

        That covers real names, away texts, topics, keys, ban masks, invitations and the reasons
        given with PART, QUIT, KICK and KILL.
        """
        return False

    def keeps_apart(self, one: User, other: User) -> bool:
        """The same, between these two alone."""
        return False

    def home_channel(self, user: User) -> Channel | None:
        """Where bare text goes in plain mode. None means the channel they joined last."""
        return None

    def sweep(self) -> None:
        """Called every few seconds, while anyone is connected."""

    def prune(self) -> None:
        """Called about once an hour, to forget what has run out."""
