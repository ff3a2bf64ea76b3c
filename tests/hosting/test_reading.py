"""Real sockets that are read when the scheduler says, on a reactor turned by hand."""

import socket
from types import SimpleNamespace

import pytest
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.task import Clock
from twisted.internet.testing import MemoryReactorClock
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure

from mafia_irc.hosting.tcp import ACCEPT_SECONDS, ScheduledConnection, schedule_reads

ANN, PROXY = "192.0.2.1", "192.0.2.2"


class Reader(Protocol):
    address, received = ANN, b""

    def dataReceived(self, data):
        self.received += data


class Busy:
    """A scheduler for which everyone waits."""

    def __init__(self):
        self.waiting = []

    def run(self, address, work):
        self.waiting.append((address, work))
        return False

    def serve(self):
        [(_, work)], self.waiting = self.waiting, []
        work()


class Link:
    def __init__(self, protocol):
        self.reactor, self.scheduler, self.protocol = MemoryReactorClock(), Busy(), protocol
        self.near, self.peer = socket.socketpair()
        given = self.near, protocol, (PROXY, 1), None, 0, self.reactor
        self.connection = ScheduledConnection(self.scheduler, *given)

    def turn(self):
        """Why the connection is over, if it is."""
        return self.connection.doRead() if self.reactor.getReaders() else None


@pytest.fixture
def link():
    link = Link(Reader())
    link.peer.send(b"hello")
    link.turn()
    yield link
    link.near.close()
    link.peer.close()


def test_it_is_left_unread_and_unwatched_until_its_turn(link):
    assert (link.protocol.received, link.reactor.getReaders()) == (b"", [])
    link.scheduler.serve()
    assert (link.protocol.received, link.reactor.getReaders()) == (b"hello", [link.connection])


def test_a_pause_that_began_meanwhile_holds(link):
    link.connection.pauseProducing()
    link.scheduler.serve()
    assert (link.protocol.received, link.reactor.getReaders()) == (b"", [])
    link.connection.resumeProducing()
    link.turn()
    link.scheduler.serve()
    assert link.protocol.received == b"hello"


def test_pausing_and_resuming_meanwhile_gains_no_second_turn(link):
    link.connection.pauseProducing()
    link.connection.resumeProducing()
    link.turn()
    link.scheduler.serve()
    assert link.protocol.received == b"hello"


def test_the_last_words_are_read_and_then_the_end_is_reported(link):
    link.peer.close()
    link.scheduler.serve()
    assert link.turn() is None
    link.scheduler.serve()
    assert link.protocol.received == b"hello"
    assert isinstance(link.turn(), ConnectionDone)


def test_one_that_is_lost_meanwhile_is_not_watched_again(link):
    link.connection.connectionLost(Failure(ConnectionDone()))
    link.scheduler.serve()
    assert link.reactor.getReaders() == []


def test_a_fault_in_its_protocol_ends_it_as_it_would_have_at_once(link):
    link.protocol.dataReceived = lambda data: 1 / 0
    with pytest.raises(ZeroDivisionError):
        link.scheduler.serve()
    link.reactor.advance(0)
    assert link.connection.disconnected


@pytest.mark.parametrize(("known", "charged"), [(ANN, ANN), ("", PROXY)])
def test_behind_a_proxy_the_visitor_is_charged_once_they_are_known(known, charged):
    inner = Reader()
    link = Link(ProtocolWrapper(None, inner))
    with link.near, link.peer:
        inner.address = known
        link.turn()
    assert [address for address, _ in link.scheduler.waiting] == [charged]


@pytest.mark.parametrize(("seconds_each", "accepted"), [(0, 40), (ACCEPT_SECONDS / 12, 16)])
def test_a_turn_accepts_all_who_wait_or_as_many_as_it_has_time_for(seconds_each, accepted):
    clock, came, reactor = Clock(), [], SelectReactor()

    class Doorman(Factory):
        def buildProtocol(self, addr):
            came.append(addr)
            clock.advance(seconds_each)

    port = reactor.listenTCP(0, Doorman(), interface="127.0.0.1")
    schedule_reads(port, SimpleNamespace(clock=clock))
    for _ in range(40):
        socket.create_connection(("127.0.0.1", port.getHost().port)).close()
    port.doRead()
    reactor.disconnectAll()
    assert len(came) == accepted
