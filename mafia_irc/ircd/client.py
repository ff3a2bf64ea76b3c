"""A connection as commands see it: who is on it, what it has asked for, and how to answer it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.links.display import announcement, display
from mafia_irc.ircd.links.pacing import Pacer
from mafia_irc.ircd.links.queue import Link, SendQueue
from mafia_irc.ircd.message import cut, encode, encode_tags, room_for_text, wrap
from mafia_irc.ircd.model import WITH_TIME, Channel, Line, User, timestamp
from mafia_irc.ircd.replies import N_, Rejection, Reply
from mafia_irc.ircd.server import Server

_NO_CAPABILITIES: frozenset[str] = frozenset()


class Client:
    """Implements `model.Outlet`. `Connection` adds the reading of its lines."""

    __slots__ = (
        "_answers",
        "_deadline",
        "_is_pinged",
        "_link",
        "address",
        "capabilities",
        "is_closed",
        "is_negotiating",
        "is_plain",
        "is_registered",
        "nick_attempts",
        "pacer",
        "password",
        "queue",
        "reservation",
        "server",
        "user",
        "variant",
    )

    def __init__(self, server: Server, link: Link, address: str, pacer: Pacer) -> None:
        self.server = server
        self.address = address
        self.user = User(server.gate.cloak(address), server.settings.language, self)
        self.pacer = pacer
        self.queue = SendQueue(self._overflowed)
        self.capabilities = _NO_CAPABILITIES
        self.variant = self.nick_attempts = 0
        self.password = self.reservation = ""
        self.is_registered = self.is_negotiating = self.is_plain = False
        self.is_closed = self._is_pinged = False
        self._link = link
        self._answers: list[bytes] | None = None
        self._deadline = server.clock.seconds() + limits.REGISTER_WITHIN
        server.attach(self)

    def registered(self) -> None:
        self.is_registered, self.password = True, ""
        self._deadline = self.server.clock.seconds() + limits.PING_AFTER

    def set_pace(self, interval: float) -> None:
        self.pacer.interval = interval

    # Output

    def show(self, line: Line) -> None:
        self.write(self._displayed(line) if self.is_plain else line.encoded(self.variant))

    def show_all(self, lines: Iterable[Line]) -> None:
        if self.is_plain:
            self.write(b"".join([self._displayed(line) for line in lines]))
        else:
            self.write(b"".join([line.encoded(self.variant) for line in lines]))

    def _displayed(self, line: Line) -> bytes:
        return display(line, self.user, self.translate)

    def write(self, data: bytes) -> None:
        if self._answers is not None:
            self._answers.append(data)
        elif data and not self.is_closed and self.queue.admits(len(data)):
            self._link.write(data)

    def _flush(self) -> None:
        answers, self._answers = self._answers, None
        if answers:
            self.write(b"".join(answers))

    def send(self, command: str, *params: str) -> None:
        """A line from the server itself. Plain mode goes without."""
        if not self.is_plain:
            data = encode(self.server.settings.name, command, params)
            if self.variant & WITH_TIME:
                data = encode_tags({"time": timestamp(self.server.clock.seconds())}) + data
            self.write(data)

    def numeric(self, code: str, *params: str) -> None:
        self.send(code, self.user.nick or "*", *params)

    def send_words(self, code: str, params: list[str], words: Iterable[str]) -> None:
        """As many numerics as the words need."""
        room = room_for_text(self.server.settings.name, code, self.user.nick, *params)
        for row in wrap(" ".join(words), room):
            self.numeric(code, *params, row)

    def reply(self, reply: Reply, /, **values: object) -> None:
        # The values may be anything that was typed, and must leave room for the sentence.
        short = {name: cut(str(value), limits.MASK_BYTES) for name, value in values.items()}
        text = self.translate(reply.english, **short)
        if not self.is_plain:
            self.numeric(reply.code, *(short[name] for name in reply.fields.split()), text)
        elif reply not in replies.ALREADY_EXPLAINED:
            self.notice(text)

    @contextmanager
    def answering_rejections(self) -> Iterator[None]:
        """For one of a command's several targets: a refusal does not stop the rest."""
        try:
            yield
        except Rejection as rejection:
            self.reply(rejection.reply, **rejection.values)

    def notice(self, text: str) -> None:
        if self.is_plain:
            self.write(announcement(text))
        else:
            self.numeric("NOTICE", text)

    def tell(self, english: str, /, **values: object) -> None:
        self.notice(self.translate(english, **values))

    def translate(self, english: str, /, **values: object) -> str:
        return self.server.render(self.user.language, english, **values)

    # Channels

    def describe(self, channel: Channel) -> None:
        self.send_topic(channel)
        self.send_members(channel)
        self.numeric("366", channel.name, replies.END_OF_NAMES)

    def send_topic(self, channel: Channel) -> bool:
        """Whether there was one to send."""
        topic = self.server.topic_seen_by(self.user, channel)
        if topic is None:
            return False
        if self.is_plain:
            self.tell(replies.TOPIC_IS, channel=channel.name, topic=topic.text)
        self.numeric("332", channel.name, topic.text)
        self.numeric("333", channel.name, topic.setter, str(topic.time))
        return True

    def send_members(self, channel: Channel) -> None:
        in_full = "userhost-in-names" in self.capabilities
        words = (
            self.marks(channel, member) + (member.prefix if in_full else member.nick)
            for member in channel.members_seen_by(self.user)
        )
        symbol = "@" if channel.is_secret or channel.is_hidden else "="
        self.send_words("353", [symbol, channel.name], words)

    def marks(self, channel: Channel, member: User) -> str:
        """Their @ and +, or as much of that as this client can read."""
        marks = channel.members[member]
        return marks if "multi-prefix" in self.capabilities else marks[:1]

    # The end

    def check(self, now: float) -> None:
        """Called every few seconds, so that no line has to set a timer."""
        if now < self._deadline:
            return
        if self.is_closed:
            self._link.abort()
        elif not self.is_registered:
            self.close(N_("You took too long to give a name."))
        elif self._is_pinged:
            self.close(N_("Your client stopped answering."), seen_as="Ping timeout")
        elif not self.is_plain:
            self._deadline, self._is_pinged = now + limits.PONG_WITHIN, True
            self.write(encode("", "PING", [self.server.settings.name]))

    def _overflowed(self) -> None:
        """The client is not reading. This comes in the middle of a delivery, so act after it."""
        self.server.clock.callLater(0, self._abandon)

    def _abandon(self) -> None:
        self._leave("Send queue exceeded")
        if self in self.server.connections:
            self._link.abort()

    def close(self, english: str, seen_as: str = "Disconnected") -> None:
        """Tell them why, and end it. Others are told `seen_as`."""
        self.hang_up(self.translate(english))
        self.server.drop(self.user, seen_as)

    def hang_up(self, farewell: str) -> None:
        """End the connection, and leave it to the caller to drop its user."""
        if self.is_closed:
            return
        self.write(announcement(farewell) if self.is_plain else encode("", "ERROR", [farewell]))
        self._flush()
        self._fall_silent()
        self._link.close()

    def lost(self) -> None:
        self._leave("Connection closed")
        self.queue.stopProducing()
        self.server.detach(self)

    def _leave(self, seen_as: str) -> None:
        if not self.is_closed:
            self._fall_silent()
            self.server.drop(self.user, seen_as)

    def _fall_silent(self) -> None:
        self.is_closed = True
        self.user.connection = None
        self.pacer.stop()
        self._deadline = self.server.clock.seconds() + limits.CLOSE_WITHIN
