"""Connections that come through a proxy, which first says whose they are."""

from typing import Any

from twisted.internet.interfaces import IAddress, IProtocol, IReactorTime
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from mafia_irc.limits import PROXY_HEADER_SECONDS

_LOOK_EVERY = 0.25


class AfterProxyHeader(Protocol):
    """Starts a protocol only once `getPeer` is the player's address, which bans and limits need.

    Twisted's `haproxy:` endpoint connects its protocol before the header, and reports nothing when
    the header comes alone, as it does for someone at netcat who is waiting to be asked their name.
    """

    transport: Any

    def __init__(self, protocol: IProtocol, proxy: IAddress, clock: IReactorTime) -> None:
        self.wrappedProtocol = protocol
        self._proxy = proxy
        self._clock = clock
        self._started = False
        self._timer = clock.callLater(_LOOK_EVERY, self._look, PROXY_HEADER_SECONDS)

    def dataReceived(self, data: bytes) -> None:
        if not self._started:
            self._timer.cancel()
            self._start()
        self.wrappedProtocol.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._started:
            self.wrappedProtocol.connectionLost(reason)
        elif self._timer.active():
            self._timer.cancel()

    def _look(self, seconds_left: float) -> None:
        if self.transport.getPeer() != self._proxy:
            self._start()
        elif seconds_left > _LOOK_EVERY:
            self._timer = self._clock.callLater(_LOOK_EVERY, self._look, seconds_left - _LOOK_EVERY)
        else:
            self.transport.abortConnection()

    def _start(self) -> None:
        self._started = True
        self.wrappedProtocol.makeConnection(self.transport)
