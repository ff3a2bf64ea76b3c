import errno
import socket
import ssl
from functools import partial
from ipaddress import ip_address, ip_network

import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.selectreactor import SelectReactor

from mafia_irc.config import Listener, Mistake
from mafia_irc.hosting.listeners import Listeners
from mafia_irc.hosting.tls import TlsContexts
from mafia_irc.ircd.stream import IrcFactory
from tests.web.harness import Web

STRANGER = "192.0.2.7"


@pytest.fixture
def bind():
    reactor = SelectReactor()  # never run, so nobody is accepted
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    yield lambda *listeners: Listeners(listeners, reactor, lambda: TlsContexts(context, context))
    reactor.disconnectAll()


@pytest.fixture
def asked(monkeypatch):
    """The interfaces asked for, on a machine with no IPv6. Loopback is what is really bound."""
    interfaces, create_server = [], socket.create_server

    def on_loopback(address, family=socket.AF_INET, **options):
        interfaces.append(address[0])
        if family == socket.AF_INET6:
            raise OSError(errno.EAFNOSUPPORT, "no IPv6")
        return create_server(("127.0.0.1", address[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return interfaces


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.mark.parametrize(
    ("name", "interfaces"),
    [
        ("tls", ["", "::"]),
        ("https", ["", "::"]),
        ("plain", ["127.0.0.1", "::1"]),
        ("http", ["127.0.0.1", "::1"]),
    ],
)
def test_a_bare_port_is_open_to_others_only_if_encrypted(bind, asked, name, interfaces):
    listeners = bind(Listener(name, 0))
    assert asked == interfaces
    assert (len(listeners.bound), listeners.warnings) == (1, [])


def test_a_taken_default_port_is_only_a_warning(bind, taken):
    listeners = bind(
        Listener("plain", taken, is_default=True), Listener("http", 0, is_default=True)
    )
    assert [listener.settings.name for listener in listeners.bound] == ["http"]
    (warning,) = listeners.warnings
    assert f"cannot listen for plain on port {taken}: Address already in use" in warning


def test_a_default_port_gives_way_to_one_that_the_host_chose(bind):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    listeners = bind(Listener("plain", port, is_default=True), Listener("http", port))
    assert [listener.settings.name for listener in listeners.bound] == ["http"]


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize(("name", "is_default"), [("tls", True), ("plain", False)])
def test_any_other_taken_port_is_a_mistake(bind, taken, name, is_default):
    with pytest.raises(Mistake, match=f"cannot listen for {name}"):
        bind(Listener("http", 0), Listener(name, taken, is_default))


def test_so_is_having_no_port_left(bind, taken):
    with pytest.raises(Mistake, match="cannot listen for plain"):
        bind(Listener("plain", taken, is_default=True))


@pytest.mark.parametrize(("name", "count"), [("plain", 1), ("http", 1), ("tls", 0)])
def test_no_encryption_beyond_loopback_gets_a_warning(bind, monkeypatch, name, count):
    monkeypatch.setattr(
        "mafia_irc.hosting.bound_listener.BoundListener.addresses", [ip_address("0.0.0.0")]
    )
    warnings = bind(Listener(name, "tcp:0:interface=127.0.0.1")).warnings
    assert ["with no encryption" in warning for warning in warnings] == [True] * count


def test_accepted_sockets_notice_a_vanished_peer_and_do_not_delay_lines(bind, monkeypatch):
    listening = []
    monkeypatch.setattr(SelectReactor, "addReader", lambda _self, port: listening.append(port))
    (listener,) = bind(Listener("plain", "tcp:0:interface=127.0.0.1")).bound
    with listening[-1].socket as port, socket.create_connection(("127.0.0.1", listener.port)):
        port.settimeout(5)
        with port.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 30


@pytest.mark.parametrize("name", ["tls", "https"])
def test_a_loop_of_refused_connections_is_soon_closed_before_anything_is_made_for_it(bind, name):
    web, listeners = Web(), bind(Listener(name, "tcp:0:interface=127.0.0.1"))
    listeners.serve(web.server, irc=IrcFactory(web.server), web=web.site, metrics=None)
    web.server.address_limits.ban(ip_network(STRANGER), "")
    knock = (
        partial(web.visit, encrypted=True) if name == "https" else partial(web.connect, is_tls=True)
    )

    def is_met(address):
        return listeners.bound[0].buildProtocol(IPv4Address("TCP", address, 1)) is not None

    for _ in range(128):
        assert is_met(STRANGER)
        knock(STRANGER)
    assert (is_met(STRANGER), is_met("192.0.2.8")) == (False, True)
    web.server.address_limits.unban(ip_network(STRANGER))
    assert is_met(STRANGER)
