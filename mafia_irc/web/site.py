"""What the `http` and `https` listeners serve."""

# mypy: allow-untyped-calls

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from mafia_irc.ircd.server import Server
from mafia_irc.limits import (
    CONNECTION_COST,
    GENERATED_COST,
    HTTP_ANSWER_BYTES,
    HTTP_IDLE_SECONDS,
    HTTP_REQUESTS,
    HTTP_SECONDS,
    REQUEST_BURST,
    REQUESTS_PER_SECOND,
)
from mafia_irc.limits.addresses import origin_of
from mafia_irc.limits.rates import KeyedRateLimiter
from mafia_irc.limits.settings import Subnet
from mafia_irc.web import login, push
from mafia_irc.web.assets import AssetMaker, GeneratedAsset, as_json, load_assets
from mafia_irc.web.http_connection import HttpConnectionFactory, HttpError
from mafia_irc.web.origins import AllowedOrigins
from mafia_irc.web.players import PlayerQuestion, RoomLister, questions
from mafia_irc.web.polling import PollEndpoint, opens_link
from mafia_irc.web.status import HealthPage, Metrics, MetricsPage
from mafia_irc.web.websocket import IrcEndpoint

_TOO_MANY = HttpError(
    HTTPStatus.TOO_MANY_REQUESTS, "Too many requests from your address. Wait a little."
)
_METHODS = (b"GET", b"HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Content-Type": "text/plain; charset=utf-8",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "mafia-irc",
    "X-Content-Type-Options": "nosniff",
}


class _NotFound(Resource):
    def render(self, request: Request) -> bytes:
        request.setResponseCode(http.NOT_FOUND if request.method in _METHODS else http.NOT_ALLOWED)
        request.setHeader("Allow", b", ".join(_METHODS))
        return b"There is nothing here. The game is at GET /.\n"


class _HeadersOf(NamedTuple):
    """Answers HEAD. Twisted would log a warning for each body that it had to leave out."""

    resource: Any

    def render(self, request: Request) -> bytes:
        request.setHeader("Content-Length", str(len(self.resource.render(request))))
        return b""


class _Channel(http.HTTPChannel):
    """Waits for its first request as long as `HttpConnection` does, and briefly for the next."""

    transport: Any
    _requests = _answered = 0

    def allHeadersReceived(self) -> None:
        headers = self.requests[-1].requestHeaders.getRawHeaders(b"X-Forwarded-For", [])
        self.transport.request_began([header.decode("latin-1") for header in headers])
        super().allHeadersReceived()

    def checkPersistence(self, request: http.Request, version: bytes) -> bool:
        self._requests += 1
        if self._requests < HTTP_REQUESTS and self._answered < HTTP_ANSWER_BYTES:
            return bool(super().checkPersistence(request, version))
        request.setHeader("Connection", "close")
        return False

    def requestDone(self, request: http.Request) -> None:
        self._answered += request.sentLength
        self.transport.request_ended()
        self._savedTimeOut = None
        self.setTimeout(None if self.transport.may_idle else HTTP_IDLE_SECONDS)
        super().requestDone(request)

    def timeoutConnection(self) -> None:
        """Without Twisted's log line, which names the address."""
        self.loseConnection()


class _Site(Site):
    noisy = False
    protocol: Any = _Channel

    def __init__(self, server: Server, pages: Mapping[bytes, Any], poll: PollEndpoint) -> None:
        super().__init__(
            _NotFound(), timeout=None, parsePOSTFormSubmission=False, reactor=server.clock
        )
        self._server = server
        self._pages = pages
        self._poll = poll
        self._requests = KeyedRateLimiter(server.clock, REQUEST_BURST, 1 / REQUESTS_PER_SECOND)
        self._prune_at = 0.0

    def getResourceFor(self, request: Any) -> Any:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        resource = self._route(request)
        return _HeadersOf(resource) if request.method == b"HEAD" else resource

    def _route(self, request: Any) -> Any:
        if error := request.transport.error:
            return error
        is_posted = request.method == b"POST" and request.path.startswith(b"/login/")
        page = self._pages.get(request.path) if request.method in _METHODS or is_posted else None
        if request.path == b"/poll":
            page = self._poll
            if page.expects(request):
                return page
        if self._charge(request.transport.address, _cost(request, page)):
            return page or self.resource
        request.setHeader("Connection", "close")
        request.channel.persistent = False
        request.transport.charge_for_excess()
        return _TOO_MANY

    def _charge(self, address: str, requests: int) -> bool:
        address_limits, now = self._server.address_limits, self._server.clock.seconds()
        if now >= self._prune_at:
            self._prune_at = now + REQUEST_BURST / REQUESTS_PER_SECOND
            self._requests.prune()
        return self._requests.take(origin_of(address), requests) or address_limits.is_exempt(
            address
        )

    def log(self, request: http.Request) -> None:
        """There is no access log: who plays is nobody's business."""


class _MetricsSite(Site):
    noisy = False

    def __init__(self, server: Server, pages: Mapping[bytes, Resource]) -> None:
        super().__init__(_NotFound(), timeout=HTTP_SECONDS, reactor=server.clock)
        self._pages = pages

    def getResourceFor(self, request: Any) -> Any:
        request.setHeader("Content-Type", _HEADERS["Content-Type"])
        page = self._pages.get(request.path, self.resource)
        return _HeadersOf(page) if request.method == b"HEAD" else page

    def log(self, request: http.Request) -> None:
        pass


def _cost(request: Any, page: object) -> int:
    is_a_link = isinstance(page, PollEndpoint) and opens_link(request)
    if is_a_link or isinstance(page, IrcEndpoint | PlayerQuestion):
        return CONNECTION_COST
    return GENERATED_COST if isinstance(page, GeneratedAsset) and b"?" in request.uri else 1


def build_site(
    server: Server,
    *,
    origins: Sequence[str],
    catalogues: Mapping[str, Mapping[str, str]],
    files: Mapping[str, bytes | AssetMaker] | None = None,
    proxies: Sequence[Subnet] = (),
    rooms: RoomLister = lambda _player, _language: "[]",
) -> HttpConnectionFactory:
    """`files` are served beside the page's own, each by a path such as "/roles.json"."""
    assets = load_assets({"/catalogues.json": as_json(catalogues), **(files or {})})
    allowed = AllowedOrigins(origins)
    pages = {**assets, b"/irc": IrcEndpoint(server, allowed), login.PATH: login.KeptLogin(allowed)}
    pages[push.PATH] = push.PushEndpoint(server, allowed)
    pages[b"/health"] = HealthPage(server.health)
    pages.update(questions(server, allowed, rooms))
    return HttpConnectionFactory(
        server, _Site(server, pages, PollEndpoint(server, allowed)), proxies
    )


def build_metrics_site(server: Server) -> Site:
    """Its visitors take no player's place, so it answers even while the server is full."""
    pages = {b"/metrics": MetricsPage(Metrics(server)), b"/health": HealthPage(server.health)}
    return _MetricsSite(server, pages)
