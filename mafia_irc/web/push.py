"""Where a browser asks for calls, or for no more. A subscription belongs to its session key."""

# mypy: allow-untyped-calls

from http import HTTPStatus
from typing import Any

import msgspec
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from mafia_irc.calls.origins import entry_for, read_url
from mafia_irc.calls.push import public_key, read_subscription
from mafia_irc.ircd.server import Server
from mafia_irc.store.errors import StorageError
from mafia_irc.store.players import PlayerRows, Subscription
from mafia_irc.web.http_connection import HttpError
from mafia_irc.web.origins import AllowedOrigins

PATH = b"/login/push"

_UNREADABLE = HttpError(HTTPStatus.BAD_REQUEST, "Post a session key and a push subscription.")
_NO_SESSION = HttpError(HTTPStatus.FORBIDDEN, "That session has ended, or the key is wrong.")
_NOT_ALLOWED = HttpError(
    HTTPStatus.FORBIDDEN, "This browser's push service is not in server.notify_origins."
)
_NOT_SAVED = HttpError(HTTPStatus.SERVICE_UNAVAILABLE, "The server cannot save that right now.")


class _Keys(msgspec.Struct):
    p256dh: str
    auth: str


class _Offer(msgspec.Struct):
    endpoint: str
    keys: _Keys

    def read(self) -> Subscription:
        return read_subscription(self.endpoint, self.keys.p256dh, self.keys.auth)


class _Wish(msgspec.Struct):
    key: str
    subscription: _Offer | None


class PushEndpoint(Resource):
    """GET gives the server's public key. POST takes a `_Wish`, and null ends the calls."""

    isLeaf = True

    def __init__(self, server: Server, origins: AllowedOrigins) -> None:
        super().__init__()
        self._server, self._origins = server, origins

    def render(self, request: Any) -> Any:
        request.setHeader("Cache-Control", "no-store")
        try:
            answer = self._origins.check(request) or self._answer(request)
        except StorageError:
            answer = _NOT_SAVED
        if isinstance(answer, HttpError):
            return answer.render(request)
        if request.method == b"HEAD":
            return answer
        ended = request.notifyFinish().addErrback(lambda _lost: None)

        def finish() -> None:
            if not ended.called:
                request.write(answer)
                request.finish()

        request.setHeader("Content-Length", str(len(answer)))
        self._server.syncer.then(finish)
        return NOT_DONE_YET

    def _answer(self, request: Any) -> bytes | HttpError:
        server = self._server
        if request.method != b"POST":
            return public_key(server.database).encode()
        try:
            wish = msgspec.json.decode(request.content.read(), type=_Wish)
            wanted = wish.subscription.read() if wish.subscription else None
        except (ValueError, msgspec.MsgspecError):
            return _UNREADABLE
        key = server.sessions.find(wish.key)
        if not key or not key.is_stored:
            return _NO_SESSION
        if wanted and not entry_for(read_url(wanted.endpoint), server.settings.notify_origins):
            return _NOT_ALLOWED
        PlayerRows(server.database).subscribe(key.hash, wanted)
        return b""
