"""HTTP connections are under the same limits by address as IRC ones, and cannot stay long."""

# mypy: allow-untyped-calls

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple, cast

from twisted.internet.interfaces import IAddress, IDelayedCall, IProtocol, ISSLTransport, ITransport
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from twisted.web.server import Site
from zope.interface import directlyProvides

from mafia_irc import limits
from mafia_irc.ircd.replies import NOT_ADMITTED
from mafia_irc.ircd.server import Server
from mafia_irc.limits import (
    HTTP_BYTES,
    HTTP_SECONDS,
    PROXY_IDLE_SECONDS,
    WHOLE_PLACE,
)
from mafia_irc.limits.addresses import Objection
from mafia_irc.limits.settings import Subnet
from mafia_irc.web.proxies import TrustedProxies


class HttpError(NamedTuple):
    status: HTTPStatus
    reason: str

    def render(self, request: Any) -> bytes:
        request.setResponseCode(self.status)
        return f"{self.reason}\n".encode()


def admit(server: Server, address: str, shares: int) -> HttpError | None:
    """After None, the shares are held until `address_limits.release`."""
    refusal = server.address_limits.admit(address, shares)
    if refusal is None:
        return None
    is_banned = refusal is Objection.BANNED
    status = HTTPStatus.FORBIDDEN if is_banned else HTTPStatus.SERVICE_UNAVAILABLE
    return HttpError(status, server.render(server.settings.language, NOT_ADMITTED[refusal]))


class HttpConnection(ProtocolWrapper):
    """One connection. It holds its address's place to the end, as a WebSocket too.

    A proxy's connection carries many people's requests in turn, so it holds a place only during
    each, and in the name of whoever sent it.
    """

    transport: Any
    wrappedProtocol: Any

    def __init__(self, server: Server, http: IProtocol, proxies: TrustedProxies) -> None:
        self.wrappedProtocol = http
        self._server = server
        self._proxies = proxies
        self._deadline: IDelayedCall | None = None
        self._opening: IDelayedCall | None = None
        self._bytes_left: int | None = HTTP_BYTES
        self._shares = 0
        self._peer = self.address = ""
        self.is_encrypted = self._is_proxy = False
        self.may_idle = False
        """Whether it is worth keeping between requests, up to its deadline."""
        self.error: HttpError | None = None
        """Why a proxy's current request is not to be served."""

    def makeConnection(self, transport: Any) -> None:
        directlyProvides(self, ITransport)  # or HTTP would set options that the socket has already
        self.transport = transport
        self.is_encrypted = ISSLTransport.providedBy(transport)
        # A Unix socket has no address.
        self._peer = self.address = getattr(transport.getPeer(), "host", "127.0.0.1")
        self._is_proxy = self.may_idle = self._peer in self._proxies
        error = None if self._is_proxy else self._hold(1)
        if error:
            self.wrappedProtocol = _ErrorResponder(error)
        self._allow(limits.REFUSE_WITHIN if error else HTTP_SECONDS)
        self.wrappedProtocol.makeConnection(cast(ITransport, self))
        address_limits = self._server.address_limits
        if error and self.is_encrypted and not address_limits.explains_refusal(self.address):
            transport.abortConnection()
        elif self._shares and (delay := address_limits.charge_arrival(self.address, self._shares)):
            transport.pauseProducing()
            self._opening = self._server.clock.callLater(delay, transport.resumeProducing)

    def dataReceived(self, data: bytes) -> None:
        if self._bytes_left is not None:
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                self.transport.abortConnection()
                return
        super().dataReceived(data)

    def request_began(self, forwarded_for: Sequence[str]) -> None:
        """Before its body, so that one which trickles in is counted too."""
        if self._is_proxy:
            self._release()
            self.address = self._proxies.sender(self._peer, forwarded_for)
            self.error = self._hold(1)
            self._allow(limits.REFUSE_WITHIN if self.error else HTTP_SECONDS)

    def request_ended(self) -> None:
        if self._is_proxy:
            self._release()
            self._allow(PROXY_IDLE_SECONDS)

    def charge_for_excess(self) -> None:
        """It asked too much, and is being closed. A loop would only open another at once."""
        if not self._is_proxy:
            self._server.address_limits.charge_arrival(self.address)

    def renew(self) -> None:
        """It carries a connection that is under the IRC server's limits."""
        self.may_idle = True
        self._allow(HTTP_SECONDS)

    def take_whole_place(self) -> HttpError | None:
        """For a WebSocket."""
        error = self._hold(WHOLE_PLACE)
        if error:
            self._hold(1)
        return error

    def _hold(self, shares: int) -> HttpError | None:
        self._release()
        error = admit(self._server, self.address, shares)
        self._shares = 0 if error else shares
        return error

    def _release(self) -> None:
        if self._shares:
            self._server.address_limits.release(self.address, self._shares)
            self._shares = 0

    def upgrade(self, websocket: IProtocol) -> None:
        """That protocol takes over from HTTP, and the IRC server's limits from these."""
        self._bytes_left = None
        self._cancel_deadline()
        self.transport.unregisterProducer()
        self.wrappedProtocol.connectionLost(connectionDone)
        self.wrappedProtocol = websocket
        websocket.makeConnection(self.transport)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._cancel_deadline()
        if self._opening is not None and self._opening.active():
            self._opening.cancel()
        self._release()
        self.wrappedProtocol.connectionLost(reason)
        # The collector seldom runs, and a cycle would keep whatever was left unsent.
        self.wrappedProtocol = self.transport = self._deadline = self._opening = None

    def _allow(self, seconds: float) -> None:
        self._cancel_deadline()
        self._bytes_left = HTTP_BYTES
        self._deadline = self._server.clock.callLater(seconds, self.transport.abortConnection)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()


class _ErrorResponder(Protocol):
    """Answers once the request has come, since a browser shows nothing that is sent before it."""

    def __init__(self, error: HttpError) -> None:
        status, reason = error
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


class HttpConnectionFactory(Factory[Any]):
    noisy = False

    def __init__(self, server: Server, site: Site, proxies: Sequence[Subnet]) -> None:
        self._server = server
        self._site = site
        self._proxies = TrustedProxies(proxies)

    def buildProtocol(self, addr: IAddress | None) -> HttpConnection:
        return HttpConnection(self._server, self._site.buildProtocol(addr), self._proxies)
