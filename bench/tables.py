"""Scripted players who chat, vote and act through whole games, and time what they see."""

import heapq
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from bench.load import FILLER, UNANSWERED, Client, Crowd
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Phase

TAG = b"mafia-irc/event="
LINES_A_DAY = 2  # from each living player
RETRY_SECONDS = 6  # the minute that a busy server asks for, at ten times the pace


def rules_at(pace: float, lobby: str = "") -> str:
    """Settings for `classic`, that many times as fast."""
    phases = (phase for phase in Phase if phase is not Phase.VERDICT)
    times = (f"rules.fast.{phase} = {CLASSIC.seconds(phase) / pace}" for phase in phases)
    return "\n".join((f'rooms.lobby = "{lobby}"', 'rooms.rules = "fast"', *times))


@dataclass(eq=False)
class Table:
    room: bytes
    players: dict[str, Client] = field(default_factory=dict)
    present: int = 0
    roles: dict[str, str] = field(default_factory=dict)
    readied_at: float = 0
    deadline: float = 0
    phase: int = 0  # counts them, so that a move meant for the last one is dropped


class Tables(Crowd):
    """The first player at each table follows the game for all; the rest watch for their answers."""

    def __init__(
        self,
        port: int,
        tls: bool,
        over: Callable[[Table], None],
        capabilities: str = "message-tags",
    ) -> None:
        super().__init__(port, tls)
        self.over = over
        self._capabilities = capabilities.encode()
        self.full: Callable[[Table], None] = lambda table: None
        self.rng = random.Random(0)
        self.timings: dict[str, list[float]] = defaultdict(list)
        self.begun = self.finished = self.refused = self.turned_away = 0
        self.tries_until = float("inf")
        self.gave_up: set[Table] = set()
        self._seats: dict[Client, tuple[Table, str]] = {}
        self._awaited: dict[Client, tuple[bytes, float]] = {}
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._numbers = count()

    def open_table(self, seats: int, address: str = "") -> Table:
        table = Table(b"#r%d" % next(self._numbers))
        for _ in range(seats):
            while len(self._seats) - self.heard > 8 * UNANSWERED:
                self.step()
            nick = f"u{next(self._numbers)}"
            self.connect(nick.encode(), table.room, address)
            client = table.players[nick] = next(reversed(self.clients.values()))
            self._seats[client] = table, nick
            self.send(client, b"CAP REQ :%b\r\n" % self._capabilities)
        return table

    def close_table(self, table: Table) -> None:
        for client in table.players.values():
            self.poller.unregister(client.sock)
            del self.clients[client.sock.fileno()], self._seats[client]
            self._awaited.pop(client, None)
            client.open = False
            client.sock.close()
            self.heard -= 1

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time.monotonic() + seconds, next(self._numbers), action))

    def step(self) -> None:
        self.poll(self._agenda[0][0] - time.monotonic() if self._agenda else 0.01)
        now = time.monotonic()
        while self._agenda and self._agenda[0][0] <= now:
            heapq.heappop(self._agenda)[2]()

    def run(self, done: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not done():
            if self.dropped or time.monotonic() > deadline:
                raise RuntimeError(f"{self.finished} games done, {self.dropped} clients dropped")
            self.step()

    def ready(self, table: Table) -> None:
        table.roles = {}
        for client in table.players.values():
            self.send(client, b"PRIVMSG %b :!ready\r\n" % table.room)
        table.readied_at = time.monotonic()

    def _ready_again(self, table: Table, client: Client) -> None:
        """Only for whoever was turned away: the others' `!ready` stands."""
        if time.monotonic() < self.tries_until:
            self.send(client, b"PRIVMSG %b :!ready\r\n" % table.room)
            table.readied_at = time.monotonic()
        else:
            self.gave_up.add(table)

    def react(self, client: Client, line: bytes) -> None:
        table, nick = self._seats[client]
        if TAG not in line:
            joined = self.joined
            super().react(client, line.partition(b" ")[2] if line.startswith(b"@") else line)
            table.present += self.joined - joined
            if self.joined > joined and table.present == len(table.players):
                self.full(table)
            return
        if b'"code":"busy"' in line:
            self.turned_away += nick == next(iter(table.players))
            self.later(RETRY_SECONDS, partial(self._ready_again, table, client))
            return
        refused = b'"type":"error"' in line
        self.refused += refused
        if (awaited := self._awaited.get(client)) and (refused or awaited[0] in line):
            self.timings["answer"].append(time.monotonic() - self._awaited.pop(client)[1])
        if b'"type":"role"' in line:
            table.roles[nick] = _event(line)["role"]
            if len(table.roles) == len(table.players):
                self.timings["deal"].append(time.monotonic() - table.readied_at)
                self.begun += 1
        elif nick == next(iter(table.players)):
            if b'"type":"phase"' in line:
                self._begin_phase(table, _event(line))
            elif b'"type":"end"' in line:
                table.phase, table.deadline = table.phase + 1, 0
                self.finished += 1
                self.later(0, partial(self.over, table))

    def _begin_phase(self, table: Table, event: dict[str, Any]) -> None:
        now, seconds, alive = time.monotonic(), event["seconds"], event["alive"]
        if table.deadline:
            self.timings["late"].append(abs(now - table.deadline))
        votes = event["phase"] in ("vote", "final_vote")
        table.phase, table.deadline = table.phase + 1, 0 if votes else now + seconds

        def plan(nick: str, text: bytes, answer: bytes | None = None) -> None:
            move = partial(self._type, table, table.phase, table.players[nick], text, answer)
            self.later(self.rng.uniform(0.1, 0.8) * seconds, move)

        for nick in alive:
            role = table.roles.get(nick)
            if event["phase"] == "day":
                for _ in range(LINES_A_DAY):
                    plan(nick, FILLER)
            elif votes:
                target = self.rng.choice(event["accused"] or alive)
                plan(nick, f"!vote {target}".encode(), f'"voter":"{nick}"'.encode())
            elif event["phase"] == "night" and role != "citizen":
                team = [name for name in alive if table.roles[name] == role]
                if nick == team[0]:
                    target = self.rng.choice([name for name in alive if name not in team])
                    plan(nick, f"!act {target}".encode(), f'"actor":"{nick}"'.encode())

    def _type(
        self, table: Table, phase: int, client: Client, text: bytes, answer: bytes | None
    ) -> None:
        if table.phase == phase:
            if answer:
                self._awaited[client] = answer, time.monotonic()
            self.send(client, b"PRIVMSG %b :%b\r\n" % (table.room, text))


def _event(line: bytes) -> dict[str, Any]:
    """These events hold nothing that a tag would escape."""
    tag = line.partition(TAG)[2].partition(b" ")[0].partition(b";")[0]
    return json.loads(tag)
