"""The bytes on their way to one connection: in order, and not before the disk has their news."""

from collections.abc import Callable
from functools import partial

from mafia_irc import limits
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.link import Link, SendQueue


class Output:
    """`Client` extends it, rather than has one, so that showing a line takes no further call."""

    __slots__ = (
        "_answers",
        "_awaited",
        "_held",
        "_link",
        "_write",
        "address",
        "is_closed",
        "queue",
        "server",
    )

    def __init__(
        self, server: Server, link: Link, address: str, overflowed: Callable[[], None]
    ) -> None:
        self.server, self.address = server, address
        self.queue = SendQueue(overflowed)
        self.is_closed = False
        self._link, self._write = link, link.write
        self._answers: list[bytes] | None = None
        """While one of its own lines is run, so that they go out in one write."""
        self._held: list[bytes] | None = None
        """What waits for the sync numbered `_awaited`. The syncer has any earlier parts."""
        self._awaited = 0

    def write(self, data: bytes) -> None:
        if self._answers is not None:
            self._answers.append(data)
        elif not data or self.is_closed:
            pass
        elif self._held is not None:
            self._held.append(data)
            if len(self._held) == limits.HELD_WRITES:
                self.queue.overflow()
        elif self.queue.admits(len(data)):
            self._write(data)

    def wait_for_disk(self) -> None:
        syncer = self.server.syncer
        if (self._held is None or self._awaited <= syncer.begun) and not self.is_closed:
            self._held, self._awaited = [], syncer.begun + 1
            syncer.then(partial(self._send_held, self._held))

    def _send_held(self, part: list[bytes]) -> None:
        if self._held is None:  # the connection has been lost
            return
        data = b"".join(part)
        if data and self.queue.admits(len(data)):
            self._write(data)
        if part is self._held:
            self._held = None
            if self.is_closed:
                self._link.close()

    def flush_free(self) -> None:
        """Send the answers so far, and do not charge for them."""
        if self._answers:
            self.wait_for_disk()
            data, self._answers = b"".join(self._answers), None
            self.write(data)
            self._answers = []

    def _close_once_sent(self) -> None:
        """It must be marked as closed."""
        if self._held is None:
            self._link.close()

    def _drop_unsent(self) -> None:
        self._held = None
