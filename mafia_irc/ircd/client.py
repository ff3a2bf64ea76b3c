"""A connection as commands see it: who is on it, what it has asked for, and how to answer it."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from operator import call
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from mafia_irc import limits
from mafia_irc.faults import log_fault
from mafia_irc.ircd import replies
from mafia_irc.ircd.backlog import Position
from mafia_irc.ircd.catching_up import catch_up
from mafia_irc.ircd.display import announcement, display
from mafia_irc.ircd.model import (
    HAS_WINDOWS,
    NO_CAPABILITIES,
    READS_TAGS,
    RESUME,
    WITH_TAGS,
    WITH_TIME,
    Arrival,
    Channel,
    Closing,
    Line,
    Rosters,
    User,
    timestamp,
)
from mafia_irc.ircd.output import Output
from mafia_irc.ircd.replies import Rejection, Reply
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.typed import Typed
from mafia_irc.ircd.wire.link import Link
from mafia_irc.ircd.wire.message import cut, encode, encode_tags, room_for_text, wrap
from mafia_irc.limits.pacing import Pacer
from mafia_irc.people.answers import Answer
from mafia_irc.people.player import SessionKey
from mafia_irc.store.accounts import Account
from mafia_irc.translatable import N_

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
    is_real_name_left_out: bool = False
    account_name: str = ""
    """The last name that they were refused because it is an account's."""
    sasl: str | None = None
    """The base64 so far, during an exchange."""
    account: Account | None = None
    """The one that they have proved, and will be welcomed as."""


@cache
def _features(capabilities: frozenset[str], is_plain: bool) -> frozenset[str]:
    more = {READS_TAGS: not capabilities.isdisjoint(_NEED_TAGS), HAS_WINDOWS: not is_plain}
    return capabilities | {feature for feature, has_it in more.items() if has_it}


