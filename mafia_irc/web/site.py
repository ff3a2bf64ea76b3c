"""What the `http` and `https` listeners serve."""

# mypy: allow-untyped-calls

from collections.abc import Mapping, Sequence
from typing import Any

from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from mafia_irc.ircd.gate import Subnet
from mafia_irc.ircd.server import Server
from mafia_irc.web.admission import Admission
from mafia_irc.web.assets import Maker, as_json, load_assets
from mafia_irc.web.websocket import IrcEndpoint

# A browser opens six connections for one page, and each holds part of its address's places.
IDLE_SECONDS = 3
# Twisted answers pipelined requests all at once, so a long run of them would stall every table.
REQUESTS = 50
ANSWER_BYTES = 512 * 1024

_METHODS = (b"GET", b"HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Content-Type": "text/plain; charset=utf-8",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "mafia-irc",
    "X-Content-Type-Options": "nosniff",
}


class _Nothing(Resource):
    def render(self, request: Request) -> bytes:
        request.setResponseCode(http.NOT_FOUND if request.method in _METHODS else http.NOT_ALLOWED)
        request.setHeader("Allow", b", ".join(_METHODS))
        return b"There is nothing here. The game is at GET /.\n"


class _Channel(http.HTTPChannel):
    """Waits for its first request as long as a `Visit` does, and only briefly for the next."""

    transport: Any
    _requests = _answered = 0

    def allHeadersReceived(self) -> None:
        headers = self.requests[-1].requestHeaders.getRawHeaders(b"X-Forwarded-For", [])
        self.transport.request_began([header.decode("latin-1") for header in headers])
        super().allHeadersReceived()

    def checkPersistence(self, request: http.Request, version: bytes) -> bool:
        self._requests += 1
        if self._requests < REQUESTS and self._answered < ANSWER_BYTES:
            return bool(super().checkPersistence(request, version))
        request.setHeader("Connection", "close")
        return False

    def requestDone(self, request: http.Request) -> None:
        self._answered += request.sentLength
        self.transport.request_ended()
        if not self.transport.is_proxy:
            self.setTimeout(IDLE_SECONDS)
        super().requestDone(request)

    def timeoutConnection(self) -> None:
        """Without Twisted's log line, which names the address."""
        self.loseConnection()


class _Site(Site):
    noisy = False
    protocol: Any = _Channel

    def __init__(self, server: Server, pages: Mapping[bytes, Resource]) -> None:
        super().__init__(
            _Nothing(), timeout=None, parsePOSTFormSubmission=False, reactor=server.clock
        )
        self._pages = pages

    def getResourceFor(self, request: Any) -> Any:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        if denial := request.transport.denial:
            return denial
        page = self._pages.get(request.path) if request.method in _METHODS else None
        return page or self.resource

    def log(self, request: http.Request) -> None:
        """There is no access log: who plays is nobody's business."""


def build_site(
    server: Server,
    *,
    origins: Sequence[str],
    catalogues: Mapping[str, Mapping[str, str]],
    files: Mapping[str, bytes | Maker] | None = None,
    proxies: Sequence[Subnet] = (),
) -> Admission:
    """`files` are served beside the page's own, each by a path such as "/roles.json"."""
    assets = load_assets({"/catalogues.json": as_json(catalogues), **(files or {})})
    pages = {**assets, b"/irc": IrcEndpoint(server, origins)}
    return Admission(server, _Site(server, pages), proxies)
