import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.task import Clock
from twisted.internet.testing import AccumulatingProtocol, StringTransport

from mafia_irc.hosting.proxy_protocol import AfterProxyHeader
from mafia_irc.limits import PROXY_HEADER_SECONDS

PROXY, PLAYER = IPv4Address("TCP", "127.0.0.1", 1), IPv4Address("TCP", "203.0.113.5", 1)


@pytest.fixture
def parts():
    clock, inner, transport = Clock(), AccumulatingProtocol(), StringTransport(peerAddress=PROXY)
    outer = AfterProxyHeader(inner, PROXY, clock)
    outer.makeConnection(transport)
    return clock, inner, outer


def test_a_silent_player_is_started_once_the_header_has_come(parts):
    clock, inner, outer = parts
    clock.advance(1)
    assert not inner.made
    outer.transport.peerAddr = PLAYER
    clock.advance(1)
    assert inner.transport.getPeer() == PLAYER
    assert clock.getDelayedCalls() == []


def test_no_header_ends_the_connection(parts):
    clock, inner, outer = parts
    clock.pump([0.25] * 4 * PROXY_HEADER_SECONDS)
    assert outer.transport.disconnecting
    outer.connectionLost()
    assert not inner.made
    assert not inner.closed


def test_leaving_before_the_header_leaves_no_timer(parts):
    clock, _inner, outer = parts
    outer.connectionLost()
    assert clock.getDelayedCalls() == []
