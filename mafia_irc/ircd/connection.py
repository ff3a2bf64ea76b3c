"""One connection's lines, from their arrival to the command table."""

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import dispatch
from mafia_irc.ircd.faults import log_fault
from mafia_irc.ircd.links.pacing import Pacer
from mafia_irc.ircd.links.queue import Link
from mafia_irc.ircd.message import parse
from mafia_irc.ircd.plain.session import PlainSession
from mafia_irc.ircd.replies import N_, Rejection
from mafia_irc.ircd.server import Server


class Connection(Client):
    """Its link has passed the gate. It calls `line_received` and `lost`, and pauses `queue`."""

    __slots__ = ("plain",)

    def __init__(self, server: Server, link: Link, address: str) -> None:
        super().__init__(server, link, address, Pacer(server.clock, self._run))
        self.plain: PlainSession | None = None

    def use_plain_mode(self) -> None:
        self.plain = PlainSession(self)
        self.is_plain = self.user.is_plain = True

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
            self.server.moderator.line_done()
        except Rejection as rejection:
            self.reply(rejection.reply, **rejection.values)
        except Exception as error:
            log_fault("a command", error)
            self.reply(replies.FAULT, command="*")
        finally:
            self._flush()

    def _interpret(self, line: bytes) -> None:
        if len(line) > limits.LINE_BYTES and self._is_too_long(line):
            raise Rejection(replies.LINE_TOO_LONG)
        try:
            text = line.decode()
        except UnicodeDecodeError:
            self._refuse_encoding()
            return
        if self.plain is not None:
            self.plain.typed(text)
        elif "\0" in text or "\r" in text or "\n" in text:
            raise Rejection(replies.CONTROL_CHARACTER, command="*")
        else:
            dispatch(self, parse(text))

    def _is_too_long(self, line: bytes) -> bool:
        if self.plain is not None:
            return len(line) > limits.PLAIN_LINE_BYTES
        tags, _, rest = line[1:].partition(b" ") if line.startswith(b"@") else (b"", b"", line)
        if rest.startswith(b"TYPED "):  # its text is as long as one at netcat, and gets wrapped
            rest, _, text = rest.partition(b" :")
            if len(text) > limits.PLAIN_LINE_BYTES:
                return True
        return len(tags) > limits.TAG_BYTES or len(rest) > limits.LINE_BYTES

    def _refuse_encoding(self) -> None:
        english = N_("That line was not sent: it is not UTF-8. Set your program to UTF-8.")
        if self.plain is not None:
            self.tell(english)
        else:
            self.send("FAIL", "*", "INVALID_UTF8", self.translate(english))
