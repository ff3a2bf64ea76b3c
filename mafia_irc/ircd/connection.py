"""One connection's lines, from their arrival to the command table."""

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import COMMANDS, dispatch
from mafia_irc.ircd.commands.shortcut import relayed
from mafia_irc.ircd.model import Closing
from mafia_irc.ircd.plain import PlainSession
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.link import Link
from mafia_irc.ircd.wire.message import Message, parse, whole_number
from mafia_irc.people.player import SessionKey
from mafia_irc.translatable import N_


class Connection(Client):
    """Its link has been admitted. It calls `line_received` and `lost`, and pauses `queue`."""

    __slots__ = ("_awaits_ping", "_waste", "plain")

    def __init__(self, server: Server, link: Link, address: str) -> None:
        super().__init__(server, link, address, self._run)
        self._awaits_ping = False
        self._waste = 0
        self.plain: PlainSession | None = None

    def use_plain_mode(self) -> None:
        self.plain = PlainSession(self)
        self.is_plain = True
        self.enable(self.capabilities)

    def line_received(self, line: bytes) -> None:
        """A line without its ending."""
        if self.is_closed:
            return
        now = self.server.clock.seconds()
        if self.is_registered:
            self._deadline, self._is_pinged = now + limits.PING_AFTER, False
        if not self._pacer.offer(line, now):
            self._end_flood()

    def wasted(self, size: int) -> None:
        """Input that makes no line is charged as if it made empty ones.

        It has been read by now, so its address has a limit too, which reconnecting does not renew.
        That ends only a connection that is over its own pace, and so spares the neighbours.
        """
        lines, self._waste = divmod(self._waste + size, limits.WASTED_BYTES_PER_LINE)
        budget, now = self._pacer.budget, self.server.clock.seconds()
        for _ in range(lines if budget.interval else 0):
            if self.is_closed:
                return
            is_excess = not self.server.address_limits.bears_waste(self.address) and budget.delay(
                now
            )
            if is_excess or not self._pacer.offer(b"", now):
                self._end_flood()

    def _end_flood(self) -> None:
        self.close(N_("You sent too many lines too fast."), Closing.FLOOD, "Excess flood")

    def _run(self, line: bytes) -> None:
        self.perform(self._interpret, line)

    def _interpret(self, line: bytes) -> None:
        if len(line) > limits.LINE_BYTES:
            if self._is_too_long(line):
                raise Rejection(replies.LINE_TOO_LONG)
            self.user.charge(len(line) // limits.LINE_BYTES)
        try:
            text = line.decode()
        except UnicodeDecodeError:
            text = line.decode(errors="replace")
            entry = None if self.is_plain else COMMANDS.get(parse(text).command)
            if entry is None or not entry.takes_any_encoding:
                self._refuse_encoding()
                return
        if self.plain is not None:
            self.plain.typed(text)
        elif relayed(self, text):
            self._awaits_ping = False
        elif "\0" in text or "\r" in text or "\n" in text:
            raise Rejection(replies.CONTROL_CHARACTER, command="*")
        else:
            message = parse(text)
            if self.key is None or not self._is_repeat(message, self.key):
                dispatch(self, message)

    def _is_repeat(self, message: Message, key: SessionKey) -> bool:
        """Notes the line's id. The PING that confirms such a line is free."""
        if self._awaits_ping and message.command == "PING":
            self.user.charge(-1)
        number = whole_number(message.tags.get("mafia-irc/id", ""))
        self._awaits_ping = number is not None and message.command != "PING"
        if number is None:
            return False
        if key.received is not None and number <= key.received:
            return True
        key.received = number
        return False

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
