"""The least that Twisted can spend on chat: `python -m bench.relay PORT`.

It has the server's direct writes and none of its checks, and knows only what `load` sends.
"""

import sys
from collections import defaultdict

from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol

from bench.servers import HOST
from mafia_irc.hosting.tcp import DirectConnection

rooms: dict[bytes, list["Relay"]] = defaultdict(list)


class Relay(Protocol):
    prefix = b""

    def dataReceived(self, data: bytes) -> None:
        for line in data.splitlines(keepends=True):
            command, target, *_ = *line.split(maxsplit=2), b""
            if command == b"PRIVMSG":
                said = self.prefix + line
                for reader in rooms[target]:
                    if reader is not self:
                        reader.transport.write(said)
            elif command == b"PING":
                self.transport.write(b":relay PONG\r\n")
            elif command == b"NICK":
                self.prefix = b":%b!u@relay " % target
                self.transport.write(b":relay 001 %b\r\n" % target)
            elif command == b"JOIN":
                rooms[target].append(self)
                self.transport.write(b":relay 366 * %b\r\n" % target)


if __name__ == "__main__":
    port = reactor.listenTCP(int(sys.argv[1]), Factory.forProtocol(Relay), 4096, HOST)
    port.transport = DirectConnection
    reactor.run()
