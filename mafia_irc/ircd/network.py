"""Who is where, and every change to it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from twisted.internet.interfaces import IReactorTime

from mafia_irc.faults import contained
from mafia_irc.ircd.directory import Directory
from mafia_irc.ircd.hooks import Hooks
from mafia_irc.ircd.model import (
    COMMON_USER_NAME,
    CONTINUES_TAG,
    Channel,
    Device,
    Line,
    Note,
    Rosters,
    User,
    likeness,
)
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.ircd.wire.message import NO_TAGS, room_for_text, wrap
from mafia_irc.people.names import fold_channel, fold_name

_WRAPPED, _NEXT_LINE = {CONTINUES_TAG: "wrap"}, {CONTINUES_TAG: "line"}

AWAY = "Away"
"""Stands for an away text that may not be carried."""


class Network:
    """`Server` adds the connections.

    What the moderator does here is not checked against modes or limits.
    """

    def __init__(
        self,
        settings: ServerSettings,
        clock: IReactorTime,
        wall_clock: Callable[[], float],
    ) -> None:
        self.settings = settings
        self.clock = clock
        """For lengths of time. It is monotonic, and its `seconds` is no date."""
        self.wall_clock = wall_clock
        """Unix time, for whatever is shown or stored as a date. It can jump either way."""
        self.moderator = Hooks()
        self.users = Directory()
        self.channels: dict[str, Channel] = {}
        """The public ones, by folded name."""

    # For commands

    def channel_for(self, user: User, name: str) -> Channel | None:
        """The only way from a name to a channel, so a hidden one is found by its members alone."""
        folded = fold_channel(name)
        return user.channels.get(folded) or self.channels.get(folded)

    def carries_text(self, author: User, reader: User) -> bool:
        """May words that `author` chose, and that the moderator has not passed, reach `reader`?"""
        is_sequestered = self.moderator.is_sequestered
        is_unheard = author.is_muted or (reader.ignored and reader.ignores(author.id, author.nick))
        return author is reader or not (
            is_unheard
            or is_sequestered(author)
            or is_sequestered(reader)
            or self.moderator.keeps_apart(author, reader)
        )

    def regulars_seen_by(self, asker: User) -> dict[str, User]:
        """Those of the asker's channels, by folded name, as they are shown."""
        return {
            fold_name(nick): likeness(nick)
            for channel in asker.channels.values()
            for player, nick in channel.regulars.items()
            if player != asker.id
        }

    def away_text(self, user: User, reader: User) -> str:
        return user.away_text if self.carries_text(user, reader) else AWAY

    def topic_seen_by(self, user: User, channel: Channel) -> Note | None:
        if channel.topic is None or self.moderator.is_sequestered(user):
            return None
        return None if user.ignores(None, channel.topic.setter) else channel.topic

    def set_modes(self, user: User, modes: str) -> None:
        added = "".join(letter for letter in modes if letter not in user.modes)
        removed = "".join(letter for letter in user.modes if letter not in modes)
        self.users.set_modes(user, modes)
        if changes := (added and f"+{added}") + (removed and f"-{removed}"):
            self.line(user, "MODE", user.nick, changes).show_to([user])

    def line(self, source: User, command: str, *params: str) -> Line:
        return Line(self.wall_clock(), source, command, params)

    def announce(
        self,
        source: User,
        readers: Iterable[User],
        command: str,
        params: Sequence[str],
        veiled: Sequence[str],
        channel: Channel | None = None,
    ) -> None:
        """Show `params`, which hold the source's own words, or `veiled` where those may not go."""
        whole, without = self.line(source, command, *params), self.line(source, command, *veiled)
        whole.needs = without.needs = "away-notify" if command == "AWAY" else ""

        def show(some: Collection[User]) -> None:
            may_read = {reader: self.carries_text(source, reader) for reader in some}
            whole.show_to([reader for reader, may in may_read.items() if may])
            without.show_to([reader for reader, may in may_read.items() if not may])

        self.moderator.passes(source, command, channel, list(readers), show)

    def enter(self, users: Sequence[User], channel: Channel, status: str = "") -> None:
        """Those who enter together learn of each other from the list of names alone."""
        earlier = list(channel.members)
        for user in users:
            channel.members[user] = status
            user.channels[channel.folded] = channel
        rosters: Rosters = {}
        for user in users:
            line = self.line(user, "JOIN", channel.name)
            self.moderator.passes(user, "JOIN", channel, [*earlier, user], line.show_to)
            for device in user.devices:
                device.describe(channel, rosters)
            if user.away_text:
                self.announce_away(user, earlier)

    def announce_away(self, user: User, readers: Iterable[User]) -> None:
        asked = (r for r in readers if "away-notify" in r.capabilities)
        params, veiled = ([user.away_text], [AWAY]) if user.away_text else ([], [])
        self.announce(user, asked, "AWAY", params, veiled)

    def leave(self, user: User, channel: Channel) -> None:
        """Take them out, once the members have been told."""
        del channel.members[user]
        if user.channels.get(channel.folded) is channel:
            del user.channels[channel.folded]
        if not channel.members and self.channels.get(channel.folded) is channel:
            del self.channels[channel.folded]

    def swap(self, guest: User, user: User, shown_to: Device) -> None:
        """Put the user in the guest's channels in their place. That device is in them already."""
        user.channels, guest.channels = guest.channels, {}
        for channel in user.channels.values():
            members = channel.members.items()
            channel.members = {user if m is guest else m: marks for m, marks in members}
            for device in user.devices:
                if device is not shown_to:
                    device.show(self.line(user, "JOIN", channel.name))
                    device.describe(channel)
        self.moderator.replaced(guest, user)

    def see_off(self, user: User, seen_as: str, own_words: str) -> None:
        with contained("a departure"):
            self.moderator.departing(user)
            reason = f"{seen_as}: {own_words}" if own_words else seen_as
            self.announce(user, user.neighbours(), "QUIT", [reason], [seen_as])
        for channel in list(user.channels.values()):
            self.leave(user, channel)
        self.users.remove(user)
        with contained("a departure"):
            self.moderator.departed(user)

    # For the moderator

    def find(self, nick: str) -> User | None:
        return self.users.find(nick)

    def add_bot(self, nick: str) -> User:
        """A user with no connection, whom nobody can kick or kill. The name must be free."""
        bot = self.stand_in(nick)
        self.users.enter(bot, nick)
        return bot

    def stand_in(self, nick: str, host: str = "") -> User:
        """A mere sender, in no directory: a bot, or with a `host` a person who once spoke."""
        user = User(host or "server", self.settings.language)
        user.user_name, user.modes = (COMMON_USER_NAME, "") if host else ("bot", "B")
        user.real_name, user.is_bot = nick, not host
        user.call(nick)
        return user

    def open_channel(self, name: str) -> Channel:
        """The public channel of that name, made if need be. It lasts until its last member goes."""
        folded = fold_channel(name)
        if folded not in self.channels:
            self.channels[folded] = Channel(name, self.wall_clock(), is_hidden=False)
        return self.channels[folded]

    def hidden_channel(self, name: str) -> Channel:
        """A new channel, in no directory: its name finds it only for its members."""
        return Channel(name, self.wall_clock(), is_hidden=True)

    def add(self, users: Iterable[User], channel: Channel) -> None:
        """Make them join. They are not shown each other's JOINs."""
        users = [user for user in users if user not in channel.members and user in self.users]
        for user in users:
            namesake = user.channels.get(channel.folded)
            if namesake is not None and not user.is_bot:
                self.remove(user, namesake)  # a client has one window for a name
        self.enter(users, channel)

    def empty(self, channel: Channel, kicker: User) -> None:
        """Kick every member. Each is shown only their own going."""
        for user in list(channel.members):
            user.show(self.line(kicker, "KICK", channel.name, user.nick, kicker.nick))
            self.leave(user, channel)

    def remove(self, user: User, channel: Channel, kicker: User | None = None) -> None:
        """Make them part, or kick them, which leaves the window open in more clients."""
        if user not in channel.members:
            return
        if kicker is None:
            line = self.line(user, "PART", channel.name)
        else:
            line = self.line(kicker, "KICK", channel.name, user.nick, kicker.nick)
        self.moderator.passes(user, line.command, channel, channel.members, line.show_to)
        self.leave(user, channel)

    def appoint(self, user: User, channel: Channel, marks: str, by: User) -> None:
        """Give a member @ or + or both."""
        if marks and marks != channel.members[user]:
            channel.members[user] = marks
            modes = "+" + marks.replace("@", "o").replace("+", "v")
            line = self.line(by, "MODE", channel.name, modes, *[user.nick] * len(marks))
            line.show_to([user] if user.id in channel.regulars else channel.members)

    def set_regulars(self, channel: Channel, regulars: Mapping[int, str]) -> None:
        """Its members are shown the coming or going of any who are not really there."""
        before, channel.regulars = channel.regulars, regulars
        if before == regulars or all(member.is_bot for member in channel.members):
            return
        here = {member.nick for member in channel.members}
        for command, names, others in ("PART", before, regulars), ("JOIN", regulars, before):
            for nick in names.values():
                if nick not in here and nick not in others.values():
                    self.line(likeness(nick), command, channel.name).show_to(channel.members)

    def lines(
        self,
        source: User,
        target: str,
        text: str,
        tags: Mapping[str, str] = NO_TAGS,
        lead: str = "",
    ) -> list[Line]:
        """PRIVMSGs, split at newlines and wrapped to fit.

        Each begins with `lead`. The tags go on the first, and the rest say that they continue it.
        """
        now, room = self.wall_clock(), room_for_text(source.prefix, "PRIVMSG", target)
        lines = []
        for row in text.split("\n"):
            for piece in wrap(row, room - len(lead.encode())):
                lines.append(Line(now, source, "PRIVMSG", (target, lead + piece), tags))
                tags = _WRAPPED
            tags = _NEXT_LINE if lines else tags
        return lines

    def rename(self, user: User, nick: str) -> None:
        """The name must be free, or theirs already."""
        if nick != user.nick and user in self.users:
            line = self.line(user, "NICK", nick)
            self.users.enter(user, nick)
            self.moderator.passes(user, "NICK", None, [user, *user.neighbours()], line.show_to)