class Client(Output):
    """Implements `model.Device`. `Connection` adds the reading of its lines."""

    __slots__ = (
        "_deadline",
        "_is_pinged",
        "_pacer",
        "_resumes",
        "application",
        "arrival",
        "capabilities",
        "features",
        "is_plain",
        "is_registered",
        "key",
        "knows_cap_302",
        "user",
        "variant",
    )

    def __init__(
        self, server: Server, link: Link, address: str, run: Callable[[bytes], None]
    ) -> None:
        super().__init__(server, link, address, self._overflowed)
        self.user = User(server.address_limits.cloak(address), server.settings.language)
        self.user.budget, now = server.address_limits.lend_budget(address), server.clock.seconds()
        self.application = Application()
        self.key: SessionKey | None = None
        self.arrival: Arrival | None = None
        self.capabilities, self.features = NO_CAPABILITIES, _features(NO_CAPABILITIES, False)
        self.variant = 0
        self.is_registered = self.is_plain = self.knows_cap_302 = False
        self._resumes = self._is_pinged = False
        self._pacer = Pacer(server.scheduler, address, self.user.budget, run)
        self._deadline = now + limits.REGISTER_WITHIN
        self.become(self.user)
        server.attach(self)

    def become(self, user: User) -> None:
        self._detach()
        self.user, self._pacer.budget = user, user.budget
        user.device, user.has_read_all = self, True
        user.set_devices([*user.devices, self])
        user.come_from(self.address, self.server.address_limits.cloak(self.address))

    def enable(self, capabilities: frozenset[str]) -> None:
        """These, and no others."""
        self.capabilities, self.features = capabilities, _features(capabilities, self.is_plain)
        self.user.set_devices(self.user.devices)
        self._resumes = RESUME in capabilities
        reads_tags = READS_TAGS in self.features
        self.variant = WITH_TAGS * reads_tags | WITH_TIME * ("server-time" in capabilities)

    def registered(self) -> None:
        self.is_registered = True
        self.application.password = self.application.key = ""
        self.application.first_command = self.application.account = None
        self._deadline = self.server.clock.seconds() + limits.PING_AFTER

    # Doing what it asks

    def perform(self, work: Callable[[T], None], argument: T) -> None:
        """What it causes for this client goes out in one write, once its changes are safe."""
        is_outermost, server = self._answers is None, self.server
        if is_outermost:
            self._answers = []
        if not self.is_closed:
            self.user.device = self
        changes = server.database.changes
        try:
            work(argument)
            server.moderator.line_done()
        except Rejection as rejection:
            self.reply(rejection.reply, **rejection.values)
        except Exception as error:
            log_fault("a command", error)
            self.reply(replies.FAULT, command="*")
        finally:
            if server.database.changes != changes:
                self.wait_for_disk()
            if is_outermost and self._answers:
                self._flush()
            elif is_outermost:
                self._answers = None

    def hold(self) -> Callable[[Callable[[], None]], None]:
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

    def show(self, line: Line) -> None:
        """Runs for each reader of each line, so the usual case makes no call that it can avoid."""
        if line.needs and line.needs not in self.features:
            return
        if self.is_plain:
            data = self._displayed(line)
        else:
            data = line.variants[self.variant] or line.encoded(self.variant)
        if self._resumes and self.key and line.command == "PRIVMSG":
            self.key.count += 1
            joint, rest = (b";", data[1:]) if data.startswith(b"@") else (b" ", data)
            data = b"@mafia-irc/n=%d%b%b" % (self.key.count, joint, rest)
        is_clear = self._answers is None and self._held is None and self.queue.unread is None
        if is_clear and data and not self.is_closed:
            self._write(data)
        else:
            self.write(data)

    def show_all(self, lines: Iterable[Line]) -> None:
        """For lines that need no numbers."""
        data = b""
        for line in lines:
            if line.needs and line.needs not in self.features:
                continue
            if self.is_plain:
                data += self._displayed(line)
            else:
                data += line.variants[self.variant] or line.encoded(self.variant)
        self.write(data)

    def as_shown(self, line: Line, *, is_numbered: bool) -> bytes:
        answers, self._answers = self._answers, []
        try:
            if is_numbered:
                self.show(line)
            else:
                self.show_all([line])
            return b"".join(self._answers)
        finally:
            self._answers = answers

    def catch_up(
        self,
        logged: Sequence[tuple[Position, Line]] = (),
        *,
        is_all: bool = False,
        history: Iterable[tuple[Position, Line]] | None = None,
    ) -> tuple[list[int], bool]:
        arrival, self.arrival = self.arrival, None
        if logged:
            self.wait_for_disk()
        result = catch_up(self.server, self, arrival, logged, history, is_all=is_all)
        self.flush_free()  # or a page that reloads would wait many seconds to be heard
        return result

    def _displayed(self, line: Line) -> bytes:
        return display(line, self.user, self.translate)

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
        if READS_TAGS in self.features:
            self.server.moderator.inform(self, answer)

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
        marks = channel.members.get(member, "")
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
        self._drop_unsent()
        if self in self.server.connections:
            self._link.abort()

    def close(
        self, english: str, cause: Closing = Closing.REFUSED, seen_as: str = "Disconnected"
    ) -> None:
        """Tell them why, and end it. If they depart for it, others are told `seen_as`."""
        if not self.is_closed:
            self.hang_up(self.translate(english), cause)
            self.server.lose(self.user, seen_as, has_read_all=False)

    def hang_up(self, farewell: str, cause: Closing) -> None:
        if self.is_closed:
            return
        if self.is_plain:
            self.write(announcement(farewell))
        else:
            tags = encode_tags({"mafia-irc/closed": cause}) if self._resumes else b""
            self.write(tags + encode("", "ERROR", [farewell]))
        self._flush()
        self._fall_silent()
        self._close_once_sent()

    def lost(self) -> None:
        self._leave("Connection closed")
        self._drop_unsent()
        self.queue.stopProducing()
        self.server.detach(self)

    def input_ended(self) -> None:
        """As at the end of a pipe: what it sent is still obeyed and answered, in case it reads."""
        if self._pacer.is_idle:
            self._see_out()
        else:
            self._pacer.when_idle(partial(self._see_out, is_in_doubt=True))

    def _see_out(self, *, is_in_doubt: bool = False) -> None:
        if not self.is_closed:
            self._leave("Connection closed", is_in_doubt=is_in_doubt)
            self._close_once_sent()

    def _leave(self, seen_as: str, *, is_in_doubt: bool = False) -> None:
        if not self.is_closed:
            self._fall_silent()
            has_read_all = self._held is None and self.queue.unread is None and not is_in_doubt
            self.server.lose(self.user, seen_as, has_read_all=has_read_all)

    def _fall_silent(self) -> None:
        self.is_closed = True
        self._detach()
        self._pacer.stop()
        self._deadline = self.server.clock.seconds() + limits.CLOSE_WITHIN
        if not self.is_registered:
            self.server.address_limits.take_back(self.user.origin, self.user.budget)

    def _detach(self) -> None:
        user = self.user
        if "o" in user.modes and user.operator_device in (None, self):
            self.server.users.set_modes(user, user.modes.replace("o", ""))
        user.set_devices(device for device in user.devices if device is not self)
