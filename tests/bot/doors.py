"""Guests who come in by netcat or the WebSocket, and are driven as an IRC client is."""

import irctokens

from mafia_irc.web.site import build_site
from tests.bot.harness import Guest
from tests.ircd.harness import LOCAL, Client
from tests.web.harness import CLOSE, TEXT, UPGRADE, frame, request


class Netcat(Client):
    """Types the nearest thing to each IRC line that it is given."""

    def send(self, *lines):
        super().send(*map(self._typed, lines))

    def _typed(self, text):
        line = irctokens.tokenise(text)
        match line.command, line.params:
            case "PRIVMSG" | "TYPED", ["#lobby", *words]:
                return " ".join(words)
            case "PRIVMSG" | "NOTICE" | "TYPED", words:
                return " ".join(["/msg", *words])
            case "NAMES" | "WHO" | "WHOIS" | "TOPIC" | "MODE", words:
                return " ".join(["/who", *words[:1]])
            case "JOIN" | "PART" | "LIST" | "NICK" | "QUIT", words:
                return " ".join([f"/{line.command}", *words])
        return "/" + "".join(line.params[:1]).lstrip("#")


class WebSocket(Client):
    """`received` holds the lines in its frames, each with CRLF."""

    def __init__(self, irc):
        self.is_open, self._frames = False, b""
        super().__init__(irc, LOCAL, is_stalled=False)
        self.protocol.connectionLost(None)
        self.protocol = build_site(irc.server, origins=(), catalogues={}).buildProtocol(
            self.getPeer()
        )
        self.protocol.makeConnection(self)
        self.feed(request("/irc", **UPGRADE))
        assert self._frames.startswith(b"HTTP/1.1 101")
        self.is_open, self._frames = True, b""

    def send(self, *lines):
        self.feed(b"".join(frame(line.encode()) for line in lines))

    def _pong(self):
        if not self.is_gone:
            self.protocol.dataReceived(frame(b"PONG :here"))

    def write(self, data):
        self._frames += data
        while self.is_open and (data := self._frames):
            size, start = (data[1], 2) if data[1] < 126 else (int.from_bytes(data[2:4]), 4)
            self._frames = data[start + size :]
            if data[0] & 0x0F == TEXT:
                super().write(data[start : start + size] + b"\r\n")
            elif data[0] & 0x0F == CLOSE:
                self.loseConnection()

    def writeSequence(self, pieces):
        self.write(b"".join(pieces))

    def getHost(self):
        return self.getPeer()

    def setTcpNoDelay(self, enabled):
        pass

    def pauseProducing(self):
        pass

    resumeProducing = pauseProducing


def at_netcat(club, nick, capabilities=""):
    client = Netcat(club.irc, LOCAL, is_stalled=False)
    client.feed(f"{nick}\n".encode())
    return Guest(client, nick, "#lobby")


def on_the_websocket(club, nick, capabilities):
    client = WebSocket(club.irc)
    client.send(f"CAP REQ :{capabilities}", "CAP END", f"NICK {nick}", "USER u 0 * :u")
    return Guest(client, nick, "#lobby")
