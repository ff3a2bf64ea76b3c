"""The bytes on their way to one connection: in order, and not before the disk has their news."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from mafia_irc import limits
from mafia_irc.faults import log_fault
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.link import Link, SendQueue

_Part = list[bytes] | Iterator[bytes]


class Output:
    """`Client` extends it, rather than has one, so that showing a line takes no further call."""

    __slots__ = (
        "_answers",
        "_awaited",
        "_behind",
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
        self._behind: list[_Part] | None = None
        """While a stream is going out, the parts that wait only for that."""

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

    def stream(self, lines: Iterator[bytes]) -> None:
        """For more than can be made in one turn of the reactor. All later output waits for it."""
        self.flush_free()
        self.wait_for_disk()
        if not self.is_closed:
            self._held = []
            for part in (lines, self._held):
                self.server.syncer.then(partial(self._send_held, part))

    def _send_held(self, part: _Part) -> None:
        if self._held is None:  # the connection has been lost
            return
        if self._behind is not None:
            self._behind.append(part)
            streams = (each for each in self._behind if not isinstance(each, list))
            if not isinstance(part, list) and len([*streams]) > limits.HISTORIES_WAITING:
                self.queue.overflow()
            return
        if not isinstance(part, list):
            self._behind = []
            self._send_piece(part, was_lagging=self.queue.unread is not None)
            return
        data = b"".join(part)
        if data and self.queue.admits(len(data)):
            self._write(data)
        if part is self._held:
            self._held = None
            if self.is_closed:
                self._link.close()

    def _send_piece(self, lines: Iterator[bytes], *, was_lagging: bool) -> None:
        """As one long write would, a stream counts as unread only if the reader already lagged."""
        if self._behind is None:
            return
        try:
            piece = [*islice(lines, limits.HISTORY_PIECE)]
        except Exception as error:  # to go on would pass the part off as the whole
            log_fault("a stream", error)
            self.queue.overflow()
            return
        if (data := b"".join(piece)) and (not was_lagging or self.queue.admits(len(data))):
            self._write(data)
        if len(piece) == limits.HISTORY_PIECE:
            go_on = partial(self._send_piece, lines, was_lagging=was_lagging)
            self.server.clock.callLater(0, self.server.scheduler.run, self.address, go_on)
            return
        behind, self._behind = self._behind, None
        for part in behind:
            self._send_held(part)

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
        self._held = self._behind = None
