"""The fast path, on a real pair of sockets with small buffers, and a reactor turned by hand."""

import os
import random
import socket
import ssl
import weakref
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from twisted.internet.protocol import Protocol
from twisted.internet.testing import MemoryReactorClock
from twisted.python.failure import Failure

from mafia_irc.hosting import certificate
from mafia_irc.hosting.tcp import DirectConnection
from mafia_irc.hosting.tls import (
    LULL_SECONDS,
    TlsTransport,
    TlsWriteBatcher,
)
from mafia_irc.limits import HANDSHAKE_SECONDS

PLENTY = random.Random(0).randbytes(300_000)


class Recorder(Protocol):
    """Also a producer."""

    def __init__(self):
        self.received, self.pauses, self.is_lost = b"", [], False

    def dataReceived(self, data):
        self.received += data

    def connectionLost(self, reason):
        self.is_lost = True

    def pauseProducing(self):
        self.pauses.append(True)

    def resumeProducing(self):
        self.pauses.append(False)

    def stopProducing(self):
        pass


class Link:
    """A `Recorder` behind TLS or not, and the socket at the far end."""

    def __init__(self, context):
        self.reactor = MemoryReactorClock()
        self.batcher = TlsWriteBatcher(self.reactor)
        self.protocol = Recorder()
        near, self.peer = socket.socketpair()
        near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self.peer.setblocking(False)
        transport = TlsTransport(self.batcher, self.protocol, context) if context else self.protocol
        self.connection = DirectConnection(near, transport, ("::1", 1), None, 0, self.reactor)
        transport.makeConnection(self.connection)
        self.transport = self.protocol.transport
        self.peer_saw_end = False

    def turn(self):
        self.reactor.advance(0)
        for watched, act in (
            (self.reactor.getReaders, self.connection.doRead),
            (self.reactor.getWriters, self.connection.doWrite),
        ):
            if watched() and (reason := act()):
                self.connection.connectionLost(Failure(reason))

    def shake_hands(self, newest=ssl.TLSVersion.TLSv1_3):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        context.maximum_version = newest
        self.peer = context.wrap_socket(
            self.peer, do_handshake_on_connect=False, suppress_ragged_eofs=False
        )
        for _ in range(4):
            with suppress(ssl.SSLWantReadError):
                self.peer.do_handshake()
            self.turn()

    def read(self, turns=300):
        """What reaches the peer."""
        received = b""
        for _ in range(turns):
            self.turn()
            with suppress(BlockingIOError, ssl.SSLWantReadError):
                received += (data := self.peer.recv(65536))
                self.peer_saw_end = not data
        return received


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    files = [tmp_path_factory.mktemp("tls") / name for name in ("certificate", "key")]
    certificate.make(*files, "localhost", datetime.now(UTC))
    return certificate.read(*files).contexts


@pytest.fixture
def make_link():
    links = []
    yield lambda context: links.append(Link(context)) or links[-1]
    for link in links:
        link.peer.close()
        link.connection.connectionLost(Failure(ConnectionError()))


@pytest.fixture
def secured(make_link, context):
    def secured():
        link = make_link(context)
        link.shake_hands()
        return link

    return secured


@pytest.fixture(params=[None, ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3], ids=str)
def link(request, make_link, context):
    link = make_link(request.param and context)
    if request.param:
        link.shake_hands(request.param)
    return link


def test_a_line_goes_out_without_the_reactor_watching_the_socket(link):
    link.transport.write(b"hello")
    link.reactor.advance(0)
    assert link.reactor.getWriters() == []
    assert link.peer.recv(100) == b"hello"


def test_a_turns_writes_make_one_record(secured):
    link = secured()
    link.transport.write(b"one ")
    link.transport.writeSequence([b"two ", b"three"])
    assert len(link.reactor.getDelayedCalls()) == 1
    link.reactor.advance(0)
    assert link.peer.recv(100) == b"one two three"


def test_a_read_after_a_lull_is_answered_at_once_and_those_close_behind_it_together(secured):
    link = secured()
    link.protocol.dataReceived = link.transport.write
    for _ in range(2):
        for word in (b"one", b"two", b"three"):
            link.peer.send(word)
            link.connection.doRead()
        assert link.peer.recv(100) == b"one"
        link.reactor.advance(2 * LULL_SECONDS)
        assert link.peer.recv(100) == b"twothree"


def test_in_a_long_turn_an_answer_does_not_wait_for_its_end(secured):
    link = secured()
    link.protocol.dataReceived = link.transport.write
    for word, seconds in ((b"one", 0), (b"two", 2 * LULL_SECONDS), (b"three", 0)):
        link.peer.send(word)
        link.connection.doRead()
        link.reactor.rightNow += seconds  # no timer runs
    assert [link.peer.recv(100), link.peer.recv(100)] == [b"one", b"twothree"]


