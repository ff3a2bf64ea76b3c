"""A table's room and hidden channels, as IRC has them."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from mafia_irc.bot.calling import Calls
from mafia_irc.bot.delivery import Delivery
from mafia_irc.bot.voice import Voice
from mafia_irc.ircd.commands.channels import refusal_of_modes
from mafia_irc.ircd.model import HAS_WINDOWS, Channel, Note, User
from mafia_irc.people.player import Player
from mafia_irc.table.log import SPECTATORS, Entry, Log
from mafia_irc.table.registry import Registry
from mafia_irc.table.room import Room
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News

_ROLE_IS_PRIVATE = News(_("Your role is in a private message from me. !role shows it again."))


def _user(player: Player) -> User:
    """Every player that a table has was given to it from here."""
    return cast(User, player)


def _users(players: Collection[Player]) -> Collection[User]:
    return cast("Collection[User]", players)


def _topic(modes: Mapping[str, Any]) -> Note | None:
    return Note(*modes["topic"]) if "topic" in modes else None


class RoomChannels:
    """Implements `outlet.Outlet`."""

    def __init__(
        self, name: str, voice: Voice, delivery: Delivery, registry: Registry, calls: Calls
    ) -> None:
        self._registry, self.calls = registry, calls
        self._server, self._voice, self._delivery = voice.server, voice, delivery
        self.room = self._server.open_channel(name)
        self.name = self.room.name
        self._hidden: dict[str, Channel] = {}
        self.marks: dict[int, str] = {}
        """The @ and + of players who are not in it, and may come back."""
        self._server.add([voice.speaker], self.room)

    # Modes

    @property
    def is_open(self) -> bool:
        return not (self.room.is_secret or self.room.key)

    @property
    def modes(self) -> Mapping[str, Any]:
        room = self.room
        marks = self.marks | {user.id: marks for user, marks in room.members.items() if marks}
        modes = {
            "flags": room.flags != ("nst" if room.is_always_secret else "nt") and f"+{room.flags}",
            "key": room.key,
            "limit": room.limit,
            "locked": room.locked,
            "topic": room.topic and list(room.topic),
            "bans": [list(ban) for ban in room.bans],
            "marks": [list(pair) for pair in marks.items()],
        }
        return {name: value for name, value in modes.items() if value}

    def restore(self, modes: Mapping[str, Any], *, is_private: bool) -> None:
        room = self.room
        room.flags = modes.get("flags", "+nst" if is_private else "+nt")[1:]
        room.is_always_secret = is_private
        room.key, room.limit = modes.get("key", ""), modes.get("limit", 0)
        room.topic = _topic(modes)
        room.set_bans(modes.get("bans", ()))
        self.marks, room.locked = dict(modes.get("marks", ())), modes.get("locked", 0)

    def lets_in(self, player: Player) -> bool:
        user = _user(player)
        return user in self.room.members or refusal_of_modes(user, self.room, "") is None

    def restore_topic(self, modes: Mapping[str, Any]) -> None:
        if (topic := _topic(modes)) != self.room.topic:
            self.room.topic, server = topic, self._server
            line = server.line(self._voice.speaker, "TOPIC", self.name, topic.text if topic else "")
            line.show_to([m for m in self.room.members if not server.moderator.is_sequestered(m)])

    def lets_back(self, user: User) -> bool:
        """They were in it, so only a ban keeps them out, or a lock put on since they went."""
        if user.gone is not None and user.gone >= self.room.locked:
            return not self.room.has_banned(user)
        return refusal_of_modes(user, self.room, "") is None

    # Members

    def admit(self, player: Player) -> None:
        user = _user(player)
        self._server.add([user], self.room)
        self._server.appoint(user, self.room, self.marks.pop(user.id, ""), self._voice.speaker)

    def dismiss(self, player: Player) -> None:
        self._server.remove(_user(player), self.room)

    def sequester(self, player: Player) -> None:
        for channel in list(_user(player).channels.values()):
            if channel is not self.room and channel not in self._hidden.values():
                self._server.remove(_user(player), channel)

    def set_members(self, players: Collection[Player], channel: str, *, inside: bool) -> None:
        server, speaker, hidden = self._server, self._voice.speaker, self.hidden_channel(channel)
        if not inside:
            for user in _users(players):
                server.remove(user, hidden, kicker=speaker)
            return
        server.add(_users(players), hidden)
        # Some clients have just turned to this empty window.
        text = _("This channel is hidden. The game itself is in {room}.", room=self.name)
        for user in _users(players):
            self._voice.whisper(user, hidden, News(text), needs=HAS_WINDOWS)

    def keep_listed(self, channel: str, names: Mapping[int, str]) -> None:
        if channel == self.name:
            self._server.set_regulars(self.room, names)
        elif names or channel in self._hidden:
            self._server.set_regulars(self.hidden_channel(channel), names)

    def hidden_channel(self, name: str) -> Channel:
        if name not in self._hidden:
            self._hidden[name] = self._server.hidden_channel(name)
            self._server.add([self._voice.speaker], self._hidden[name])
        return self._hidden[name]

    def close_channels(self) -> None:
        for channel in self._hidden.values():
            self._server.empty(channel, kicker=self._voice.speaker)
        self._hidden.clear()

    def is_taken(self, nick: str) -> bool:
        return self._server.find(nick) is not None or self._registry.is_reserved(nick)

    def add_computer(self, nick: str) -> Player:
        computer = self._server.add_bot(nick)
        self._server.add([computer], self.room)
        return computer

    def remove_computer(self, computer: Player) -> None:
        self._server.see_off(_user(computer), "Disconnected", "")

    def close(self) -> None:
        self._server.remove(self._voice.speaker, self.room)
        self.calls.told_everyone(self.name)

    # Telling

    def say(self, readers: Collection[Player], what: News) -> None:
        self._voice.say(_users(readers), self.room, what)
        self.calls.told_everyone(self.name)

    def whisper(self, reader: Player, what: News) -> None:
        self._voice.whisper(_user(reader), self.room, what)

    def deliver(self, log: Log, entry: Entry, readers: Collection[Player]) -> None:
        self._delivery.live(log, entry, _users(readers))
        if entry.audience & SPECTATORS and not (entry.speaker or entry.is_personal):
            self.calls.told_everyone(self.name, entry.news)
        for user in _users(readers) if entry.is_card else ():
            self._voice.whisper(user, self.room, _ROLE_IS_PRIVATE, needs=HAS_WINDOWS)

    def call(self, players: Collection[int], what: News) -> None:
        self.calls.call(self.name, players, what)

    def wait_for_disk(self, readers: Collection[Player]) -> None:
        for user in _users(readers):
            for device in user.devices:
                device.wait_for_disk()


def channels_of(room: Room) -> RoomChannels:
    return cast(RoomChannels, room.outlet)
