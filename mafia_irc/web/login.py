"""A copy of a browser's login, in a cookie.

Safari deletes what a page has stored after a week without a visit, but keeps a cookie that the
server set. The cookie proves nothing by itself: the page reads it back, and gives its key to
RESUME as it would any other.
"""

# mypy: allow-untyped-calls

import re
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from twisted.web.resource import Resource

from mafia_irc.web.http_connection import HttpError
from mafia_irc.web.origins import AllowedOrigins

PATH = b"/login/kept"
"""A cookie goes only to the folder that set it, wherever a proxy has put that."""
KEPT_SECONDS = 90 * 86_400

_LOGIN = re.compile(rb"[\w%&=+*.-]{0,512}")
_BAD_LOGIN = HttpError(HTTPStatus.BAD_REQUEST, "Post a form of at most 512 bytes, or nothing.")


class KeptLogin(Resource):
    """GET gives what was last posted. Posting nothing forgets it."""

    isLeaf = True

    def __init__(self, origins: AllowedOrigins) -> None:
        super().__init__()
        self._origins = origins

    def render(self, request: Any) -> bytes:
        request.setHeader("Cache-Control", "no-store")
        if error := self._origins.check(request):
            return error.render(request)
        # Cookies take no notice of ports, and one machine may run several servers.
        name = b"mafia-" + sha256(request.getHeader(b"Host") or b"").hexdigest()[:8].encode()
        if request.method != b"POST":
            return bytes(request.getCookie(name) or b"")
        login = request.content.read()
        if not _LOGIN.fullmatch(login):
            return _BAD_LOGIN.render(request)
        by_https = (request.getHeader(b"Origin") or b"").startswith(b"https:")
        request.addCookie(
            name,
            login,
            max_age=str(KEPT_SECONDS if login else 0),
            secure=by_https or request.transport.is_encrypted,
            httpOnly=True,
            sameSite="strict",
        )
        return b""
