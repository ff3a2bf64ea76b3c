"""The short way from a line to the socket: the one place that bypasses Twisted's buffering.

Twisted answers each write by asking the reactor to watch the socket, and its TLS layer adds a timer
for each connection. A line for eight readers pays for all that eight times. Here the writes of one
turn of the reactor are gathered, then encrypted and sent once for each reader. Whatever the socket
will not take goes to Twisted's buffer, so back-pressure works as usual.

docs/performance.md has what each of the three gains.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from OpenSSL import SSL
from twisted.internet import tcp
from twisted.internet.interfaces import IProtocol, IReactorTime, ISSLTransport, ITransport
from twisted.internet.protocol import connectionDone
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from zope.interface import classImplements, implementer

HANDSHAKE_SECONDS = 10
_RECORD_BYTES = 16_384

_log = Logger()


class DirectConnection(tcp.Server):
    """A TCP connection that writes straight to the socket when nothing is queued."""

    _has_queue = False

    def write(self, data: bytes) -> None:
        if self.connected and not self._has_queue:
            try:
                data = data[self.socket.send(data) :]
            except OSError:  # full or broken: Twisted finds out which
                pass
            else:
                if not data:
                    return
        super().write(data)  # type: ignore[no-untyped-call]

    def startWriting(self) -> None:
        self._has_queue = True
        super().startWriting()  # type: ignore[no-untyped-call]

    def stopWriting(self) -> None:
        self._has_queue = False
        super().stopWriting()  # type: ignore[no-untyped-call]


class Outbox:
    """The wires written to in this turn of the reactor, with one timer for them all."""

    def __init__(self, clock: IReactorTime) -> None:
        self.clock = clock
        self._waiting: list[Wire] = []

    def add(self, wire: "Wire") -> None:
        if not self._waiting:
            self.clock.callLater(0, self.flush)
        self._waiting.append(wire)

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for wire in waiting:
            try:
                wire.flush()
            except Exception:  # a producer, told to pause, must not hold up the others' lines
                _log.failure("Could not write to a connection.")
                wire.abortConnection()


@implementer(ITransport)
class Wire(ProtocolWrapper):
    """The transport that a protocol sees. It joins one turn's writes into one."""

    transport: Any

    def __init__(self, outbox: Outbox, protocol: IProtocol) -> None:
        self.wrappedProtocol = protocol
        self._outbox = outbox
        self._unsent: list[bytes] = []

    def makeConnection(self, transport: Any) -> None:
        self.transport = transport
        self.connected = True
        self.wrappedProtocol.makeConnection(self)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._outbox.add(self)
        self._unsent.append(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def flush(self) -> None:
        data = b"".join(self._unsent)
        self._unsent.clear()
        if data and not self.disconnecting:
            self.transport.write(data)

    def loseConnection(self) -> None:
        self.flush()
        self.disconnecting = True
        self.transport.loseConnection()

    def abortConnection(self) -> None:
        self.disconnecting = True
        self.transport.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected, self.disconnecting = False, True
        self.wrappedProtocol.connectionLost(reason)
        self.wrappedProtocol = None  # type: ignore[assignment]  # frees both with no collector


class TlsWire(Wire):
    """The same, encrypted. Its protocol starts at once, so that limits count handshakes too."""

    def __init__(self, outbox: Outbox, protocol: IProtocol, context: SSL.Context) -> None:
        super().__init__(outbox, protocol)
        self._tls = SSL.Connection(context)
        self._tls.set_accept_state()
        self._handshake: Any = outbox.clock.callLater(HANDSHAKE_SECONDS, self.abortConnection)
        self._close_after_handshake = False

    def dataReceived(self, data: bytes) -> None:
        self._tls.bio_write(data)
        pieces = []
        try:
            if self._handshake:
                self._tls.do_handshake()
                self._handshake_done()
            while True:
                pieces.append(self._tls.recv(_RECORD_BYTES))
        except SSL.WantReadError:
            is_over = False
        except SSL.Error:  # a goodbye, or bytes that are not TLS
            is_over = True
        if pieces and not self.disconnecting:
            self.wrappedProtocol.dataReceived(b"".join(pieces))
        else:
            self._send_records()
        if is_over:
            self._close()

    def flush(self) -> None:
        if self._handshake:
            return
        data = b"".join(self._unsent)
        self._unsent.clear()
        if data and not self.disconnecting:
            try:
                self._tls.sendall(data)
            except SSL.Error:  # a bad record has just ended the session
                return
            # Room for every record's header and tag.
            self.transport.write(self._tls.bio_read(2 * len(data) + 256))

    def loseConnection(self) -> None:
        if self._handshake and self._unsent:
            self._close_after_handshake = True  # so that a refusal can be read
        else:
            self.flush()
            self._close()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._handshake and self._handshake.active():
            self._handshake.cancel()
        super().connectionLost(reason)

    def _handshake_done(self) -> None:
        if self._handshake.active():
            self._handshake.cancel()
        self._handshake = None
        self._send_records()
        self.flush()
        if self._close_after_handshake:
            self._close()

    def _send_records(self) -> None:
        """What OpenSSL has to say for itself: the handshake, alerts and the goodbye."""
        with suppress(SSL.WantReadError):
            while True:
                self.transport.write(self._tls.bio_read(_RECORD_BYTES))

    def _close(self) -> None:
        if not self.disconnecting:
            self.disconnecting = True
            with suppress(SSL.Error):
                self._tls.shutdown()
            self._send_records()
            self.transport.loseConnection()


classImplements(TlsWire, ISSLTransport)  # how twisted.web knows that a request came by https
