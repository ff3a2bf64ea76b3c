"""The real server in memory, on a clock that tests move, with clients that record what they read.

irc = Irc()
ann, bob = irc.client("ann", "#room"), irc.plain("bob")
assert ann.ask("PRIVMSG nobody :hi").codes == ["401"]
"""

import re
import shutil
from contextlib import closing, contextmanager
from functools import cache
from ipaddress import ip_network
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import apsw
import irctokens
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, execute
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import ISSLTransport
from twisted.internet.task import Clock
from twisted.logger import LogLevel, formatEvent, globalLogPublisher
from twisted.python.failure import Failure
from zope.interface import implementer

from mafia_irc.ircd.server import Server
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.ircd.stream import IrcFactory
from mafia_irc.ircd.unmoderated import NoModerator
from mafia_irc.limits.settings import Limits
from mafia_irc.people.names import fold_name
from mafia_irc.store.database import Database
from mafia_irc.store.syncing import Syncer
from mafia_irc.words.catalogue import LANGUAGES, render

LOCAL = "127.0.0.1"
"""Where clients come from unless a test says otherwise. It is exempt from limits."""

faults = []
"""Errors that the server contained and logged. Any of them fails the step that caused it."""


@globalLogPublisher.addObserver
def _note_fault(event):
    if event["log_level"] is LogLevel.error and event["log_namespace"] == "mafia_irc":
        faults.append(formatEvent(event))


class Disk:
    """What stands in for the threads that sync. While it is stalled, no sync ends."""

    def __init__(self):
        self.is_stalled = False
        self.syncs = 0
        self._waiting = []

    def __call__(self, work):
        self.syncs += 1
        self._waiting.append(sync := Deferred())
        if not self.is_stalled:
            self.finish()
        return sync

    def finish(self):
        waiting, self._waiting = self._waiting, []
        for sync in waiting:
            sync.callback(None)


_SCRATCH = TemporaryDirectory()
_NUMBERS = count()


@cache
def _blank_database():
    path = Path(_SCRATCH.name, "blank")
    Database(path).close()
    return path


def open_database(path, clock):
    """Making the tables, and waiting for the disk, would be most of a short test's time."""
    path = path or Path(_SCRATCH.name, f"{next(_NUMBERS)}.sqlite3")
    if not path.exists():
        shutil.copy(_blank_database(), path)
    database = Database(path, clock=clock, fold=fold_name)
    database.connection.pragma("synchronous", "off")
    return database


@contextmanager
def unwritable(database):
    with closing(apsw.Connection(str(database.path))) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


class Lines(list):
    """Lines as text, with views of them through an independent parser."""

    @property
    def parsed(self):
        return [irctokens.tokenise(line) for line in self]

    @property
    def codes(self):
        return [line.command for line in self.parsed]

    @property
    def text(self):
        return "\n".join(self)

    @property
    def without_keys(self):
        """Nor guests' numbers: both are random, and differ between runs that are the same."""
        return type(self)(re.sub(r'"key":"[0-9a-f]{32}"|Guest\d+', "", line) for line in self)

    def params(self, command):
        return [line.params for line in self.parsed if line.command == command]


