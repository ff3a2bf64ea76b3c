"""What a connection needs of whatever carries it, and the limit on what it leaves unread."""

from collections.abc import Callable
from typing import Protocol

from twisted.internet.interfaces import IPushProducer
from zope.interface import implementer

from mafia_irc.limits import SEND_QUEUE


class Link(Protocol):
    """What carries a connection. None of these may call the connection back at once."""

    def write(self, data: bytes, /) -> None:
        """One or more whole lines, each ending in CRLF."""

    def close(self) -> None:
        """End it once what was written has gone."""

    def abort(self) -> None: ...


@implementer(IPushProducer)
class SendQueue:
    """Counts what is written while the reader lags. The link, or its transport, says when."""

    __slots__ = ("_overflowed", "unread")

    def __init__(self, overflowed: Callable[[], None]) -> None:
        self._overflowed: Callable[[], None] | None = overflowed
        self.unread: int | None = None
        """Bytes since the pause, or None while the reader keeps up."""

    def admits(self, size: int) -> bool:
        """Count that many bytes. False once they pass the limit, which ends the connection."""
        if self.unread is None:
            return True
        self.unread += size
        if self.unread <= SEND_QUEUE:
            return True
        self.overflow()
        return False

    def overflow(self) -> None:
        overflowed, self._overflowed = self._overflowed, None
        if overflowed is not None:
            overflowed()

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        self._overflowed = None  # no cycle is left, so the connection is freed at once
