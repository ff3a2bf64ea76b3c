"""Which pages may open a connection to the IRC server."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from mafia_irc.web.http_connection import HttpError

_FOREIGN = HttpError(
    HTTPStatus.FORBIDDEN,
    "Pages from that origin may not connect. The host can list it in listen.origins.",
)


class AllowedOrigins:
    """Lets in programs, which send no Origin, this site's own pages, and those listed."""

    def __init__(self, listed: Sequence[str]) -> None:
        self._listed = {origin.lower() for origin in listed}

    def check(self, request: Any) -> HttpError | None:
        origin, host = (
            (request.getHeader(name) or b"").decode("latin-1").lower()
            for name in (b"Origin", b"Host")
        )
        # A proxy that ends TLS passes an https page's request on as plain HTTP.
        schemes = ("https",) if request.transport.is_encrypted else ("https", "http")
        own = (f"{scheme}://{host}" for scheme in schemes)
        return None if origin in {"", *self._listed, *own} else _FOREIGN