class Client:
    """The far end of a connection, and the transport that the server writes to."""

    def __init__(self, irc, address, is_stalled):
        self.irc = irc
        self.address = address
        self.received = bytearray()
        self.writes = 0
        self.answers_pings = True
        self.is_stalled = is_stalled
        """If so, a polite close never completes."""
        self.is_gone = False
        self._unheard = None
        """What it has sent while the server was not reading."""
        self.producer = None
        self._read_up_to = 0
        self.protocol = IrcFactory(irc.server).buildProtocol(self.getPeer())
        self.protocol.makeConnection(self)

    def feed(self, data):
        faults.clear()
        if self._unheard is not None:
            self._unheard += data
        elif not self.is_gone:
            self.protocol.dataReceived(data)
        self.irc.settle()

    def send(self, *lines):
        self.feed("".join(f"{line}\r\n" for line in lines).encode())

    def read(self):
        """What has come since the last read."""
        data, self._read_up_to = self.received[self._read_up_to :], len(self.received)
        return Lines(data.decode().split("\r\n")[:-1])

    def ask(self, *lines):
        """Only what these lines cause."""
        self.read()
        self.send(*lines)
        return self.read()

    def drop(self):
        """Vanish without a word."""
        faults.clear()
        self._lose()
        self.irc.settle()

    def _lose(self):
        if not self.is_gone:
            self.is_gone = True
            self.protocol.connectionLost(Failure(ConnectionDone()))

    def _pong(self):
        if not self.is_gone:
            self.protocol.dataReceived(b"PONG :here\r\n")

    def getPeer(self):
        return (IPv6Address if ":" in self.address else IPv4Address)("TCP", self.address, 50000)

    def write(self, data):
        self.writes += 1
        if self.answers_pings and b"PING " in data:
            data, pings = re.subn(rb"(?m)^PING .*\n", b"", data)
            if pings:
                self.irc.clock.callLater(0, self._pong)
        self.received += data

    def registerProducer(self, producer, streaming):
        self.producer = producer

    def unregisterProducer(self):
        self.producer = None

    def pauseProducing(self):
        self._unheard = self._unheard or b""

    def resumeProducing(self):
        data, self._unheard = self._unheard, None
        if data and not self.is_gone:
            self.protocol.dataReceived(data)

    def loseConnection(self):
        if not self.is_stalled:
            self.irc.clock.callLater(0, self._lose)

    def abortConnection(self):
        self.irc.clock.callLater(0, self._lose)


@implementer(ISSLTransport)
class TlsClient(Client):
    """It only says that it is encrypted."""


class Irc:
    """Keyword arguments are `ServerSettings`. Set `irc.server.moderator` before anyone connects."""

    def __init__(self, *, clock=None, path=None, date_offset=0, **settings):
        faults.clear()
        settings.setdefault("name", "irc.test")
        settings.setdefault("limits", Limits(exempt=(ip_network(LOCAL),)))
        self.clock = clock or Clock()
        self.date_offset = date_offset
        """How far the machine's date has been set from the clock that times lengths."""
        self.database = open_database(path, lambda: self.clock.seconds() + self.date_offset)
        self.disk = Disk()
        self.server = Server(
            *(ServerSettings(**settings), self.clock, self.database),
            Syncer(self.database, self.clock, self.disk, beat=0),
            render=render,
            languages=LANGUAGES,
            offload=lambda *work: self.offload(*work),
        )
        self.server.moderator = NoModerator(self.server)
        self.expects_faults = False
        self.offload = execute
        """What stands in for the thread that hashes passwords."""

    def connect(self, address=LOCAL, *, is_stalled=False, is_tls=False):
        faults.clear()
        client = (TlsClient if is_tls else Client)(self, address, is_stalled)
        self.settle()
        return client

    def client(self, nick, *channels, capabilities="", address=LOCAL):
        """A registered IRC client. Its welcome is still unread."""
        client = self.connect(address)
        if capabilities:
            client.send(f"CAP REQ :{capabilities}", "CAP END")
        client.send(f"NICK {nick}", f"USER {nick} 0 * :Real {nick}")
        client.send(*(f"JOIN {channel}" for channel in channels))
        return client

    def plain(self, nick, address=LOCAL):
        """A person at netcat who has typed their name."""
        client = self.connect(address)
        client.send(nick)
        return client

    def advance(self, seconds):
        """Let time pass, stopping at each timer on the way."""
        faults.clear()
        end = self.clock.seconds() + seconds
        while due := [t for call in self.clock.getDelayedCalls() if (t := call.getTime()) <= end]:
            self.clock.rightNow = max(self.clock.seconds(), min(due))
            self.clock.advance(0)
        self.clock.rightNow = end
        self.settle()

    def settle(self):
        self.clock.advance(0)
        assert self.expects_faults or not faults, "\n".join(faults)
