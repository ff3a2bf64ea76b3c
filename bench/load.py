"""Chat load for an IRC server on loopback.

Ordinary clients register, join rooms and talk at a fixed total rate, whether or not the server
keeps up. Start the server afresh for each run, or its growth in memory reads low.
"""

import random
import select
import socket
import ssl
import struct
import time
from collections.abc import Callable
from contextlib import closing

from bench.servers import HOST, Running

ROOM_SIZE = 8
UNANSWERED = 8  # connections not yet heard from; ngircd's listen backlog is 10
SETUP_SECONDS = 180.0
SETTLE_SECONDS = 0.3
DRAIN_SECONDS = 5.0
MARK = b" :t="
FILLER = b"I think the quiet one is the mafia today"  # 60 bytes with the stamp
WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
NO_TIME_WAIT = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)  # or ports run out

# The certificate is a throwaway one on loopback.
UNCHECKED_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
UNCHECKED_TLS.check_hostname = False
UNCHECKED_TLS.verify_mode = ssl.CERT_NONE


class Client:
    def __init__(self, sock: socket.socket, room: bytes) -> None:
        self.sock = sock
        self.room = room
        self.inbox = b""
        self.outbox = b""
        self.heard = False
        self.open = True


class Crowd:
    """Every client of one run, on one epoll loop."""

    def __init__(self, port: int, tls: bool, resumes: bool = False) -> None:
        self.port = port
        self.opening = b"CAP REQ :mafia-irc/resume\r\nCAP END\r\n" if resumes else b""
        self.context = UNCHECKED_TLS if tls else None
        self.poller = select.epoll()
        self.clients: dict[int, Client] = {}
        self.backlogged: set[Client] = set()
        self.latencies_ns: list[int] = []
        self.heard = self.joined = self.dropped = 0

    def close(self) -> None:
        self.poller.close()
        for client in self.clients.values():
            client.sock.close()

    def connect(self, nick: bytes, room: bytes, address: str = "") -> Client:
        sock = socket.create_connection((HOST, self.port), 10, (address, 0) if address else None)
        sock.setblocking(False)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.setsockopt(*NO_TIME_WAIT)
        if self.context:  # The first send starts the handshake.
            sock = self.context.wrap_socket(sock, do_handshake_on_connect=False)
        client = self.clients[sock.fileno()] = Client(sock, room)
        self.poller.register(sock, select.EPOLLIN)
        # Any reply to the PING shows we were accepted, even if 001 waits for a timer.
        self.send(client, self.opening + b"NICK %b\r\nUSER u 0 * :u\r\nPING :hi\r\n" % nick)
        return client

    def send(self, client: Client, data: bytes = b"") -> None:
        if not client.open:
            return
        client.outbox += data
        try:
            client.outbox = client.outbox[client.sock.send(client.outbox) :]
        except WOULD_BLOCK:
            pass
        except OSError:
            self._drop(client)
        if client.outbox:
            self.backlogged.add(client)
        else:
            self.backlogged.discard(client)

    def poll(self, timeout: float) -> None:
        for fd, _ in self.poller.poll(max(0.0, min(timeout, 0.01))):
            self._read(self.clients[fd])
        for client in list(self.backlogged):
            self.send(client)

    def wait(self, done: Callable[[], bool], deadline: float) -> None:
        while not done() and time.monotonic() < deadline:
            self.poll(0.01)

    def _drop(self, client: Client) -> None:
        client.open, client.outbox = False, b""
        self.backlogged.discard(client)
        self.poller.unregister(client.sock)
        self.dropped += 1

    def _read(self, client: Client) -> None:
        if not client.heard:
            client.heard = True
            self.heard += 1
        try:
            data = client.sock.recv(16384)  # a whole TLS record
        except WOULD_BLOCK:
            return
        except OSError:
            data = b""
        if not data:
            self._drop(client)
            return
        now = time.monotonic_ns()
        *lines, client.inbox = (client.inbox + data).split(b"\n")
        for line in lines:
            if stamp := line.partition(MARK)[2][:17]:
                self.latencies_ns.append(now - int(stamp))
            else:
                self.react(client, line)

    def react(self, client: Client, line: bytes) -> None:
        """To any line but the chat that is being timed."""
        words = line.split()[1:] if line.startswith(b":") else line.split()
        match words:
            case [b"PING", *token]:
                self.send(client, b"PONG %b\r\n" % b" ".join(token))
            case [b"001", *_]:
                self.send(client, b"JOIN %b\r\n" % client.room)
            case [b"366", _, room, *_] if room == client.room:
                self.joined += 1


