"""IRC over WebSocket, as IRCv3 binds it: one line to a message."""

# mypy: allow-untyped-calls

from typing import Any

from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.logger import Logger
from twisted.web.resource import Resource

from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.server import Server
from mafia_irc.limits import FRAME_BYTES, FRAMES_PER_MESSAGE, MESSAGE_BYTES, PONG_BYTES
from mafia_irc.web.origins import AllowedOrigins

BINARY, TEXT = "binary.ircv3.net", "text.ircv3.net"


class IrcOverWebSocket(WebSocketServerProtocol):
    """The link of a `Connection`. Its transport is a `HttpConnection`."""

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
        if self._frames > 1 and self._connection is not None:
            self._connection.wasted(FRAME_BYTES)
        return super().onFrameEnd()

    def onPing(self, payload: bytes) -> None:
        if self._connection is not None and self._connection.queue.admits(PONG_BYTES):
            super().onPing(payload)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._connection is not None and not self._connection.is_closed:
            self._frames = 0
            self._connection.line_received(payload.rstrip(b"\r\n"))

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.lost()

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
    isLeaf = True

    def __init__(self, server: Server, origins: AllowedOrigins) -> None:
        super().__init__()
        self._origins = origins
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
        if error := self._origins.check(request) or request.transport.take_whole_place():
            return error.render(request)
        request.transport.unregisterProducer()
        return self._upgrade.render(request)
