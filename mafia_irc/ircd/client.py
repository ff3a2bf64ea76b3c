"""A connection as commands see it: who is on it, what it has asked for, and how to answer it."""

from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import call
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from mafia_irc import limits
from mafia_irc.faults import log_fault
from mafia_irc.ircd import replies
from mafia_irc.ircd.accounts.answers import Answer
from mafia_irc.ircd.accounts.storage import Account
from mafia_irc.ircd.display import announcement, display
from mafia_irc.ircd.interface import Closing
from mafia_irc.ircd.link import Link, SendQueue
from mafia_irc.ircd.message import cut, encode, encode_tags, room_for_text, wrap
from mafia_irc.ircd.model import (
    NO_CAPABILITIES,
    RESUME,
    WITH_TAGS,
    WITH_TIME,
    Channel,
    Line,
    Rosters,
    User,
    timestamp,
)
from mafia_irc.ircd.people.sessions import Ticket
from mafia_irc.ircd.replies import N_, Rejection, Reply
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.typed import Typed
from mafia_irc.limits.pacing import Pacer

T = TypeVar("T")

_NEED_TAGS = ("message-tags", "mafia-irc/legal", RESUME)
_STYLES_OF_NAMES = frozenset({"multi-prefix", "userhost-in-names"})
_LONGEST_NICK = "x" * 4 * limits.NICK_CHARACTERS


@dataclass(slots=True)
class Application:
    """What a connection has said while registering."""

    is_negotiating: bool = False
    nick_attempts: int = 0
    password: str = ""
    key: str = ""
    last_seen: int | None = None
    language: str = ""
    room: str = ""
    room_key: str = ""
    first_command: Typed | None = None
    reservation: str = ""
    """Why they could not have the name that they wanted."""
    account_name: str = ""
    """The last name that they were refused because it is an account's."""
    sasl: str | None = None
    """The base64 so far, during an exchange."""
    account: Account | None = None
    """The one that they have proved, and will be welcomed as."""


