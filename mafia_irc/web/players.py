"""What the page can ask about a player by their session key, with no connection of its own."""

# mypy: allow-untyped-calls

import json
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from twisted.web.resource import Resource

from mafia_irc.ircd.server import Server
from mafia_irc.store.errors import StorageError
from mafia_irc.web.http_connection import HttpError
from mafia_irc.web.origins import AllowedOrigins

RoomLister = Callable[[int, str], str]
"""Gives a player's rooms in a language, as the page draws them."""

_UNREADABLE = HttpError(HTTPStatus.SERVICE_UNAVAILABLE, "The records cannot be read right now.")


class PlayerQuestion(Resource):
    """The key is posted, so that it is in no address. One that is void gets an empty answer."""

    isLeaf = True

    def __init__(
        self,
        server: Server,
        origins: AllowedOrigins,
        answer: Callable[[int, Mapping[str, str]], str | None],
    ) -> None:
        super().__init__()
        self._server, self._origins, self._answer = server, origins, answer

    def render(self, request: Any) -> bytes:
        request.setHeader("Cache-Control", "no-store")
        if error := self._origins.check(request):
            return error.render(request)
        form = dict(parse_qsl(request.content.read().decode("latin-1")))
        try:
            key = self._server.sessions.find(form.get("key", ""))
            text = key and self._answer(key.player, form)
        except StorageError:
            return _UNREADABLE.render(request)
        return (text or "").encode()


def questions(server: Server, origins: AllowedOrigins, rooms: RoomLister) -> dict[bytes, Resource]:
    def token(player: int, _form: Mapping[str, str]) -> str | None:
        user = server.user_of(player)
        return server.sessions.hand_over(user) if user else None

    def own_rooms(player: int, form: Mapping[str, str]) -> str:
        """Erasing a guest takes the name from each guest who had it, and leaves them their keys."""
        known = server.user_of(player) or server.sessions.recall(player)
        has_name = json.dumps(bool(known and known.nick))
        return f'{{"hasName":{has_name},"rooms":{rooms(player, form.get("language", ""))}}}'

    return {
        b"/login/token": PlayerQuestion(server, origins, token),
        b"/login/rooms": PlayerQuestion(server, origins, own_rooms),
    }
