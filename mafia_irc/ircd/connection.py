"""One client: whole lines in, whole lines out, whatever carries them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.commands import dispatch
from mafia_irc.ircd.faults import log_fault
from mafia_irc.ircd.message import cut, encode, encode_tags, parse
from mafia_irc.ircd.model import WITH_TIME, Line, User, timestamp
from mafia_irc.ircd.pacing import Pacer
from mafia_irc.ircd.plain.display import announcement, display
from mafia_irc.ircd.plain.session import PlainSession
from mafia_irc.ircd.replies import N_, Refusal, Reply

if TYPE_CHECKING:
    from mafia_irc.ircd.server import Server

_NO_CAPABILITIES: frozenset[str] = frozenset()


class Link(Protocol):
    """What carries a connection. None of these may call the connection back at once."""

    def write(self, data: bytes) -> None:
        """One or more whole lines, each ending in CRLF."""

    def close(self) -> None:
        """End it once what was written has gone."""

    def abort(self) -> None: ...


class Connection:
    """Its link calls `line_received`, `overflowed` and `lost`, and has passed the server's gate."""

    __slots__ = (
        "_answers",
        "_deadline",
        "_is_pinged",
        "_link",
        "address",
        "capabilities",
        "is_closed",
        "is_negotiating",
        "is_registered",
        "nick_attempts",
        "pacer",
        "password",
        "plain",
        "reservation",
        "server",
        "user",
        "variant",
    )

    def __init__(self, server: "Server", link: Link, address: str) -> None:
        self.server = server
        self.address = address
        self.user = User(server.gate.cloak(address), server.settings.language, self)
        self.pacer = Pacer(server.clock, self._run)
        self.plain: PlainSession | None = None
        self.capabilities = _NO_CAPABILITIES
        self.variant = self.nick_attempts = 0
        self.password = self.reservation = ""
        self.is_registered = self.is_negotiating = self.is_closed = self._is_pinged = False
        self._link = link
        self._answers: list[bytes] | None = None
        self._deadline = server.clock.seconds() + limits.REGISTER_WITHIN
        server.attach(self)

    def use_plain_mode(self) -> None:
        self.plain = PlainSession(self)
        self.user.is_plain = True

    def registered(self) -> None:
        self.is_registered, self.password = True, ""
        self._deadline = self.server.clock.seconds() + limits.PING_AFTER

    # Input

    def line_received(self, line: bytes) -> None:
        """A line without its ending."""
        if self.is_closed:
            return
        now = self.server.clock.seconds()
        if self.is_registered:
            self._deadline, self._is_pinged = now + limits.PING_AFTER, False
        if not self.pacer.offer(line, now):
            self.close(N_("You sent too many lines too fast."), seen_as="Excess flood")

    def _run(self, line: bytes) -> None:
        """Everything that a line causes for its own sender goes out in one write."""
        self._answers = []
        try:
            self._interpret(line)
        except Refusal as refusal:
            self.reply(refusal.reply, **refusal.values)
        except Exception as error:
            log_fault("a command", error)
            self.reply(replies.FAULT, command="*")
        finally:
            self._flush()

    def _interpret(self, line: bytes) -> None:
        if len(line) > limits.LINE_BYTES and self._is_too_long(line):
            raise Refusal(replies.LINE_TOO_LONG)
        try:
            text = line.decode()
        except UnicodeDecodeError:
            self._refuse_encoding()
            return
        if self.plain is not None:
            self.plain.typed(text)
        elif "\0" in text or "\r" in text or "\n" in text:
            raise Refusal(replies.CONTROL_CHARACTER, command="*")
        else:
            dispatch(self, parse(text))

    def _is_too_long(self, line: bytes) -> bool:
        if self.plain is not None:
            return len(line) > limits.PLAIN_LINE_BYTES
        if not line.startswith(b"@"):
            return True
        tags, _, rest = line[1:].partition(b" ")
        return len(tags) > limits.TAG_BYTES or len(rest) > limits.LINE_BYTES

    def _refuse_encoding(self) -> None:
        english = N_("That line was not sent: it is not UTF-8. Set your program to UTF-8.")
        if self.plain is not None:
            self.tell(english)
        else:
            self.send("FAIL", "*", "INVALID_UTF8", self.translate(english))

    # Output

    def show(self, line: Line) -> None:
        data = line.encoded(self.variant) if self.plain is None else display(self, line)
        if self._answers is not None:
            self._answers.append(data)
        elif data:
            self._link.write(data)

    def show_all(self, lines: Iterable[Line]) -> None:
        if self.plain is None:
            self.write(b"".join([line.encoded(self.variant) for line in lines]))
        else:
            self.write(b"".join([display(self, line) for line in lines]))

    def write(self, data: bytes) -> None:
        if self._answers is not None:
            self._answers.append(data)
        elif data and not self.is_closed:
            self._link.write(data)

    def _flush(self) -> None:
        answers, self._answers = self._answers, None
        if answers:
            self.write(b"".join(answers))

    def send(self, command: str, *params: str) -> None:
        """A line from the server itself. Plain mode goes without."""
        if self.plain is None:
            data = encode(self.server.settings.name, command, params)
            if self.variant & WITH_TIME:
                data = encode_tags({"time": timestamp(self.server.clock.seconds())}) + data
            self.write(data)

    def numeric(self, code: str, *params: str) -> None:
        self.send(code, self.user.nick or "*", *params)

    def reply(self, reply: Reply, /, **values: object) -> None:
        # The values may be anything that was typed, and must leave room for the sentence.
        short = {name: cut(str(value), limits.MASK_BYTES) for name, value in values.items()}
        text = self.translate(reply.english, **short)
        if self.plain is None:
            self.numeric(reply.code, *(short[name] for name in reply.fields.split()), text)
        elif reply not in replies.ALREADY_EXPLAINED:
            self.notice(text)

    @contextmanager
    def answering_refusals(self) -> Iterator[None]:
        """For one of a command's several targets: a refusal does not stop the rest."""
        try:
            yield
        except Refusal as refusal:
            self.reply(refusal.reply, **refusal.values)

    def notice(self, text: str) -> None:
        if self.plain is None:
            self.numeric("NOTICE", text)
        else:
            self.write(announcement(text))

    def tell(self, english: str, /, **values: object) -> None:
        self.notice(self.translate(english, **values))

    def translate(self, english: str, /, **values: object) -> str:
        return self.server.render(self.user.language, english, **values)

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
        elif self.plain is None:
            self._deadline, self._is_pinged = now + limits.PONG_WITHIN, True
            self.write(encode("", "PING", [self.server.settings.name]))

    def overflowed(self) -> None:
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
        self.write(
            encode("", "ERROR", [farewell]) if self.plain is None else announcement(farewell)
        )
        self._flush()
        self._fall_silent()
        self._link.close()

    def lost(self) -> None:
        self._leave("Connection closed")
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