def _gather(crowd: Crowd, clients: int) -> None:
    """Connect, register and join every client, or raise."""
    deadline = time.monotonic() + SETUP_SECONDS
    while crowd.joined < clients:
        if crowd.dropped or time.monotonic() > deadline:
            raise RuntimeError(f"{crowd.joined} of {clients} joined, {crowd.dropped} dropped")
        for n in range(len(crowd.clients), min(clients, crowd.heard + UNANSWERED)):
            crowd.connect(b"u%d" % n, b"#r%d" % (n // ROOM_SIZE))
        crowd.poll(0.01)
    crowd.wait(lambda: False, time.monotonic() + SETTLE_SECONDS)


def _talk(crowd: Crowd, messages: int, rate: float) -> list[int]:
    """Send on schedule from seeded-random speakers; return how late each send was."""
    speakers = random.Random(0).choices(list(crowd.clients.values()), k=messages)
    lags_ns = []
    start = time.monotonic()
    for n, client in enumerate(speakers):
        due = start + n / rate
        crowd.poll(0)  # Keep reading even when behind schedule.
        while (early := due - time.monotonic()) > 0:
            crowd.poll(early)
        lags_ns.append(int(-early * 1e9))
        stamp = b"%b%017d" % (MARK, time.monotonic_ns())
        crowd.send(client, b"PRIVMSG %b%b %b\r\n" % (client.room, stamp, FILLER))
    return lags_ns


def percentile_ms(values_ns: list[int], fraction: float) -> float:
    return sorted(values_ns)[int(len(values_ns) * fraction)] / 1e6


def measure(
    server: Running,
    *,
    tls: bool,
    clients: int,
    rate: float,
    seconds: float,
    resumes: bool = False,
) -> dict[str, float]:
    """Load the server with `rate` messages a second in total.

    A line is one message reaching one listener; it is lost if it has not come
    DRAIN_SECONDS after the last send. A `send_lag_p99_ms` of more than a few
    milliseconds means this process fell behind, which inflates the latencies.
    """
    messages = int(rate * seconds)
    if clients < 1 or clients % ROOM_SIZE or rate <= 0 or messages < 1:
        raise ValueError("need full rooms of eight, and at least one message")
    expected = messages * (ROOM_SIZE - 1)

    with closing(Crowd(server.tls_port if tls else server.plain_port, tls, resumes)) as crowd:
        latencies = crowd.latencies_ns
        rss_empty, cpu_empty = server.memory_kib(), server.cpu_seconds()
        _gather(crowd, clients)
        cpu_joined = server.cpu_seconds()
        lags = _talk(crowd, messages, rate)
        crowd.wait(lambda: len(latencies) >= expected, time.monotonic() + DRAIN_SECONDS)
        cpu_talking = server.cpu_seconds() - cpu_joined
        rss_full = server.memory_kib()

    if not latencies:
        raise RuntimeError("no line was delivered")
    return {
        "cpu_us_per_line": cpu_talking * 1e6 / len(latencies),
        "p99_ms": percentile_ms(latencies, 0.99),
        "lines_lost": expected - len(latencies),
        "kib_per_client": (rss_full - rss_empty) / clients,
        "cpu_us_per_connect": (cpu_joined - cpu_empty) * 1e6 / clients,
        "send_lag_p99_ms": percentile_ms(lags, 0.99),
    }