def test_a_record_that_trickles_in_ends_the_connection_and_one_key_at_a_time_does_not(secured):
    trickling, typing = secured(), secured()
    os.write(trickling.peer.fileno(), b"\x17\x03\x03\x40\x00")
    for _ in range(1500):
        if not trickling.protocol.is_lost:
            os.write(trickling.peer.fileno(), b"x")
            trickling.turn()
        typing.peer.send(b"x")
        typing.turn()
    assert (trickling.protocol.is_lost, typing.protocol.is_lost) == (True, False)
    assert typing.protocol.received == b"x" * 1500


def test_what_the_peer_sends_arrives_whole(link):
    unsent = PLENTY
    for _ in range(100):
        with suppress(BlockingIOError, ssl.SSLWantWriteError):
            unsent = unsent[link.peer.send(unsent[:40_000]) :] if unsent else b""
        link.turn()
    assert link.protocol.received == PLENTY


def test_a_partial_write_is_finished_before_any_later_one(link):
    link.transport.write(PLENTY)
    link.reactor.advance(0)
    received = b""
    with suppress(BlockingIOError, ssl.SSLWantReadError):
        while True:  # the socket has room again, and the queue has not yet moved
            received += link.peer.recv(65536)
    link.transport.write(b"later")
    assert received + link.read() == PLENTY + b"later"


def test_a_full_socket_loses_nothing_and_is_written_to_directly_once_it_drains(link):
    pieces = [b"%d," % number for number in range(200)]
    for piece in pieces:
        link.transport.write(piece)
        link.reactor.advance(0)
    assert link.reactor.getWriters()
    assert link.read() == b"".join(pieces)
    link.transport.write(b"direct")
    link.reactor.advance(0)
    assert link.peer.recv(100) == b"direct"


def test_a_full_buffer_pauses_the_producer_until_it_drains(link):
    link.transport.registerProducer(link.protocol, True)
    link.transport.write(PLENTY)
    link.turn()
    assert link.protocol.pauses == [True]
    link.read()
    assert link.protocol.pauses == [True, False]


def test_closing_sends_everything_first(link):
    link.transport.write(PLENTY)
    link.transport.loseConnection()
    assert link.read() == PLENTY
    assert link.peer_saw_end
    assert link.protocol.is_lost


def test_a_write_to_a_closed_peer_ends_the_connection_later_and_quietly(link):
    link.peer.close()
    link.transport.write(b"anyone?")
    link.reactor.advance(0)
    assert not link.protocol.is_lost
    link.turn()
    assert link.protocol.is_lost
    link.transport.write(b"still nobody")
    link.transport.loseConnection()
    link.turn()
    assert link.reactor.getDelayedCalls() == []


def test_a_lost_connection_frees_its_protocol_without_the_collector(secured, no_collector):
    link = secured()
    link.peer.close()
    link.turn()
    protocol = weakref.ref(link.protocol)
    link.protocol = None
    assert protocol() is None


def test_one_failing_wire_does_not_hold_up_the_rest(secured):
    failing, healthy = secured(), secured()
    failing.protocol.pauseProducing = lambda: 1 / 0
    failing.transport.registerProducer(failing.protocol, True)
    failing.transport.write(PLENTY)
    healthy.transport.write(b"fine")
    failing.batcher.add(healthy.transport)
    failing.reactor.advance(0)
    assert healthy.peer.recv(100) == b"fine"
    assert failing.protocol.is_lost


def test_a_refusal_written_before_the_handshake_is_read_after_it(make_link, context):
    link = make_link(context)
    link.transport.write(b"too many")
    link.transport.loseConnection()
    link.shake_hands()
    assert link.read() == b"too many"
    assert link.peer_saw_end


def test_only_a_stalled_handshake_is_cut_off(make_link, context):
    stalled, done = make_link(context), make_link(context)
    stalled.peer.send(b"\x16\x03\x01")
    done.shake_hands()
    for link in (stalled, done):
        link.turn()
        link.reactor.advance(HANDSHAKE_SECONDS)
    assert (stalled.protocol.is_lost, done.protocol.is_lost) == (True, False)


def test_bytes_that_are_not_tls_end_the_connection(make_link, context):
    link = make_link(context)
    link.peer.send(b"NICK ann\r\n")
    link.read()
    assert (link.protocol.received, link.protocol.is_lost) == (b"", True)
    assert link.reactor.getDelayedCalls() == []


def test_last_words_that_come_with_the_goodbye_are_heard(secured):
    link = secured()
    link.peer.send(b"QUIT")
    with suppress(ssl.SSLWantReadError):
        link.peer.unwrap()
    link.turn()
    link.turn()
    assert (link.protocol.received, link.protocol.is_lost) == (b"QUIT", True)


def test_a_bad_record_right_after_a_quit_ends_the_connection_quietly(secured):
    link = secured()

    def say_goodbye(data):
        link.transport.write(b"goodbye")
        link.transport.loseConnection()

    link.protocol.dataReceived = say_goodbye
    link.peer.send(b"QUIT")
    os.write(link.peer.fileno(), b"\x17\x03\x03\x00\x20" + bytes(32))
    link.turn()
    assert link.protocol.is_lost


def test_nothing_follows_the_goodbye(secured):
    link = secured()
    link.transport.write(b"in time")
    link.transport.loseConnection()
    link.transport.write(b"too late")
    assert link.read() == b"in time"
