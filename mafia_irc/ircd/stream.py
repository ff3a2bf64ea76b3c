"""The server on a Twisted stream transport, for IRC clients and people at netcat alike."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import (
    IAddress,
    IDelayedCall,
    IHalfCloseableProtocol,
    ISSLTransport,
)
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mafia_irc import limits
from mafia_irc.ircd.commands import COMMANDS
from mafia_irc.ircd.connection import Connection
from mafia_irc.ircd.plain import NAME_PROMPT
from mafia_irc.ircd.replies import NOT_ADMITTED
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.framing import WILL_TIMING_MARK, Framer
from mafia_irc.ircd.wire.message import encode, parse
from mafia_irc.translatable import N_

_OPENERS = {"NICK", "USER", "PASS", "CAP"}
_FOREIGN_OPENERS = {"AUTHENTICATE", "PROTOCTL", "STARTTLS", "WEBIRC"}
_HTTP_REQUEST = re.compile(rb"[A-Z]+ (/\S*$|\S+ HTTP/\d)")
_TLS_HELLO = b"\x16\x03"


def speaks_irc(first_line: str) -> bool:
    message = parse(first_line)
    if message.command in _OPENERS and message.params:
        return True
    is_command = message.command in COMMANDS or message.command in _FOREIGN_OPENERS
    return is_command and message.command in first_line.split(" ")


@implementer(IHalfCloseableProtocol)
class IrcProtocol(Protocol):
    """The link of a `Connection`."""

    transport: Any  # TCP, TLS or the like: no one interface has all that is used here

    def __init__(self, server: Server) -> None:
        self._server = server
        self.address = ""
        self._framer = Framer()
        self._connection: Connection | None = None
        self._timer: IDelayedCall | None = None
        self._is_decided = False

    def connectionMade(self) -> None:
        server = self._server
        self.write: Callable[[bytes], None] = self.transport.write
        # A Unix socket has no address.
        self.address = address = getattr(self.transport.getPeer(), "host", "127.0.0.1")
        refusal, is_tls = (
            server.address_limits.admit(address),
            ISSLTransport.providedBy(self.transport),
        )
        if refusal is None:
            self._connection = Connection(server, self, address)
            self.transport.registerProducer(self._connection.queue, True)
            if delay := server.address_limits.charge_arrival(address):
                self.transport.pauseProducing()
                self._timer = server.clock.callLater(delay, self._let_in)
            else:
                self._timer = server.clock.callLater(limits.PROMPT_AFTER, self._prompt)
        elif not is_tls or server.address_limits.explains_refusal(address):
            why = server.render(server.settings.language, NOT_ADMITTED[refusal])
            self.write(encode("", "ERROR", [why]))
            self.transport.loseConnection()
            self._timer = server.clock.callLater(limits.REFUSE_WITHIN, self.abort)
        else:
            self.abort()

    def _let_in(self) -> None:
        self._timer = self._server.clock.callLater(limits.PROMPT_AFTER, self._prompt)
        self.transport.resumeProducing()

    def _prompt(self) -> None:
        prompt = self._server.render(self._server.settings.language, NAME_PROMPT)
        self.write(encode("", "NOTICE", ["*", prompt]))

    def dataReceived(self, data: bytes) -> None:
        connection = self._connection
        if connection is None or connection.is_closed:
            return
        if not self._is_decided and data.startswith(_TLS_HELLO):
            connection.close(N_("This port does not use TLS."))
            return
        framer = self._framer
        lines = framer.feed(data)
        if framer.wasted:
            connection.wasted(max(framer.wasted, limits.LEAST_READ_SIZE))
        if framer.owes_timing_mark:
            connection.write(WILL_TIMING_MARK)
        for line in lines:
            if not self._is_decided:
                line = line.removeprefix(BOM_UTF8).lstrip()
                self._decide(connection, line)
            connection.line_received(line)
            if connection.is_closed:
                break

    def _decide(self, connection: Connection, line: bytes) -> None:
        if not line:
            return
        self._is_decided = True
        self._cancel_timer()
        if _HTTP_REQUEST.match(line):
            # A web page can make a browser post here, and the body must not be obeyed.
            connection.close(N_("This port is for IRC clients and netcat, not for browsers."))
        elif not speaks_irc(line.decode(errors="replace")):
            connection.use_plain_mode()

    def readConnectionLost(self) -> None:
        if self._connection is not None:
            self._connection.input_ended()

    def writeConnectionLost(self) -> None:
        """This side is never closed alone."""

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._cancel_timer()
        connection, self._connection = self._connection, None
        if connection is not None:
            self._server.address_limits.release(connection.address)
            connection.lost()

    def _cancel_timer(self) -> None:
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
        self._timer = None

    def close(self) -> None:
        self._cancel_timer()
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def abort(self) -> None:
        self.transport.abortConnection()


class IrcFactory(Factory):
    noisy = False

    def __init__(self, server: Server) -> None:
        self._server = server

    def buildProtocol(self, addr: IAddress | None) -> IrcProtocol:
        return IrcProtocol(self._server)
