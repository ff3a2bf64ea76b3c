"""IRC over WebSocket, as IRCv3 binds it: one line to a message."""

# mypy: allow-untyped-calls

from collections.abc import Sequence
from typing import Any

from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.logger import Logger
from twisted.web import http
from twisted.web.resource import Resource

from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.server import Server

BINARY, TEXT = "binary.ircv3.net", "text.ircv3.net"

# Well above the longest line, so that one which is merely too long is answered with 417.
MESSAGE_BYTES = 16 * 1024
# Pings and empty fragments make no line, so the limit on lines would never count them.
FRAMES_PER_MESSAGE = 100


class IrcOverWebSocket(WebSocketServerProtocol):
    """The link of a `Connection`. Its transport is a `Visit`."""

    transport: Any

    # Autobahn would log each peer's address, and text of the peer's choosing.
    log = Logger(observer=lambda event: None)  # type: ignore[arg-type]

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._connection: Connection | None = None
        self._frames = 0

    def onConnect(self, request: Any) -> str | None:
        return next((name for name in request.protocols if name in (BINARY, TEXT)), None)

    def onOpen(self) -> None:
        self.transport.upgraded()
        self._connection = Connection(self._server, self, self.transport.address)
        self.registerProducer(self._connection.queue, True)

    def onFrameEnd(self) -> Any:
        self._frames += 1
        if self._frames > FRAMES_PER_MESSAGE:
            self.abort()
            return False
        return super().onFrameEnd()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._frames = 0
        if self._connection is not None:
            self._connection.line_received(payload.rstrip(b"\r\n"))

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if self._connection is not None:
            self._connection.lost()

    def write(self, data: bytes) -> None:
        if self.state != self.STATE_OPEN:
            return
        for line in data.splitlines():
            self.sendMessage(line, isBinary=self.websocket_protocol_in_use == BINARY)

    def close(self) -> None:
        self.sendClose(self.CLOSE_STATUS_CODE_NORMAL)

    def abort(self) -> None:
        self.state = self.STATE_CLOSED
        self.transport.abortConnection()


class IrcEndpoint(Resource):
    """Lets in programs, which send no Origin, this site's own pages, and those of `origins`."""

    isLeaf = True

    def __init__(self, server: Server, origins: Sequence[str]) -> None:
        super().__init__()
        self._origins = {origin.lower() for origin in origins}
        factory: Any = WebSocketServerFactory(server=None, reactor=server.clock)
        factory.protocol = lambda: IrcOverWebSocket(server)
        factory.setProtocolOptions(
            maxMessagePayloadSize=MESSAGE_BYTES,
            webStatus=False,
            # Autobahn's timers are not on the server's clock, which times both already.
            openHandshakeTimeout=0,
            closeHandshakeTimeout=0,
        )
        self._upgrade = WebSocketResource(factory)

    def render_GET(self, request: Any) -> Any:
        if not self._is_welcome(request):
            request.setResponseCode(http.FORBIDDEN)
            return (
                b"Pages from that origin may not connect. The host can list it in listen.origins.\n"
            )
        if refusal := request.transport.take_whole_place():
            status, reason = refusal
            request.setResponseCode(status)
            return f"{reason}\n".encode()
        request.transport.unregisterProducer()
        return self._upgrade.render(request)

    def _is_welcome(self, request: Any) -> bool:
        origin, host = (
            (request.getHeader(name) or b"").decode("latin-1").lower()
            for name in (b"Origin", b"Host")
        )
        # A proxy that ends TLS passes an https page's request on as plain HTTP.
        schemes = ("https",) if request.transport.is_encrypted else ("https", "http")
        return origin in {"", *self._origins, *(f"{scheme}://{host}" for scheme in schemes)}
