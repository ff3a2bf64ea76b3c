"""One listener: its ports, and what is put around each connection to them."""

import errno
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import closing
from ipaddress import IPv4Address, IPv6Address, ip_address
from math import inf
from typing import Any

from cryptography import x509
from twisted.internet.address import UNIXAddress
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IAddress, IProtocol, IProtocolFactory
from twisted.internet.protocol import Factory
from twisted.logger import Logger
from twisted.python.failure import Failure

from mafia_irc.config import Listener, Mistake
from mafia_irc.hosting import descriptors
from mafia_irc.hosting.certificate import as_pem
from mafia_irc.hosting.listener_records import ListenerRecord
from mafia_irc.hosting.proxy_protocol import AfterProxyHeader
from mafia_irc.hosting.tcp import schedule_reads
from mafia_irc.hosting.tls import TlsContexts, TlsTransport, TlsWriteBatcher
from mafia_irc.ircd.server import Server
from mafia_irc.limits import WHOLE_PLACE
from mafia_irc.limits.addresses import AddressLimits

BACKLOG = 4096  # after a restart everyone comes back at once
_COMPLAIN_EVERY = 60

# Someone at netcat is never pinged, so only the kernel can notice that they have vanished.
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": 90,
    "TCP_KEEPALIVE": 90,  # the same, on macOS
    "TCP_KEEPINTVL": 30,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 180_000,
}

_log = Logger(namespace="mafia")


class PortTaken(Mistake):
    pass


class BoundListener(Factory):
    noisy = False
    _factory: IProtocolFactory
    _address_limits: AddressLimits

    def __init__(
        self,
        settings: Listener,
        reactor: Any,
        batcher: TlsWriteBatcher,
        contexts: Callable[[], TlsContexts],
    ) -> None:
        self.settings = settings
        self._reactor = reactor
        self._batcher = batcher
        self._contexts = contexts
        self.own_certificate: x509.Certificate | None = None
        """The one that an `ssl:` endpoint names."""
        self._ports: list[Any] = []
        self._complained = -inf

    def bind(self) -> None:
        """Raises `Mistake`."""
        name, address = self.settings.name, self.settings.address
        try:
            if isinstance(address, int):
                self._bind_port(address)
            else:
                self._bind_endpoint(address)
        except (OSError, CannotListenError) as error:
            cause: Any = error.socketError if isinstance(error, CannotListenError) else error
            number = getattr(cause, "errno", 0)
            why = os.strerror(number) if number in errno.errorcode else str(cause)
            where = f"port {address}" if isinstance(address, int) else address
            kind = PortTaken if number == errno.EADDRINUSE else Mistake
            raise kind(
                f"cannot listen for {name} on {where}: {why}; choose another with --{name}"
            ) from error
        for port in self._ports:
            if not isinstance(port.getHost(), UNIXAddress):
                _set_inherited_options(port.socket)

    def serve(self, factory: IProtocolFactory, server: Server) -> None:
        self._factory, self._address_limits = factory, server.address_limits
        if self.addresses and self.settings.name != "metrics":
            for port in self._ports:
                schedule_reads(port, server.scheduler)

    def close(self) -> None:
        for port in self._ports:
            port.stopListening()

    @property
    def addresses(self) -> list[IPv4Address | IPv6Address]:
        """Empty for a Unix socket."""
        hosts = [port.getHost() for port in self._ports]
        return [ip_address(host.host) for host in hosts if not isinstance(host, UNIXAddress)]

    @property
    def port(self) -> int:
        return int(self._ports[0].getHost().port)

    @property
    def is_local(self) -> bool:
        return all(address.is_loopback for address in self.addresses)

    @property
    def is_direct(self) -> bool:
        """Whether players connect to this very port."""
        return bool(self.addresses) and not self.settings.is_proxied

    @property
    def record(self) -> ListenerRecord:
        pem = as_pem(self.own_certificate).decode() if self.own_certificate else ""
        if not self.addresses:
            return ListenerRecord(self.settings, os.fsdecode(self._ports[0].getHost().name))
        return ListenerRecord(self.settings, str(self.addresses[0]), self.port, pem)

    def printable_addresses(self) -> Iterator[str]:
        if not self.addresses:
            yield str(self.settings.address)
        for address in self.addresses:
            yield f"[{address}]:{self.port}" if address.version == 6 else f"{address}:{self.port}"

    def logPrefix(self) -> str:
        return self.settings.name

    def buildProtocol(self, addr: IAddress | None) -> Any:
        assert addr is not None
        if self._is_refused_silently(addr):
            return None
        if descriptors.are_running_out():
            self._complain()
            return None
        protocol: IProtocol | None = self._factory.buildProtocol(addr)
        if protocol is None:
            return None
        if self.settings.is_encrypted and not self.settings.has_own_tls:
            protocol = TlsTransport(self._batcher, protocol, self._contexts())
        if self.settings.is_proxied:
            return AfterProxyHeader(protocol, addr, self._reactor)
        return protocol

    def _is_refused_silently(self, peer: IAddress) -> bool:
        """A loop of connections must be got rid of faster than it fills the kernel's queue."""
        settings, host = self.settings, getattr(peer, "host", None)
        if host is None or settings.is_proxied or not settings.is_encrypted:
            return False
        return self._address_limits.refuses_silently(host, 1 if settings.is_web else WHOLE_PLACE)

    def _complain(self) -> None:
        if self._reactor.seconds() > self._complained + _COMPLAIN_EVERY:
            self._complained = self._reactor.seconds()
            _log.warn("Out of file descriptors, so newcomers are refused. Raise `ulimit -n`.")

    def _bind_port(self, number: int) -> None:
        ipv4, ipv6 = ("", "::") if self.settings.is_encrypted else ("127.0.0.1", "::1")
        sockets = [socket.create_server((ipv4, number), backlog=BACKLOG)]
        number = sockets[0].getsockname()[1]
        try:
            sockets.append(
                socket.create_server((ipv6, number), family=socket.AF_INET6, backlog=BACKLOG)
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:  # otherwise, this machine has no IPv6
                sockets[0].close()
                raise
        for bound in sockets:
            with closing(bound):
                bound.setblocking(False)
                self._ports.append(
                    self._reactor.adoptStreamPort(bound.fileno(), bound.family, self)
                )

    def _bind_endpoint(self, description: str) -> None:
        outcome: list[Any] = []
        try:
            endpoint = serverFromString(self._reactor, description)
            endpoint.listen(self).addBoth(outcome.append)
            if isinstance(outcome[0], Failure):
                outcome[0].raiseException()
        except (OSError, CannotListenError):
            raise
        except Exception as error:  # each of Twisted's endpoint parsers fails in its own way
            raise Mistake(
                f"listen.{self.settings.name}: expected a Twisted server endpoint such as "
                f'"tcp:6667:interface=127.0.0.1", not "{description}"'
            ) from error
        self._ports = outcome
        if options := getattr(endpoint, "_sslContextFactory", None):  # Twisted has no public way
            self.own_certificate = options.certificate.to_cryptography()


def _set_inherited_options(listening: socket.socket) -> None:
    """Each accepted socket starts with these."""
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _TCP_OPTIONS.items():
        if hasattr(socket, name):
            listening.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
