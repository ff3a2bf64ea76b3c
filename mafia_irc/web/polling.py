"""IRC over plain HTTP requests, for a browser that cannot open a WebSocket.

Requests are numbered in each direction, because browsers and proxies repeat one whose answer they
missed: a repeated POST is not run again, and a repeated GET gets the same lines.
"""

# mypy: allow-untyped-calls

import secrets
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from twisted.internet.interfaces import IDelayedCall
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.server import Server
from mafia_irc.limits import (
    MESSAGE_BYTES,
    POLL_BUFFER_BYTES,
    POLL_HOLD_SECONDS,
    POLL_RETURN_SECONDS,
    WHOLE_PLACE,
)
from mafia_irc.web.http_connection import HttpError, admit
from mafia_irc.web.origins import AllowedOrigins

HEADER = b"Mafia-Poll"
"""`TOKEN NUMBER`. Not in the URL, which proxies log."""

_BAD_METHOD = HttpError(HTTPStatus.METHOD_NOT_ALLOWED, "POST sends lines, and GET receives them.")
_GONE = HttpError(HTTPStatus.GONE, "That connection has ended. POST with no Mafia-Poll opens one.")
_OUT_OF_TURN = HttpError(
    HTTPStatus.CONFLICT, "Number the GETs and the POSTs 1, 2, 3, one at a time."
)
_BAD_SIZE = HttpError(HTTPStatus.BAD_REQUEST, f"Post whole lines, {MESSAGE_BYTES} bytes at most.")


class PolledLink:
    """The link of a `Connection`. Lines wait here for a GET, as they would in a transport."""

    def __init__(self, server: Server, address: str, on_end: Callable[[], object]) -> None:
        self._clock = server.clock
        self._on_end = on_end
        self._posts = self._answers = 0
        self._unsent = bytearray()
        self._last_answer = b""
        self._waiting: Any = None
        self._is_closing = self._is_aborted = False
        self._timer: IDelayedCall = self._clock.callLater(POLL_RETURN_SECONDS, self._end)
        self._connection = Connection(server, self, address)

    def is_next(self, method: bytes, number: int) -> bool:
        if method == b"POST":
            return number == self._posts + 1 and not self._is_closing
        return method == b"GET" and number == self._answers + 1 and self._waiting is None

    def post(self, number: int, body: bytes) -> HttpError | None:
        if number == self._posts:
            return None
        if number != self._posts + 1:
            return _OUT_OF_TURN
        if not body.endswith(b"\n") or len(body) > MESSAGE_BYTES:
            self.abort()
            return _BAD_SIZE
        self._posts = number
        for line in body[:-1].split(b"\n"):
            self._connection.line_received(line.rstrip(b"\r"))
        return None

    def get(self, number: int, request: Any) -> Any:
        if number == self._answers:
            return self._last_answer
        if number != self._answers + 1:
            return _OUT_OF_TURN.render(request)
        if self._is_aborted or (self._is_closing and not self._unsent):
            self.abort()
            return _GONE.render(request)
        self._dismiss(_OUT_OF_TURN)
        self._waiting = request
        request.notifyFinish().addErrback(lambda _lost: self._abandoned(request))
        self._after(0 if self._unsent else POLL_HOLD_SECONDS, self._answer)
        return NOT_DONE_YET

    def write(self, data: bytes) -> None:
        if self._waiting is not None and not self._unsent:
            self._after(0, self._answer)  # with whatever else this turn of the reactor brings
        self._unsent += data
        if len(self._unsent) > POLL_BUFFER_BYTES:
            self._connection.queue.pauseProducing()

    def close(self) -> None:
        self._is_closing = True

    def abort(self) -> None:
        self._after(0, self._end)
        self._is_aborted = self._is_closing = True

    def _answer(self) -> None:
        request = self._stop_waiting()
        self._answers += 1
        # The page hears nothing until an answer is whole, and would give up on a very long one.
        size = self._unsent.find(b"\n", POLL_BUFFER_BYTES) + 1 or len(self._unsent)
        self._last_answer, self._unsent = bytes(self._unsent[:size]), self._unsent[size:]
        if len(self._unsent) <= POLL_BUFFER_BYTES:
            self._connection.queue.resumeProducing()
        _finish(request, self._last_answer)

    def _abandoned(self, request: Any) -> None:
        if request is self._waiting:
            self._stop_waiting()

    def _dismiss(self, error: HttpError) -> None:
        request, self._waiting = self._waiting, None
        if request is not None:
            _finish(request, error.render(request))

    def _stop_waiting(self) -> Any:
        request, self._waiting = self._waiting, None
        self._after(POLL_RETURN_SECONDS, self._end)
        return request

    def _after(self, seconds: float, step: Callable[[], None]) -> None:
        if self._is_aborted:
            return
        if self._timer.active():
            self._timer.cancel()
        self._timer = self._clock.callLater(seconds, step)

    def _end(self) -> None:
        self._is_aborted = True
        self._on_end()
        self._dismiss(_GONE)
        self._connection.queue.stopProducing()
        self._connection.lost()
        del self._connection, self._timer  # no cycle is left, so unsent lines are freed at once


def opens_link(request: Any) -> bool:
    return request.method == b"POST" and request.getHeader(HEADER) is None


def _finish(request: Any, body: bytes) -> None:
    request.setHeader("Content-Length", str(len(body)))
    request.write(body)
    request.finish()


class PollEndpoint(Resource):
    isLeaf = True

    def __init__(self, server: Server, origins: AllowedOrigins) -> None:
        super().__init__()
        self._server = server
        self._origins = origins
        self._links: dict[bytes, PolledLink] = {}

    def expects(self, request: Any) -> bool:
        """Whether it is the next step of a connection, whose own limits pace such steps."""
        link, number = self._find(request)
        return link is not None and link.is_next(request.method, number)

    def render(self, request: Any) -> Any:
        if request.method not in (b"GET", b"POST"):
            request.setHeader("Allow", "GET, POST")
            return _BAD_METHOD.render(request)
        request.setHeader("Cache-Control", "no-store")
        if error := self._origins.check(request):
            return error.render(request)
        if opens_link(request):
            return self._open(request)
        link, number = self._find(request)
        if link is None:
            return _GONE.render(request)
        request.transport.renew()
        if request.method == b"GET":
            return link.get(number, request)
        error = link.post(number, request.content.read())
        return error.render(request) if error else b""

    def _find(self, request: Any) -> tuple[PolledLink | None, int]:
        token, _, number = (request.getHeader(HEADER) or b"").partition(b" ")
        return self._links.get(token), int(number) if number.isdigit() and len(number) < 12 else -1

    def _open(self, request: Any) -> bytes:
        server, address = self._server, request.transport.address
        if error := admit(server, address, WHOLE_PLACE):
            return error.render(request)
        token = secrets.token_urlsafe().encode()

        def forget() -> None:
            del self._links[token]
            server.address_limits.release(address)

        self._links[token] = PolledLink(server, address, forget)
        return token
