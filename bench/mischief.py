"""Ill-behaved visitors to a benchmark's own server, each from a loopback address of its own.

Each kind does one round of its mischief and returns, or is cut off. It is started again until the
time is up, and counts in `Visitor.tries` how often the server had to deal with it.
"""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count

from bench.load import NO_TIME_WAIT, UNCHECKED_TLS
from bench.servers import HOST

SPECTATORS = 1000
SPECTATORS_PER_ADDRESS = 10
SECONDS_PER_GAME = 5
FILLER = "word " * 50
AT_ONCE = 8  # connections, for the kinds that one connection's budget would hold back


@dataclass
class Link:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def write(self, data: bytes) -> None:
        self.writer.write(data)
        await self.writer.drain()
        await asyncio.sleep(0)  # `drain` gives the other connections no turn while there is room

    async def until(self, wanted: bytes) -> bytes:
        while wanted not in (line := await self.reader.readuntil(b"\n")):
            pass
        return line

    async def send(self, *lines: str) -> None:
        """Returns when the server has dealt with them, so that their pace is the most it allows."""
        await self.write("".join(f"{line}\r\n" for line in (*lines, "PING :done")).encode())
        await self.until(b" PONG ")

    async def order(self, *commands: str) -> None:
        await self.send(*(f"PRIVMSG Moderator :{command}" for command in commands))


@dataclass
class Visitor:
    address: str
    plain_port: int
    tls_port: int
    http_port: int
    hook_port: int
    """A stand-in for a chat service, which never answers."""
    tries: int = 0

    @asynccontextmanager
    async def dial(self, port: int, address: str = "") -> AsyncIterator[Link]:
        local = (address or self.address, 0)
        link = Link(*await asyncio.open_connection(HOST, port, local_addr=local))
        try:
            link.writer.get_extra_info("socket").setsockopt(*NO_TIME_WAIT)
            yield link
        finally:
            link.writer.transport.abort()

    @asynccontextmanager
    async def enter(self, room: str = "", address: str = "") -> AsyncIterator[Link]:
        async with self.dial(self.plain_port, address) as link:
            capabilities = "CAP REQ :message-tags mafia-irc/resume"
            await link.send(capabilities, f"NICK {_name()}", "USER v 0 * :v", "CAP END")
            await link.send(f"JOIN {room or '#' + _name()}")
            yield link

    async def request(self, link: Link, start: str, header: str = "", body: bytes = b"") -> bytes:
        head = f"{start} HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {len(body)}\r\n{header}\r\n"
        await link.write(head.encode() + body)
        self.tries += 1
        size = int((await link.until(b"Content-Length:")).split()[1])
        await _skip_headers(link)
        return await link.reader.readexactly(size)


async def _skip_headers(link: Link) -> None:
    while await link.reader.readuntil(b"\n") != b"\r\n":
        pass


def _name() -> str:
    return "v" + secrets.token_hex(5)


Kind = Callable[[Visitor], Awaitable[None]]


