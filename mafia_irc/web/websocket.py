"""IRC over WebSocket, as IRCv3 binds it: one line to a message."""

from http import HTTPStatus
from itertools import takewhile
from typing import Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.server import NOT_DONE_YET
from wsproto import ConnectionType, WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import AcceptConnection, CloseConnection, Event, Message, Ping

from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.server import Server
from mafia_irc.limits import FRAME_BYTES, FRAMES_PER_MESSAGE, MESSAGE_BYTES, PONG_BYTES
from mafia_irc.web.http_connection import HttpError
from mafia_irc.web.origins import AllowedOrigins

BINARY, TEXT = "binary.ircv3.net", "text.ircv3.net"

_NOT_A_WEBSOCKET = HttpError(HTTPStatus.UPGRADE_REQUIRED, "Open a WebSocket of version 13 here.")
_MAY_SEND = (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING)


class IrcOverWebSocket(Protocol):
    """The link of a `Connection`."""

    transport: Any

    def __init__(self, server: Server, address: str, codec: WSConnection, is_binary: bool) -> None:
        self._codec, self._is_binary = codec, is_binary
        self._message, self._frames, self._is_over = b"", 0, False
        self._connection = Connection(server, self, address)

    def connectionMade(self) -> None:
        self.transport.registerProducer(self._connection.queue, True)

    def dataReceived(self, data: bytes) -> None:
        if not self._is_over:
            self._codec.receive_data(data)
        for event in takewhile(lambda _: not self._is_over, self._codec.events()):
            self._receive(event)

    def _receive(self, event: Any) -> None:
        if is_message := isinstance(event, Message):  # as much of one as has come
            self._message += event.data.encode() if isinstance(event.data, str) else event.data
        elif isinstance(event, Ping) and self._connection.queue.admits(PONG_BYTES):
            self._send(event.response())
        elif isinstance(event, CloseConnection):  # which also stands for a malformed frame
            self._send(event.response())
            self._is_over = True
            self.transport.loseConnection()
        if not is_message or event.frame_finished:
            self._frames += 1
            if self._frames > 1:
                self._connection.wasted(FRAME_BYTES)
        if self._frames > FRAMES_PER_MESSAGE or len(self._message) > MESSAGE_BYTES:
            self.abort()
        elif is_message and event.message_finished and not self._connection.is_closed:
            line, self._message, self._frames = self._message, b"", 0
            self._connection.line_received(line.rstrip(b"\r\n"))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._is_over = True
        self._connection.lost()
        del self._connection  # no cycle is left, so both are freed at once

    def write(self, data: bytes) -> None:
        lines = data.splitlines()
        self._send(
            *(Message(line) if self._is_binary else Message(line.decode()) for line in lines)
        )

    def close(self) -> None:
        self._send(CloseConnection(1000))  # a normal closure

    def abort(self) -> None:
        self._is_over = True
        self.transport.abortConnection()

    def _send(self, *events: Event) -> None:
        if not self._is_over and self._codec.state in _MAY_SEND:
            self.transport.write(b"".join(map(self._codec.send, events)))


class IrcEndpoint:
    def __init__(self, server: Server, origins: AllowedOrigins) -> None:
        self._server, self._origins = server, origins

    def render(self, request: Any) -> Any:
        http, codec = request.transport, WSConnection(ConnectionType.SERVER)
        if error := self._origins.check(request) or http.take_whole_place():
            return error.render(request)
        headers = [(k, v) for k, vs in request.requestHeaders.getAllRawHeaders() for v in vs]
        try:
            codec.initiate_upgrade_connection(headers if request.method == b"GET" else [], b"/")
        except Exception:  # wsproto, h11 and the text codecs each have errors of their own
            request.setHeader("Sec-WebSocket-Version", "13")
            return _NOT_A_WEBSOCKET.render(request)
        offer: Any = next(codec.events())
        chosen = next((name for name in offer.subprotocols if name in (BINARY, TEXT)), None)
        http.write(codec.send(AcceptConnection(chosen)))
        http.upgrade(IrcOverWebSocket(self._server, http.address, codec, chosen == BINARY))
        return NOT_DONE_YET
