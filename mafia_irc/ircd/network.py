"""Who is where, and every change to it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import cast

from twisted.internet.interfaces import IReactorTime

from mafia_irc.faults import contained
from mafia_irc.ircd.interface import Channel as AnyChannel
from mafia_irc.ircd.interface import Moderator, Person
from mafia_irc.ircd.message import NO_TAGS, room_for_text, wrap
from mafia_irc.ircd.model import Channel, Line, Note, Rosters, User
from mafia_irc.ircd.people.directory import Directory
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.limits.addresses import LineBudget
from mafia_irc.people.names import fold_channel

AWAY = "Away"
"""Stands for an away text that may not be carried."""


class LocalNetwork:
    """The part of `interface.Network` that needs no connections. `Server` adds the rest.

    Every Person and Channel that it is handed is its own.
    """

    def __init__(
        self,
        settings: ServerSettings,
        clock: IReactorTime,
        wall_clock: Callable[[], float],
        moderator: Moderator,
    ) -> None:
        self.settings = settings
        self.clock = clock
        """For lengths of time. It is monotonic, and its `seconds` is no date."""
        self.wall_clock = wall_clock
        """Unix time, for whatever is shown or stored as a date. It can jump either way."""
        self.moderator = moderator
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
        return author is reader or not (is_sequestered(author) or is_sequestered(reader))

    def away_text(self, user: User, reader: User) -> str:
        return user.away if self.carries_text(user, reader) else AWAY

    def topic_seen_by(self, user: User, channel: Channel) -> Note | None:
        if channel.topic is None or self.moderator.is_sequestered(user):
            return None
        return channel.topic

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

        def show(some: Collection[User]) -> None:
            may_read = {reader: self.carries_text(source, reader) for reader in some}
            whole.show_to([reader for reader, may in may_read.items() if may])
            without.show_to([reader for reader, may in may_read.items() if not may])

        self._pass(source, command, channel, list(readers), show)

    def _pass(
        self,
        user: User,
        command: str,
        channel: Channel | None,
        readers: Collection[User],
        show: Callable[[Collection[User]], None],
    ) -> None:
        self.moderator.passes(
            user, command, channel, readers, cast(Callable[[Collection[Person]], None], show)
        )

    def found_channel(self, name: str) -> tuple[Channel, bool]:
        """A new public channel, and whether its founder may be its operator."""
        channel = Channel(name, self.wall_clock(), is_hidden=False)
        self.channels[channel.folded] = channel
        may_be_run = False
        with contained("opening a channel"):
            may_be_run = self.moderator.opened(channel)
        return channel, may_be_run

    def enter(self, users: Sequence[User], channel: Channel, status: str = "") -> None:
        """Those who enter together learn of each other from the list of names alone."""
        earlier = list(channel.members)
        for user in users:
            channel.members[user] = status
            user.channels[channel.folded] = channel
        rosters: Rosters = {}
        for user in users:
            line = self.line(user, "JOIN", channel.name)
            self._pass(user, "JOIN", channel, [*earlier, user], line.show_to)
            if user.connection is not None:
                user.connection.describe(channel, rosters)
            if user.away:
                self.announce_away(user, earlier)

    def announce_away(self, user: User, readers: Iterable[User]) -> None:
        asked = (r for r in readers if "away-notify" in r.capabilities)
        params, veiled = ([user.away], [AWAY]) if user.away else ([], [])
        self.announce(user, asked, "AWAY", params, veiled)

    def leave(self, user: User, channel: Channel) -> None:
        """Take them out, once the members have been told."""
        del channel.members[user]
        if user.channels.get(channel.folded) is channel:
            del user.channels[channel.folded]
        if not channel.members and self.channels.get(channel.folded) is channel:
            del self.channels[channel.folded]

    def see_off(self, user: User, seen_as: str, own_words: str) -> None:
        with contained("a departure"):
            reason = f"{seen_as}: {own_words}" if own_words else seen_as
            self.announce(user, user.neighbours(), "QUIT", [reason], [seen_as])
        for channel in list(user.channels.values()):
            self.leave(user, channel)
        self.users.remove(user)
        with contained("a departure"):
            self.moderator.departed(user)

    # Network

    def find(self, nick: str) -> User | None:
        return self.users.find(nick)

    def add_bot(self, nick: str) -> User:
        bot = self.stand_in(nick)
        self.users.enter(bot, nick)
        return bot

    def stand_in(self, nick: str) -> User:
        bot = User("server", self.settings.language, LineBudget(0))
        bot.user_name, bot.real_name, bot.modes, bot.is_bot = "bot", nick, "B", True
        bot.call(nick)
        return bot

    def open_channel(self, name: str) -> Channel:
        return self.channels.get(fold_channel(name)) or self.found_channel(name)[0]

    def hidden_channel(self, name: str) -> Channel:
        return Channel(name, self.wall_clock(), is_hidden=True)

    def make_secret(self, channel: AnyChannel) -> None:
        place = cast(Channel, channel)
        place.flags, place.is_always_secret = "".join(sorted({*place.flags, "s"})), True

    def add(self, person: Person, channel: AnyChannel) -> None:
        self.add_all([person], channel)

    def add_all(self, people: Iterable[Person], channel: AnyChannel) -> None:
        place = cast(Channel, channel)
        asked = dict.fromkeys(cast(Iterable[User], people))
        users = [user for user in asked if user not in place.members and user in self.users]
        for user in users:
            namesake = user.channels.get(place.folded)
            if namesake is not None and not user.is_bot:
                self.remove(user, namesake)  # a client has one window for a name
        self.enter(users, place)

    def empty(self, channel: AnyChannel, kicker: Person) -> None:
        place = cast(Channel, channel)
        for user in list(place.members):
            user.show(self.line(cast(User, kicker), "KICK", place.name, user.nick, kicker.nick))
            self.leave(user, place)

    def remove(self, person: Person, channel: AnyChannel, kicker: Person | None = None) -> None:
        user, place = cast(User, person), cast(Channel, channel)
        if user not in place.members:
            return
        if kicker is None:
            line = self.line(user, "PART", place.name)
        else:
            line = self.line(cast(User, kicker), "KICK", place.name, user.nick, kicker.nick)
        self._pass(user, line.command, place, place.members, line.show_to)
        self.leave(user, place)

    def appoint(self, person: Person, channel: AnyChannel, by: Person) -> None:
        user, place = cast(User, person), cast(Channel, channel)
        if not place.is_run_by(user):
            place.members[user] = "@" + place.members[user]
            self.line(cast(User, by), "MODE", place.name, "+o", user.nick).show_to(place.members)

    def send(
        self,
        sender: Person,
        readers: Iterable[Person],
        channel: AnyChannel | None,
        text: str,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        source, users = cast(User, sender), cast(Iterable[User], readers)
        if channel is not None:
            self._send(source, users, channel.name, text, tags or NO_TAGS)
        else:
            for user in users:
                self._send(source, [user], user.nick, text, tags or NO_TAGS)

    def _send(
        self, source: User, readers: Iterable[User], target: str, text: str, tags: Mapping[str, str]
    ) -> None:
        now, room = self.wall_clock(), room_for_text(source.prefix, "PRIVMSG", target)
        pieces = [piece for row in text.split("\n") for piece in wrap(row, room)]
        lines = [
            Line(now, source, "PRIVMSG", (target, piece), NO_TAGS if index else tags)
            for index, piece in enumerate(pieces)
        ]
        for reader in readers:
            reader.show_all(lines)

    def signal(self, sender: Person, reader: Person, tags: Mapping[str, str]) -> None:
        line = Line(self.wall_clock(), cast(User, sender), "TAGMSG", (reader.nick,), tags)
        line.show_to([cast(User, reader)])

    def rename(self, person: Person, nick: str) -> None:
        user = cast(User, person)
        if nick != user.nick and user in self.users:
            line = self.line(user, "NICK", nick)
            self.users.enter(user, nick)
            self._pass(user, "NICK", None, [user, *user.neighbours()], line.show_to)
