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
        overflowed, self._overflowed = self._overflowed, None
        if overflowed is not None:
            overflowed()
        return False

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        self._overflowed = None  # no cycle is left, so the connection is freed at once


class HeldOutput:
    """What a connection is not to be sent before a sync, in order."""

    __slots__ = ("_parts", "writes")

    def __init__(self) -> None:
        self._parts: list[tuple[int, list[bytes]]] = []
        self.writes = 0

    def __bool__(self) -> bool:
        return bool(self._parts)

    def wait_for(self, sync: int) -> bool:
        """For what is added from now on. False if it was waiting for that sync already."""
        if self._parts and self._parts[-1][0] == sync:
            return False
        self._parts.append((sync, []))
        return True

    def add(self, data: bytes) -> None:
        self._parts[-1][1].append(data)
        self.writes += 1

    def take(self, done: int) -> bytes:
        ready: list[bytes] = []
        while self._parts and self._parts[0][0] <= done:
            ready += self._parts.pop(0)[1]
        self.writes -= len(ready)
        return b"".join(ready)
