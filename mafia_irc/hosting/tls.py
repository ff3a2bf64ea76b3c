"""The server's side of TLS, on the standard library.

Twisted's TLS layer adds a timer for each connection and several calls through pyOpenSSL, and a
line for eight readers pays for that eight times. docs/performance.md has what each class saves.
"""

# mypy: allow-untyped-calls

import ssl
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from twisted.internet.interfaces import (
    IConsumer,
    IDelayedCall,
    IHalfCloseableProtocol,
    IProtocol,
    IPushProducer,
    IReactorTime,
    ISSLTransport,
    ITCPTransport,
)
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.python.components import proxyForInterface
from twisted.python.failure import Failure
from zope.interface import classImplements

from mafia_irc.limits import HANDSHAKE_SECONDS, SURPLUS_BYTES

LULL_SECONDS = 0.0001  # longer than passes between two reads in one turn of the reactor
_READ_BYTES = 64  # what a read counts as, on top of its size
_BYTES_PER_BYTE = 128  # what one byte of text may take to send
_RECORD_BYTES = 16_384
_SUPPORTED_GROUPS = 10  # the number of that extension
_FINITE_FIELD = 0x01  # the first byte of such a group's number

_log = Logger()


class TlsContexts(NamedTuple):
    """Python can allow one group for agreeing keys, or all of them, and nothing in between."""

    usual: ssl.SSLContext
    any_group: ssl.SSLContext
    """For a client that lacks the usual group, if it asks for none that is costly."""


def offers_only_curves(hello: bytes) -> bool:
    """Whether it is one record, of a ClientHello with no finite-field group (RFC 8446, 4.2.7)."""

    def number(at: int, size: int) -> int:
        return int.from_bytes(hello[at : at + size])

    at = 43  # past the headers of the record and the message, the version and the random bytes
    for size in (1, 2, 1):  # past the session's id, the ciphers and the compression methods
        at += size + number(at, size)
    at += 2
    while at < len(hello) and number(at, 2) != _SUPPORTED_GROUPS:
        at += 4 + number(at + 2, 2)
    first_bytes = hello[at + 6 : at + 4 + number(at + 2, 2) : 2]
    return len(hello) == 5 + number(3, 2) and bool(first_bytes) and _FINITE_FIELD not in first_bytes


class TlsWriteBatcher:
    """The transports that have been written to, with one timer for them all."""

    def __init__(self, clock: IReactorTime) -> None:
        self.clock = clock
        self._waiting: list[TlsTransport] = []
        self._will_flush = False
        self._busy_until = -inf

    def add(self, transport: "TlsTransport") -> None:
        self._waiting.append(transport)
        if not self._will_flush:
            self._will_flush = True
            self.clock.callLater(0, self.flush)

    def deliver(self, protocol: IProtocol, data: bytes) -> None:
        """What a read causes goes at once, unless sending would then take over half the time."""
        if self.clock.seconds() < self._busy_until:
            protocol.dataReceived(data)
            return
        self._will_flush = True
        try:
            protocol.dataReceived(data)
        finally:
            began = self.clock.seconds()
            self.flush()
            now = self.clock.seconds()
            self._busy_until = now + max(LULL_SECONDS, now - began)

    def flush(self) -> None:
        waiting, self._waiting, self._will_flush = self._waiting, [], False
        for transport in waiting:
            try:
                transport.flush()
            except Exception:  # a producer, told to pause, must not hold up the others' lines
                _log.failure("Could not write to a connection.")
                transport.abortConnection()


class _IStream(ITCPTransport, IConsumer, IPushProducer):
    """What a protocol may ask of a TCP connection."""


# Twisted's ProtocolWrapper passes these on by `__getattr__`, which slows every other attribute.
_PassedOn: Any = proxyForInterface(_IStream, "transport")


