"""All that leaves the server about a room, for those who are not in it."""

import json

from mafia_irc.bot.names import PAGE
from mafia_irc.bot.view.screens import EARLIER_PIECE
from tests.calls.standins import DISCORD, ORIGIN, Browser


class SharedScreen:
    def __init__(self, club, room="#lobby", key="", nick="screen", **options):
        self.client = club.irc.connect(**options)
        self.client.send("CAP REQ message-tags", "ROOM *", "CAP END")
        self.client.send(f"NICK {nick}", "USER u 0 * :u", f"SCREEN {room} {key}")
        self._view, self._said, self._pieces = {}, [], ""

    def _follow(self):
        for tags in (line.tags or {} for line in self.client.read().parsed):
            self._pieces += tags.get(EARLIER_PIECE, "")
            if PAGE in tags:
                parts, self._pieces = json.loads(self._pieces + tags[PAGE]), ""
                self._said += parts.pop("said", [])
                self._view = {k: v for k, v in {**self._view, **parts}.items() if v is not None}

    @property
    def view(self):
        self._follow()
        return self._view

    @property
    def said(self):
        self._follow()
        return self._said


def phone_of(club, nick):
    """A device of theirs that has no connection."""
    server = club.irc.server
    key = server.sessions.issue(server.find(nick))
    return Browser(f"{ORIGIN}/push/{nick}").subscribe(server, key.text)


class Outside:
    """A shared screen, a group's chat, and the lock screens of those players."""

    def __init__(self, club, host, players):
        self._internet, self._screen = club.internet, SharedScreen(club, host.room)
        host.do(f"!notify {DISCORD}")
        phones = (phone_of(club, player.nick) for player in players)
        self._phones = {phone.endpoint: phone for phone in phones}
        self._screen.client.read()
        self.seen = []

    def read(self):
        """What has come since the last read, with when it came."""
        requests, self._internet.requests = self._internet.requests, []
        requests.sort(key=lambda sent: (sent.time, sent.url))  # two services share no order
        lines = [*self._screen.client.read(), *map(self._opened, requests)]
        self.seen += lines
        return lines

    def _opened(self, request):
        phone = self._phones.get(request.url)
        headers = {**request.headers, "authorization": None}  # each server has its own key
        body = phone.decrypt(request.body) if phone else request.body
        return f"{request.time} {request.url} {headers} {len(request.body)} {body.decode()}"