class Client:
    """Implements `server.Attachment`. `Connection` adds the reading of its lines."""

    __slots__ = (
        "_answers",
        "_deadline",
        "_is_pinged",
        "_link",
        "_pacer",
        "_resumes",
        "_write",
        "address",
        "application",
        "capabilities",
        "is_closed",
        "is_plain",
        "is_registered",
        "knows_cap_302",
        "queue",
        "server",
        "ticket",
        "user",
        "variant",
    )

    def __init__(
        self, server: Server, link: Link, address: str, run: Callable[[bytes], None]
    ) -> None:
        self.server = server
        self.address = address
        now, budget = server.clock.seconds(), server.address_limits.lend_budget(address)
        self.user = User(
            server.address_limits.cloak(address), server.settings.language, budget, now
        )
        self.application = Application()
        self.ticket: Ticket | None = None
        self.queue = SendQueue(self._overflowed)
        self.capabilities = NO_CAPABILITIES
        self.variant = 0
        self.is_registered = self.is_plain = self.is_closed = self.knows_cap_302 = False
        self._resumes = self._is_pinged = False
        self._link, self._write = link, link.write
        self._pacer = Pacer(server.scheduler, address, self.user.budget, run)
        self._answers: list[bytes] | None = None
        self._deadline = now + limits.REGISTER_WITHIN
        self.become(self.user)
        server.attach(self)

    def become(self, user: User) -> None:
        self.user.connection = None
        self.user, self._pacer.budget = user, user.budget
        user.connection, user.address = self, self.address
        user.is_plain, user.capabilities = self.is_plain, self.capabilities

    def enable(self, capabilities: frozenset[str]) -> None:
        """These, and no others."""
        self.capabilities = self.user.capabilities = capabilities
        self._resumes = RESUME in capabilities
        reads_tags = not capabilities.isdisjoint(_NEED_TAGS)
        self.variant = WITH_TAGS * reads_tags | WITH_TIME * ("server-time" in capabilities)

    def registered(self) -> None:
        self.is_registered = True
        self.application.password = self.application.key = ""
        self.application.first_command = self.application.account = None
        self._deadline = self.server.clock.seconds() + limits.PING_AFTER

    # Doing what it asks

    def perform(self, work: Callable[[T], None], argument: T) -> None:
        """Everything that the work causes for this client goes out in one write."""
        is_outermost = self._answers is None
        if is_outermost:
            self._answers = []
        try:
            work(argument)
            self.server.moderator.line_done()
        except Rejection as rejection:
            self.reply(rejection.reply, **rejection.values)
        except Exception as error:
            log_fault("a command", error)
            self.reply(replies.FAULT, command="*")
        finally:
            if is_outermost and self._answers:
                self._flush()
            elif is_outermost:
                self._answers = None

    def hold(self) -> Callable[[Callable[[], None]], None]:
        """Run none of its later lines until the result is called, with what to do first."""
        self._pacer.hold()

        def release(then: Callable[[], None]) -> None:
            if not self.is_closed:
                self.perform(call, then)
                self._pacer.release()

        return release

    def wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        """Hold its later lines meanwhile. What the work raises is answered as a command's is."""
        release = self.hold()
        Deferred.fromCoroutine(work).addCallbacks(
            lambda _: release(lambda: None), lambda failure: release(failure.raiseException)
        )

    def when_not_held(self, work: Callable[[], None]) -> None:
        """At once, or else after the hold and before any later line."""
        self._pacer.when_not_held(lambda: self.perform(call, work))

    # Output

    def show(self, line: Line, number: int | None = None) -> None:
        """Runs for each reader of each line, so the usual case makes no call that it can avoid."""
        if self.is_plain:
            data = self._displayed(line)
        else:
            data = line.variants[self.variant] or line.encoded(self.variant)
        if number is not None and self._resumes:
            joint, rest = (b";", data[1:]) if data.startswith(b"@") else (b" ", data)
            data = b"@mafia-irc/n=%d%b%b" % (number, joint, rest)
        if data and self._answers is None and self.queue.unread is None and not self.is_closed:
            self._write(data)
        else:
            self.write(data)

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
            self._write(data)

    def flush_free(self) -> None:
        """Send the answers so far, and do not charge for them."""
        if self._answers:
            data, self._answers = b"".join(self._answers), None
            self.write(data)
            self._answers = []

    def _flush(self) -> None:
        answers, self._answers = self._answers, None
        if answers:
            data = b"".join(answers)
            self.user.charge(len(data) // limits.ANSWER_BYTES_PER_LINE)
            self.write(data)

    def send(self, command: str, *params: str) -> None:
        """A line from the server itself. Plain mode goes without."""
        if not self.is_plain:
            self.write(self._stamp() + encode(self.server.settings.name, command, params))

    def _stamp(self) -> bytes:
        if self.variant & WITH_TIME:
            return encode_tags({"time": timestamp(self.server.wall_clock())})
        return b""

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

    def word(self, answer: Answer) -> str:
        return self.translate(answer.english, **answer.values)

    def inform(self, answer: Answer) -> None:
        """The event, for a program that has had the words some other way."""
        if self.variant & WITH_TAGS:
            self.server.moderator.inform(self.user, answer)

    # Channels

    def describe(self, channel: Channel, rosters: Rosters | None = None) -> None:
        self.send_topic(channel)
        self.send_members(channel, rosters)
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

    def send_members(self, channel: Channel, rosters: Rosters | None = None) -> None:
        """`rosters` saves writing the same rows for each of a crowd that has just entered."""
        if self.is_plain:
            return
        rosters, style = {} if rosters is None else rosters, self.capabilities & _STYLES_OF_NAMES
        source = self.server.settings.name
        kind = "@" if channel.is_secret or channel.is_hidden else "="
        if style not in rosters:
            in_full = "userhost-in-names" in style
            words = (
                self.marks(channel, member) + (member.prefix if in_full else member.nick)
                for member in channel.members_seen_by(self.user)
            )
            room = room_for_text(source, "353", _LONGEST_NICK, kind, channel.name)
            rows = wrap(" ".join(words), room)
            rosters[style] = [encode("", kind, [channel.name, row]) for row in rows]
        head = self._stamp() + f":{source} 353 {self.user.nick} ".encode()
        self.write(b"".join([head + row for row in rosters[style]]))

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
            self.close(N_("You took too long to give a name."), Closing.TIMEOUT)
        elif self._is_pinged:
            self.close(N_("Your client stopped answering."), Closing.TIMEOUT, "Ping timeout")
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

    def close(
        self, english: str, cause: Closing = Closing.REFUSED, seen_as: str = "Disconnected"
    ) -> None:
        """Tell them why, and end it. If they depart for it, others are told `seen_as`."""
        if not self.is_closed:
            self.hang_up(self.translate(english), cause)
            self.server.lose(self.user, seen_as)

    def hang_up(self, farewell: str, cause: Closing) -> None:
        """End the connection, and leave it to the caller what becomes of its person."""
        if self.is_closed:
            return
        if self.is_plain:
            self.write(announcement(farewell))
        else:
            tags = encode_tags({"mafia-irc/closed": cause}) if self._resumes else b""
            self.write(tags + encode("", "ERROR", [farewell]))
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
            self.server.lose(self.user, seen_as)

    def _fall_silent(self) -> None:
        self.is_closed = True
        self.user.connection = self.ticket = None
        self._pacer.stop()
        self._deadline = self.server.clock.seconds() + limits.CLOSE_WITHIN
        if not self.is_registered:
            self.server.address_limits.take_back(self.user.origin, self.user.budget)