class TlsTransport(_PassedOn, Protocol):  # type: ignore[misc]
    """TLS around a protocol. Writes wait to share a record.

    Its protocol is connected before the handshake, so that limits and bans count handshakes too.
    """

    transport: Any

    def __init__(
        self, batcher: TlsWriteBatcher, protocol: IProtocol, contexts: TlsContexts
    ) -> None:
        self.wrappedProtocol = protocol
        self.disconnecting = False
        self._batcher = batcher
        self._surplus = 0
        self._unsent: list[bytes] = []
        self._begin(contexts.usual)
        self._second_try: tuple[ssl.SSLContext, bytearray] | None = contexts.any_group, bytearray()
        """With all that has come, until the client is first answered."""
        self._handshake: IDelayedCall | None = None
        """Its deadline, while it is going on."""
        self._close_after_handshake = False

    def _begin(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)

    def makeConnection(self, transport: Any) -> None:
        self.transport, self.connected = transport, True
        self._handshake = self._batcher.clock.callLater(HANDSHAKE_SECONDS, self.abortConnection)
        self.wrappedProtocol.makeConnection(self)

    def dataReceived(self, data: bytes) -> None:
        self._incoming.write(data)
        received, is_over, is_broken = b"", False, False
        try:
            if self._handshake:
                self._shake_hands(data)
            while self._incoming.pending and not is_over:
                received += (piece := self._tls.read(_RECORD_BYTES))
                is_over = not piece
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            is_broken = True
        if self._outgoing.pending:
            self._second_try = None
            self.transport.write(self._outgoing.read())
        if received and not self.disconnecting:
            self._batcher.deliver(self.wrappedProtocol, received)
        if is_over and IHalfCloseableProtocol.providedBy(self.wrappedProtocol):
            IHalfCloseableProtocol(self.wrappedProtocol).readConnectionLost()
        elif is_over or is_broken:
            self._close()
        surplus = self._surplus + _READ_BYTES + len(data) - _BYTES_PER_BYTE * len(received)
        self._surplus = max(0, surplus)
        if surplus > SURPLUS_BYTES:
            self.abortConnection()

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._batcher.add(self)
        self._unsent.append(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def flush(self) -> None:
        if self._handshake:
            return
        data = b"".join(self._unsent)
        self._unsent.clear()
        if data and not self.disconnecting:
            try:
                done = self._tls.write(data)
                while done < len(data):  # a record at a time
                    done += self._tls.write(data[done : done + _RECORD_BYTES])
            except ssl.SSLError:  # a bad record has just ended the session
                return
            self.transport.write(self._outgoing.read())

    def loseConnection(self) -> None:
        if self._handshake and self._unsent:
            self._close_after_handshake = True  # so that a refusal can be read
        else:
            self._close()

    def abortConnection(self) -> None:
        self.disconnecting = True
        self.transport.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected, self.disconnecting = False, True
        self._end_handshake()
        self.wrappedProtocol.connectionLost(reason)
        self.wrappedProtocol = None  # type: ignore[assignment]  # frees both with no collector

    def _shake_hands(self, data: bytes) -> None:
        if self._second_try:
            self._second_try[1].extend(data)
        try:
            self._tls.do_handshake()
        except ssl.SSLError as error:
            if isinstance(error, ssl.SSLWantReadError) or not self._second_try:
                raise
            (context, hello), self._second_try = self._second_try, None
            if not offers_only_curves(bytes(hello)):
                raise
            self._begin(context)
            self._incoming.write(hello)
            self._tls.do_handshake()
        self._end_handshake()
        self.flush()
        if self._close_after_handshake:
            self._close()

    def _end_handshake(self) -> None:
        if self._handshake and self._handshake.active():
            self._handshake.cancel()
        self._handshake = None

    def _close(self) -> None:
        if not self.disconnecting:
            self.flush()
            self.disconnecting = True
            with suppress(ssl.SSLError):  # the peer's own goodbye is not waited for
                self._tls.unwrap()
            self.transport.write(self._outgoing.read())
            self.transport.loseConnection()


classImplements(TlsTransport, ISSLTransport)  # how twisted.web knows that a request came by https
