"""`--check`: try the running server's storage, and each listener as a friend's client would."""

# mypy: allow-untyped-calls

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from cryptography import x509
from OpenSSL import SSL
from service_identity import CertificateError, VerificationError
from twisted.internet import endpoints, ssl
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError, ConnectionClosed
from twisted.internet.protocol import Protocol, connectionDone
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from mafia_irc.config import Config, Mistake
from mafia_irc.hosting import certificate, data_dir, listener_records
from mafia_irc.hosting.listener_records import ListenerRecord
from mafia_irc.limits import PROBE_EVERY
from mafia_irc.store.errors import StorageError
from mafia_irc.store.probe import disk_warning, last_probe

TIMEOUT_SECONDS = 5
_LOOK_EVERY = 0.1

# Each is what to send, and what the first line of the answer must hold.
_IRC = (b"PING check\r\n", b" PONG ")
_PAGE = (b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", b" 200 ")
_METRICS = (b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n", b" 200 ")
_WEBSOCKET = (
    b"GET /irc HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bWFmaWEtaXJjIGNoZWNrLg==\r\n\r\n",
    b" 101 ",
)


class CheckFailed(Exception):
    """What is wrong, and what to do about it."""


async def check(reactor: Any, config: Config) -> bool:
    """Prints a line for each part, and says whether all work. Raises `Mistake`."""
    if not data_dir.is_claimed(config.data_dir):
        raise Mistake(
            f"the settings are fine, but no server is running with the data directory "
            f"{config.data_dir}; start one, or give the --config or --data-dir that it was given"
        )
    now = datetime.now(UTC)
    own = certificate.read(*certificate.files(config))
    running = listener_records.load(config.data_dir)
    all_work = True
    parts = {
        **{_label(r): partial(_try, reactor, r, own.leaf, config.server.name) for r in running},
        "storage": partial(_try_storage, reactor, config.database),
    }
    for label, attempt in parts.items():
        try:
            verdict = await attempt()
        except CheckFailed as failure:
            verdict, all_work = f"FAILS: {failure}", False
        print(f"{label}: {verdict}.")
    warnings = *own.warnings(config.server.name, now), *_not_applied(config, running)
    for warning in filter(None, (*warnings, disk_warning(config.database))):
        print(f"Warning: {warning}.")
    return all_work


async def _try_storage(reactor: Any, database: Path) -> str:
    """Every page must be readable, and the server's next probe must be written."""
    try:
        before = last_probe(database)
        deadline = reactor.seconds() + PROBE_EVERY + TIMEOUT_SECONDS
        last_probe(database, checks_pages=True)
        while last_probe(database) == before:
            if reactor.seconds() > deadline:
                raise CheckFailed("the server cannot write; look in its log, and at the disk")
            await deferLater(reactor, _LOOK_EVERY)
    except StorageError as error:
        raise CheckFailed(f"{error}; restore a backup") from error
    return "works"


def _label(record: ListenerRecord) -> str:
    where = f"port {record.port}" if record.port else record.listener.address
    return f"{record.listener.name} on {where}"


def _not_applied(config: Config, running: list[ListenerRecord]) -> Iterator[str]:
    addresses = {record.listener.name: record.listener.address for record in running}
    for listener in config.listeners:
        if not listener.is_default and addresses.get(listener.name) != listener.address:
            yield f"{listener.name} is set to {listener.address}; restart the server to use that"


async def _try(reactor: Any, record: ListenerRecord, leaf: x509.Certificate, name: str) -> str:
    listener = record.listener
    if not record.host:
        raise CheckFailed(
            f"the port was taken; free it and restart, or choose with --{listener.name}"
        )
    endpoint = _endpoint(reactor, record)
    if listener.is_proxied:
        await _ask(reactor, endpoint, None)
        return "open, for a proxy that sends the PROXY header; try it through that proxy"
    if record.certificate:
        leaf = x509.load_pem_x509_certificate(record.certificate.encode())
    if listener.is_encrypted:
        endpoint = endpoints.wrapClientTLS(_trusting(leaf, name), endpoint)
    if listener.name == "metrics":
        await _ask(reactor, endpoint, _METRICS)
        return "works"
    for question in (_PAGE, _WEBSOCKET) if listener.is_web else (_IRC,):
        await _ask(reactor, endpoint, question)
    return "; ".join(_advice(record, leaf))


def _advice(record: ListenerRecord, leaf: x509.Certificate) -> Iterator[str]:
    listener = record.listener
    yield "works" if listener.is_encrypted else "works, unencrypted"
    if not record.port or ip_address(record.host).is_loopback:
        yield "only this machine can reach it"
    else:
        yield f"for friends on other networks, open or forward port {record.port}"
    if listener.is_encrypted and certificate.is_self_signed(leaf):
        yield (
            "browsers warn of its self-signed certificate, until you bring your own"
            if listener.is_web
            else "its certificate is self-signed, so send friends the invitation, which pins it"
        )


def _endpoint(reactor: Any, record: ListenerRecord) -> Any:
    if not record.port:
        return endpoints.UNIXClientEndpoint(reactor, record.host, TIMEOUT_SECONDS)
    address = ip_address(record.host)
    kind, loopback = (
        (endpoints.TCP6ClientEndpoint, "::1")
        if address.version == 6
        else (endpoints.TCP4ClientEndpoint, "127.0.0.1")
    )
    host = loopback if address.is_unspecified else record.host
    return kind(reactor, host, record.port, TIMEOUT_SECONDS)


def _trusting(leaf: x509.Certificate, name: str) -> Any:
    """Friends pin a self-signed certificate, whatever its name, and verify any other."""
    if not certificate.is_self_signed(leaf):
        return ssl.optionsForClientTLS(name)
    pinned = ssl.Certificate.loadPEM(certificate.as_pem(leaf))
    return ssl.optionsForClientTLS(next(certificate.names(leaf), name), trustRoot=pinned)


class _FirstLine(Protocol):
    def __init__(self) -> None:
        self.answer: Deferred[bytes] = Deferred()
        self._received = b""

    def dataReceived(self, data: bytes) -> None:
        self._received += data
        if b"\n" in self._received and not self.answer.called:
            self.answer.callback(self._received.splitlines()[0])

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.answer.called:
            self.answer.errback(reason)


async def _ask(reactor: Any, endpoint: Any, question: tuple[bytes, bytes] | None) -> None:
    """With no question, only connect."""
    client: Any = _FirstLine()
    try:
        await endpoints.connectProtocol(endpoint, client)
        if question is None:
            client.answer.callback(b"")
            return
        client.transport.write(question[0])
        answer = await client.answer.addTimeout(TIMEOUT_SECONDS, reactor)
    except (ConnectError, ConnectionClosed, TimeoutError) as error:
        raise CheckFailed("no answer; look in the server's log, and at the firewall") from error
    except SSL.Error as error:
        raise CheckFailed(
            "clients reject its certificate; see that the file holds the whole chain and has not "
            "expired, and reload the server"
        ) from error
    except (CertificateError, VerificationError) as error:
        raise CheckFailed(
            "its certificate is not for server.name; change one or the other"
        ) from error
    finally:
        if client.transport:
            client.transport.abortConnection()
    if question[1] not in answer:
        said = answer.decode(errors="replace")
        raise CheckFailed(f"it answers {said!r}; see the bans and [limits]")
