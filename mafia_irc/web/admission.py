"""HTTP connections pass the same gate as IRC ones, and cannot stay long or send much."""

# mypy: allow-untyped-calls

from http import HTTPStatus
from typing import Any, cast

from twisted.internet.interfaces import IAddress, IDelayedCall, IProtocol, ISSLTransport, ITransport
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from twisted.web.server import Site
from zope.interface import directlyProvides

from mafia_irc.ircd import limits
from mafia_irc.ircd.gate import BANNED, WHOLE_PLACE
from mafia_irc.ircd.server import Server

# For all the requests on one connection, and for the TLS handshake before them.
HTTP_SECONDS = 30
HTTP_BYTES = 128 * 1024


class Visit(ProtocolWrapper):
    """One connection. It holds its place at the gate to the end, as a WebSocket too."""

    transport: Any

    def __init__(self, server: Server, http: IProtocol) -> None:
        self.wrappedProtocol = http
        self._server = server
        self._deadline: IDelayedCall | None = None
        self._bytes_left: int | None = HTTP_BYTES
        self._shares = 0
        self.is_encrypted = False
        self.address = ""

    def makeConnection(self, transport: Any) -> None:
        # The transport's interfaces are not passed on: shown TLS, autobahn reaches for its insides.
        directlyProvides(self, ITransport)
        self.transport = transport
        self.is_encrypted = ISSLTransport.providedBy(transport)
        server = self._server
        self.address = getattr(transport.getPeer(), "host", "127.0.0.1")  # a Unix socket has none
        if refusal := self._hold(1):
            self.wrappedProtocol = _Refusal(*refusal)
        patience = limits.REFUSE_WITHIN if refusal else HTTP_SECONDS
        self._deadline = server.clock.callLater(patience, transport.abortConnection)
        self.wrappedProtocol.makeConnection(cast(ITransport, self))

    def dataReceived(self, data: bytes) -> None:
        if self._bytes_left is not None:
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                self.transport.abortConnection()
                return
        super().dataReceived(data)

    def take_whole_place(self) -> tuple[HTTPStatus, str] | None:
        """For a WebSocket. Returns the refusal, if there is one."""
        refusal = self._hold(WHOLE_PLACE)
        if refusal:
            self._hold(1)
        return refusal

    def _hold(self, shares: int) -> tuple[HTTPStatus, str] | None:
        server = self._server
        self._release()
        refusal = server.gate.admit(self.address, shares)
        if refusal is None:
            self._shares = shares
            return None
        status = HTTPStatus.FORBIDDEN if refusal == BANNED else HTTPStatus.SERVICE_UNAVAILABLE
        return status, server.render(server.settings.language, refusal)

    def _release(self) -> None:
        if self._shares:
            self._server.gate.release(self.address, self._shares)
            self._shares = 0

    def upgraded(self) -> None:
        """The IRC server's limits take over."""
        self._bytes_left = None
        self._cancel_deadline()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._cancel_deadline()
        self._release()
        self.wrappedProtocol.connectionLost(reason)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()


class _Refusal(Protocol):
    """Answers once the request has come, since a browser shows nothing that is sent before it."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self._response = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\n"
            "Content-Type: text/plain; charset=utf-8\r\n"
            f"Connection: close\r\n\r\n{reason}\n"
        ).encode()

    def dataReceived(self, data: bytes) -> None:
        assert self.transport is not None
        self.transport.write(self._response)
        self._response = b""
        self.transport.loseConnection()


class Admission(Factory[Any]):
    noisy = False

    def __init__(self, server: Server, site: Site) -> None:
        self._server = server
        self._site = site

    def buildProtocol(self, addr: IAddress | None) -> Visit:
        return Visit(self._server, self._site.buildProtocol(addr))
