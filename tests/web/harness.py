"""The site in memory, in front of the real IRC server, with a WebSocket client of its own."""

import struct
from email import message_from_bytes
from ipaddress import ip_network
from itertools import count
from typing import NamedTuple

from twisted.internet.address import IPv4Address
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import ISSLTransport
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure
from zope.interface import alsoProvides

from mafia_irc.web.site import build_site
from tests.ircd.harness import LOCAL, Irc

HOST = "game.test:8667"
CONTINUATION, TEXT, BINARY, CLOSE, PING = 0, 1, 2, 8, 9
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "bWFmaWEtaXJjIHRlc3RzIQ==",
}


class Response(NamedTuple):
    status: int
    headers: object
    body: bytes


def request(path, method="GET", **headers):
    fields = "".join(f"{name}: {value}\r\n" for name, value in {"Host": HOST, **headers}.items())
    return f"{method} {path} HTTP/1.1\r\n{fields}\r\n".encode()


def frame(payload, opcode=TEXT, *, final=True):
    """Masked, as a client's must be, with a mask of zeros."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    return bytes([final << 7 | opcode]) + length + bytes(4) + payload


class Web(Irc):
    def __init__(self, *, origins=(), files=None, proxies=(), **settings):
        super().__init__(**settings)
        self.site = build_site(
            self.server,
            origins=origins,
            catalogues={"ko": {"Day": "낮"}},
            files=files,
            proxies=[ip_network(proxy) for proxy in proxies],
        )

    def visit(self, address=LOCAL, *, encrypted=False):
        return Visitor(self, address, encrypted)

    def player(self, nick, *protocols, address=LOCAL, **headers):
        visitor = self.visit(address)
        assert visitor.upgrade(*protocols, **headers).status == 101
        visitor.send(f"NICK {nick}", "USER u 0 * :u")
        return visitor

    def poller(self, nick, address=LOCAL):
        poller = Poller(self, address)
        assert " 001 " in poller.ask(f"NICK {nick}", "USER u 0 * :u")[0]
        return poller


class Poller:
    """A client of /poll. Each request is the next in turn, unless a test numbers it."""

    def __init__(self, web, address):
        self._visit = lambda: web.visit(address)
        self._posts, self._gets = count(1), count(1)
        self.token = self._visit().fetch("/poll", "POST").body.decode()

    def _request(self, method, number, **headers):
        return request("/poll", method, **{"Mafia-Poll": f"{self.token} {number}"}, **headers)

    def post(self, body, number=None):
        visitor, number = self._visit(), next(self._posts) if number is None else number
        visitor.feed(self._request("POST", number, **{"Content-Length": len(body)}) + body)
        visitor.drop()
        return visitor.response()

    def get(self, number=None, *, on=None):
        """The visitor on which it waits."""
        visitor = on or self._visit()
        visitor.feed(self._request("GET", next(self._gets) if number is None else number))
        return visitor

    def ask(self, *lines):
        assert self.post("".join(f"{line}\n" for line in lines).encode()).status == 200
        return self.get().response().body.decode().splitlines()


class Visitor(StringTransport):
    def __init__(self, web, address, encrypted):
        super().__init__(peerAddress=IPv4Address("TCP", address, 50000), lenient=True)
        if encrypted:
            alsoProvides(self, ISSLTransport)
        self.web = web
        self.is_gone = False
        self.protocol = web.site.buildProtocol(self.getPeer())
        self.protocol.makeConnection(self)

    def unregisterProducer(self):
        self.producer = None

    def loseConnection(self):
        self.web.clock.callLater(0, self.drop)

    abortConnection = loseConnection

    def drop(self):
        if not self.is_gone:
            self.is_gone = True
            self.protocol.connectionLost(Failure(ConnectionDone()))

    def feed(self, data):
        if not self.is_gone:
            self.protocol.dataReceived(data)
        self.web.settle()

    def take(self):
        data = self.value()
        self.clear()
        return data

    def fetch(self, path, method="GET", **headers):
        self.feed(request(path, method, **headers))
        return self.response()

    def response(self):
        head, _, body = self.take().partition(b"\r\n\r\n")
        status, _, fields = head.partition(b"\r\n")
        return Response(int(status.split()[1]), message_from_bytes(fields), body)

    def upgrade(self, *protocols, **headers):
        if protocols:
            headers["Sec-WebSocket-Protocol"] = ", ".join(protocols)
        return self.fetch("/irc", **UPGRADE, **headers)

    def send(self, *lines):
        self.feed(b"".join(frame(line.encode()) for line in lines))

    def frames(self):
        """Each is (opcode, payload)."""
        data, frames = self.take(), []
        while data:
            size, start = (data[1], 2) if data[1] < 126 else (int.from_bytes(data[2:4]), 4)
            frames.append((data[0] & 0x0F, data[start : start + size]))
            data = data[start + size :]
        return frames

    def ask(self, *lines):
        self.clear()
        self.send(*lines)
        return [payload.decode() for opcode, payload in self.frames() if opcode != CLOSE]
