"""TCP connections that are written to at once, and read when the scheduler says.

Twisted answers each write by asking the reactor to watch the socket, which a line for eight readers
pays for eight times. Whatever the socket will not take still goes to Twisted's buffer, so
back-pressure works as usual. Scheduling the reads charges an address for its TLS and HTTP too.
"""

# mypy: allow-untyped-calls

import socket
from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.python import log
from twisted.python.failure import Failure

from mafia_irc.limits import ACCEPT_SECONDS
from mafia_irc.limits.scheduler import Scheduler

_BATCH = 8


class DirectConnection(tcp.Server):
    """A TCP connection that writes straight to the socket when nothing is queued."""

    __slots__ = ("_has_queue", "_send")

    bufferSize = 8192  # what one turn of the reactor may have to work through, for each connection

    def __init__(self, sock: socket.socket, *rest: Any) -> None:
        self._send, self._has_queue = sock.send, False
        super().__init__(sock, *rest)

    def write(self, data: bytes) -> None:
        if not self._has_queue:
            try:
                sent = self._send(data)
            except OSError:  # full, broken or closed: Twisted finds out which
                sent = 0
            if sent == len(data):
                return
            data = data[sent:]
        super().write(data)

    def startWriting(self) -> None:
        self._has_queue = True
        super().startWriting()

    def stopWriting(self) -> None:
        self._has_queue = False
        super().stopWriting()


class ScheduledConnection(DirectConnection):
    """Somewhere inside its protocol's wrappers is one that knows the visitor's `address`."""

    __slots__ = ("_end", "_is_waiting", "_is_wanted", "_scheduler", "_visitor")

    def __init__(
        self, scheduler: Scheduler, sock: socket.socket, protocol: Any, *rest: Any
    ) -> None:
        self._scheduler = scheduler
        self._visitor = protocol
        while not hasattr(self._visitor, "address"):
            self._visitor = self._visitor.wrappedProtocol
        self._is_waiting = self._is_wanted = False
        self._end: Any = None
        """Why it is over, once a read has shown that. Only the reactor can act on it."""
        super().__init__(sock, protocol, *rest)

    def doRead(self) -> Any:
        address: Any = self._visitor.address or self.hostname
        if self._end is None and not self._scheduler.run(address, self._read):
            self._is_waiting = True
            super().stopReading()
        return self._end

    def _read(self) -> None:
        if self._is_waiting:
            self._is_waiting = False
            if not self._is_wanted:
                return
            super().startReading()
        try:
            self._end = super().doRead()
        except Exception:
            self.abortConnection()
            raise

    def startReading(self) -> None:
        self._is_wanted = True
        if not self._is_waiting:
            super().startReading()

    def stopReading(self) -> None:
        self._is_wanted = False
        super().stopReading()

    def readConnectionLost(self, reason: Failure) -> None:
        """The wrappers would not pass it on."""
        if IHalfCloseableProtocol.providedBy(self._visitor):
            self._visitor.readConnectionLost()
        else:
            self.connectionLost(reason)

    def connectionLost(self, reason: Failure) -> None:
        self._visitor = None  # no cycle is left, so the connection is freed at once
        super().connectionLost(reason)


def schedule_reads(port: Any, scheduler: Scheduler) -> None:
    """Twisted would accept ever more in one turn while they keep coming, whoever they are."""
    accept = port.doRead

    def accept_for_a_moment() -> None:
        until = scheduler.clock.seconds() + ACCEPT_SECONDS
        while scheduler.clock.seconds() < until:
            port.numberAccepts = _BATCH
            accept()
            if port.numberAccepts <= _BATCH:  # Twisted raises it when more may be waiting
                return

    port.doRead, port.transport = accept_for_a_moment, partial(ScheduledConnection, scheduler)


def skip_log_contexts() -> None:
    """Twisted builds a context for the log around every read. No line of this server's uses it."""

    def call(_selectable: object, handle: Callable[..., None], *arguments: object) -> None:
        try:
            handle(*arguments)
        except Exception:
            log.err()

    log.callWithLogger = call