async def abandon_games(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        await link.order("!fill", "!ready")
        visitor.tries += 1


async def abort_games(visitor: Visitor) -> None:
    """Each is stored, and none stays running."""
    async with visitor.enter() as link:
        while True:
            await link.order("!fill 16", "!ready", "!abort")
            visitor.tries += 1


async def change_votes(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        await link.order("!fill 8", "!ready")
        for turn in count():
            await link.order("!ready" if turn % 20 == 0 else f"!vote {turn % 3 + 2}")
            visitor.tries += 1


async def replay(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        for turn in count():
            await link.order(f"!replay {turn % 50 + 1}", "!top", "!games u1")
            visitor.tries += 1


async def ping_unread(visitor: Visitor) -> None:
    """Frames masked with zeros: 99 full pings and a line."""
    frames = (b"\x89\xfd" + bytes(4 + 125)) * 99 + b"\x81\x86\0\0\0\0PING x"
    upgrade = (
        f"GET /irc HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    async with visitor.dial(visitor.http_port) as link:
        await link.write(upgrade.encode())
        await link.until(b" 101 ")
        link.writer.transport.pause_reading()
        while True:
            await link.write(frames)
            visitor.tries += 1


async def telnet_controls(visitor: Visitor) -> None:
    async with visitor.dial(visitor.plain_port) as link:
        while True:
            await link.write(b"\xff\xf1" * 8192)
            visitor.tries += 1


async def come_and_go(visitor: Visitor) -> None:
    """At the first of the ordinary tables."""
    async with visitor.enter() as link:
        while True:
            await link.send("JOIN #r0", "PART #r0")
            visitor.tries += 1


async def crowd_one_room(visitor: Visitor) -> None:
    """One starts and aborts game after game before idlers, who answer no PING and so go at once."""
    room = f"#{_name()}"
    async with AsyncExitStack() as held:
        host = await held.enter_async_context(visitor.enter(room))
        readers = []
        for number in range(SPECTATORS):
            address = f"127.0.1.{number // SPECTATORS_PER_ADDRESS + 1}"
            link = await held.enter_async_context(visitor.enter(room, address))
            await link.order("!watch")
            readers.append(asyncio.create_task(_read_all(link)))
            held.callback(readers[-1].cancel)
        while not all(reader.done() for reader in readers):
            await host.order("!fill 8", "!ready")
            await asyncio.sleep(SECONDS_PER_GAME)
            await host.write(b"PRIVMSG Moderator :!abort\r\n")
            await host.until(b'"type":"end"')
            visitor.tries += 1


async def _read_all(link: Link) -> None:
    while await link.reader.read(65536):
        pass


async def fall_silent(visitor: Visitor) -> None:
    """At netcat, in the lobby."""
    async with visitor.dial(visitor.plain_port) as link:
        await link.write(f"{_name()}\n".encode())
        visitor.tries += 1
        await _read_all(link)


async def register_accounts(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        await link.order("!register a-long-password")
        visitor.tries += 1


async def guess_passwords(visitor: Visitor) -> None:
    async with visitor.enter("", "127.0.2.1") as owner, visitor.enter() as link:
        await owner.send(f"NICK {(name := _name())}")
        await owner.order("!register a-long-password")
        while True:
            await link.order(f"!login {name} {_name()}")
            visitor.tries += 1


async def change_passwords(visitor: Visitor) -> None:
    """Right ones, which no limit on guesses holds back."""
    async with visitor.enter() as link:
        await link.order("!register a-long-password")
        while True:
            await link.order("!password a-long-password a-long-password")
            visitor.tries += 1


async def open_private_rooms(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        for seconds in range(60, 70):
            await link.order("!new", f"!set day {seconds}")
            visitor.tries += 1


async def poll_unread(visitor: Visitor) -> None:
    """Over the HTTP fallback: asks for long answers, and never fetches them."""
    async with visitor.dial(visitor.http_port) as link:
        token = (await visitor.request(link, "POST /poll")).decode()
        body = f"NICK {_name()}\nUSER v 0 * :v\n".encode()
        for number in range(1, 50):
            await visitor.request(link, "POST /poll", f"Mafia-Poll: {token} {number}\r\n", body)
            body = b"PRIVMSG Moderator :!help\n" * 10


async def fetch_pages(visitor: Visitor) -> None:
    async with visitor.dial(visitor.http_port) as link:
        while True:
            await visitor.request(link, "GET /catalogues.json")
            await visitor.request(link, f"GET /qr.svg?url=http://{_name()}")


async def shake_hands(visitor: Visitor) -> None:
    """A TLS handshake, and nothing after it."""
    async with visitor.dial(visitor.tls_port) as link:
        await link.writer.start_tls(UNCHECKED_TLS)
        visitor.tries += 1


async def knock(visitor: Visitor) -> None:
    """Connects and hangs up, without waiting to be accepted."""
    async with visitor.dial(visitor.tls_port):
        visitor.tries += 1


async def ignore_and_report(visitor: Visitor) -> None:
    """A new guest each time, to get round the limits on one player."""
    async with visitor.enter() as link:
        for _ in range(10):
            name = f"u{secrets.randbelow(8) + 1}"
            await link.order(f"!ignore {name}", f"!report {name} {FILLER}", f"!unignore {name}")
            visitor.tries += 1


async def erase_oneself(visitor: Visitor) -> None:
    """Each erasure rewrites a game, and empties the WAL."""
    async with visitor.enter() as link:
        await link.order("!register a-long-password", "!fill 16", "!ready", "!abort")
        await link.order("!unregister a-long-password")
        visitor.tries += 1


async def guess_at_oper(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        while True:
            await link.send(f"TYPED * :/oper root {_name()}")
            await link.order("!server", "!ban u1", "!forget u1")
            visitor.tries += 1


async def fill_and_read_a_log(visitor: Visitor) -> None:
    """It asks its computers questions, and reads through a filter."""
    room = f"#{_name()}"
    async with visitor.enter(room) as link:
        await link.order("!set day 600", "!fill 16", "!ready", "!ignore u1")
        while True:
            await link.send(*[f"PRIVMSG {room} :Who do you all suspect, and why? {FILLER}"] * 3)
            await link.order("!log 1", "!more", "!log 2 2", "!mine")
            visitor.tries += 1


async def give_up_seats(visitor: Visitor) -> None:
    """In hidden decks of every role, with whispers and wills."""
    async with visitor.enter() as link:
        for _ in range(5):
            await link.order("!solo 16 chaos", f"!will {FILLER}", f"!whisper 2 {FILLER}")
            await link.order("!sub out", "!sub")
            visitor.tries += 1


async def hoard_slow_games(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        await link.order("!register a-long-password")
        for _ in range(6):
            await link.order("!solo forum", "!mine")
            visitor.tries += 1


async def post_to_a_stalled_chat(visitor: Visitor) -> None:
    async with visitor.enter() as link:
        hook = f"http://{HOST}:{visitor.hook_port}/{_name()}"
        await link.order("!new", f"!notify {hook}", f"!ping {FILLER}")
        for _ in range(5):
            await link.order("!fill 16", "!ready", "!abort")
            visitor.tries += 1


async def switch_screens(visitor: Visitor) -> None:
    """Among the ordinary tables."""
    async with visitor.dial(visitor.plain_port) as link:
        capabilities = "CAP REQ :message-tags mafia-irc/view"
        await link.send(capabilities, f"NICK {_name()}", "USER v 0 * :v", "CAP END")
        for turn in count():
            await link.send(f"SCREEN #r{turn % 10 * 9}")
            visitor.tries += 1


async def ask_for_health_and_push(visitor: Visitor) -> None:
    async with visitor.dial(visitor.http_port) as link:
        while True:
            await visitor.request(link, "GET /health")
            wish = f'{{"key":"{secrets.token_hex(16)}","subscription":null}}'
            await visitor.request(link, "POST /login/push", body=wish.encode())


KINDS: dict[Kind, int] = {
    abandon_games: AT_ONCE,
    abort_games: AT_ONCE,
    change_votes: AT_ONCE,
    replay: AT_ONCE,
    ping_unread: AT_ONCE,
    telnet_controls: AT_ONCE,
    come_and_go: AT_ONCE,
    crowd_one_room: 1,
    fall_silent: 7,
    register_accounts: AT_ONCE,
    guess_passwords: AT_ONCE,
    change_passwords: AT_ONCE,
    open_private_rooms: AT_ONCE,
    poll_unread: AT_ONCE,
    fetch_pages: AT_ONCE,
    shake_hands: AT_ONCE,
    knock: AT_ONCE,
    ignore_and_report: AT_ONCE,
    erase_oneself: AT_ONCE,
    guess_at_oper: AT_ONCE,
    fill_and_read_a_log: AT_ONCE,
    give_up_seats: AT_ONCE,
    hoard_slow_games: AT_ONCE,
    post_to_a_stalled_chat: AT_ONCE,
    switch_screens: AT_ONCE,
    ask_for_health_and_push: AT_ONCE,
}
"""Each with how many of it run side by side."""


async def _persist(kind: Kind, visitor: Visitor) -> None:
    while True:
        with suppress(OSError, asyncio.IncompleteReadError):
            await kind(visitor)


async def _visit(kind: Kind, visitor: Visitor, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for _ in range(KINDS[kind]):
                group.create_task(_persist(kind, visitor))


def visit(name: str, core: int, ports: tuple[int, int, int, int], seconds: float) -> int:
    """How many tries that kind got in. Give it a process, or the busiest kind starves the rest."""
    os.sched_setaffinity(0, {core})
    [(number, kind)] = (pair for pair in enumerate(KINDS, start=2) if pair[1].__name__ == name)
    visitor = Visitor(f"127.0.0.{number}", *ports)
    asyncio.run(_visit(kind, visitor, seconds))
    return visitor.tries
