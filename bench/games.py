"""Many games on the real server: their pace, arrivals, logins, a restart, records and memory."""

import argparse
import gc
import os
import random
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from bench import servers
from bench.load import UNANSWERED, Crowd
from bench.tables import Table, Tables, rules_at
from mafia_irc.game import moves
from mafia_irc.game.engine import deal, decide
from mafia_irc.game.events import Event, PhaseBegan
from mafia_irc.game.folding import fold
from mafia_irc.game.rule_sets import CHAOS, CLASSIC
from mafia_irc.game.terms import Phase
from mafia_irc.people.player import new_id
from mafia_irc.store.database import Database
from mafia_irc.store.journal import Journal

PACE = 10
ROUND_SECONDS = 30  # at that pace; tables start evenly over one
PLAY_SECONDS = 90  # no game starts after this

Figures = Iterator[tuple[str, float]]


def percentile_99_ms(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[98] * 1000


class Asker:
    """One client, who waits for each answer."""

    def __init__(self, server: servers.Running) -> None:
        self._link = socket.create_connection((servers.HOST, server.plain_port), 60)
        self._reader = self._link.makefile("rb")

    def send(self, line: str) -> None:
        self._link.sendall(f"{line}\r\nPING end\r\n".encode())

    def expect(self, expected: bytes) -> None:
        answer = b"".join(takewhile(lambda line: b" PONG " not in line, self._reader))
        if expected not in answer:
            raise RuntimeError(f"expected {expected!r}, and got {answer!r}")

    def ask(self, line: str, expected: bytes) -> float:
        """Returns the seconds that it took."""
        started = time.monotonic()
        self.send(line)
        self.expect(expected)
        return time.monotonic() - started

    def close(self) -> None:
        self._reader.close()
        self._link.close()


def pace(tables: int, apart: bool = False, **server_options: Any) -> Figures:
    def play_again(table: Table) -> None:
        if time.monotonic() < started + PLAY_SECONDS:
            crowd.ready(table)
        else:
            resting.append(table)

    resting: list[Table] = []
    with (
        servers.mafia(rules_at(PACE), **server_options) as server,
        closing(Tables(server.tls_port, True, play_again)) as crowd,
    ):
        if apart:
            os.sched_setaffinity(server.pid, {0})
        rooms = [crowd.open_table(8) for _ in range(tables)]
        crowd.run(lambda: crowd.joined == 8 * tables, 120)
        started, cpu = time.monotonic(), server.cpu_seconds()
        crowd.tries_until = started + PLAY_SECONDS
        for number, table in enumerate(rooms):
            crowd.later(number / tables * ROUND_SECONDS, partial(crowd.ready, table))
        crowd.run(lambda: time.monotonic() > started + PLAY_SECONDS, 2 * PLAY_SECONDS)
        share = (server.cpu_seconds() - cpu) / PLAY_SECONDS
        crowd.run(lambda: len(resting) + len(crowd.gave_up) == tables, 20 * ROUND_SECONDS)
    yield "Command to answer, p99 (ms)", percentile_99_ms(crowd.timings["answer"])
    yield "Last !ready to last role, p99 (ms)", percentile_99_ms(crowd.timings["deal"])
    yield "Phase end from its deadline, p99 (ms)", percentile_99_ms(crowd.timings["late"])
    yield "Phase end from its deadline, worst (ms)", max(crowd.timings["late"]) * 1000
    yield "Games begun", crowd.begun
    yield "Games finished", crowd.finished
    yield "Games turned away, and tried again", crowd.turned_away
    yield "Moves refused", crowd.refused
    yield "Server's share of the core (%)", 100 * share


def pace_apart(tables: int) -> Figures:
    """With the server on a core of its own."""
    return pace(tables, apart=True)


def overload(tables: int) -> Figures:
    """`pace` at twice the tables. Give as `--tables` the most that this machine holds."""
    return pace(2 * tables)


def slow_disk(tables: int) -> Figures:
    """`pace` at a tenth of the tables, with syncs that take 50 ms."""
    return pace(tables // 10, fsync_ms=50)


def arrivals(tables: int) -> Figures:
    """CPU for each of the 400 arrivals up to a tenth of the crowd, and up to all of it."""
    people = 8 * tables
    window = people // 20
    with servers.mafia() as server, closing(Crowd(server.plain_port, False)) as crowd:

        def admit_until(total: int) -> float:
            cpu = server.cpu_seconds()
            while crowd.joined < total:
                for n in range(len(crowd.clients), min(total, crowd.heard + UNANSWERED)):
                    crowd.connect(b"u%d" % n, b"#lobby%d" % (n // 16 + 1) if n >= 16 else b"#lobby")
                crowd.poll(0.01)
            return server.cpu_seconds() - cpu

        for total in (people // 10, people):
            admit_until(total - window)
            yield f"CPU for arrival {total} (µs)", admit_until(total) / window * 1e6


def logins(tables: int) -> Figures:
    """How long a bystander waits for `!status` while a fifth as many people log in at once."""
    people = tables // 5
    with servers.mafia() as server, ExitStack() as links:

        def enter(nick: str) -> Asker:
            asker = links.enter_context(closing(Asker(server)))
            asker.ask(f"NICK {nick}\r\nUSER u 0 * :u\r\nJOIN #{nick}", b" 001 ")
            return asker

        for n in range(people):
            with closing(enter(f"u{n}")) as owner:
                owner.ask("PRIVMSG Moderator :!register a-long-password", b"is yours")
        guests, bystander, waits = [enter(f"g{n}") for n in range(people)], enter("bystander"), []
        started = time.monotonic()
        for n, guest in enumerate(guests):
            guest.send(f"PRIVMSG Moderator :!login u{n} a-long-password")
        with ThreadPoolExecutor(1) as reader:
            done = reader.submit(lambda: [guest.expect(b"logged in as") for guest in guests])
            while not done.done():
                waits.append(bystander.ask("PRIVMSG Moderator :!status", b"#bystander"))
                time.sleep(0.01)
            done.result()
    yield f"{people} logins at once (s)", time.monotonic() - started
    yield "Another table's answer meanwhile, worst (ms)", max(waits) * 1000


def night(tables: int) -> Figures:
    """On the engine alone: from a night's last moment to its events, at 16 seats of `chaos`."""
    rng, times = random.Random(0), []
    for _ in range(tables):
        state = fold([*deal("abcdefghijklmnop", CHAOS, rng), PhaseBegan(Phase.NIGHT, 2, ())])
        for seat in state.alive:
            for ability in state.usable(seat):
                named = rng.sample(state.targets(seat, ability.id), ability.count)
                move = moves.Act(seat, tuple(named), ability.id)
                with suppress(moves.Refusal):
                    state = fold(decide(state, move, rng), state)
        started = time.thread_time()
        decide(state, moves.TimeUp(), rng)
        times.append(time.thread_time() - started)
    yield "A night at 16 seats, p99 (µs)", percentile_99_ms(times) * 1000


def _act_on(seat: int, target: int) -> moves.Act:
    return moves.Act(seat, (target,))


def _random_game(names: Sequence[str], rng: random.Random, last_day: int) -> list[Event]:
    events = deal(names, CLASSIC, rng)
    state = fold(events)
    while not state.winner and state.day <= last_day:
        kind = _act_on if state.phase == "night" else moves.Vote
        phase = state.phase
        for move in (*(kind(s, rng.choice(state.alive)) for s in state.alive), moves.TimeUp()):
            with suppress(moves.Refusal):
                caused = decide(state, move, rng) if state.phase is phase else []
                events += caused
                state = fold(caused, state)
    return events


def classic(tables: int) -> Figures:
    """On the engine alone: whole games of eight, with random moves."""
    rng, started = random.Random(0), time.thread_time()
    for _ in range(tables):
        _random_game("abcdefgh", rng, last_day=99)
    yield "CPU for a classic game (µs)", (time.thread_time() - started) / tables * 1e6


def _stock(path: Path, running: int, finished: int) -> None:
    """Running games are on their second day. Finished ones repeat 100 games under many names."""
    rng = random.Random(0)
    with closing(Database(path)) as database:
        journal = Journal(database)

        def store(number: int, events: Sequence[Event], names: Sequence[str]) -> None:
            seats = {seat: (new_id(), ()) for seat in range(8)}
            game = journal.begin(f"#r{number % 1000}", seats, is_open=True, ladder=None)
            journal.append(game, 0, events, names)

        samples = [_random_game("abcdefgh", rng, last_day=99) for _ in range(100)]
        with database.transaction() as sql:
            for number in range(finished):
                names = [f"p{(number + n) % 10_000}" for n in range(8)]
                store(number, samples[number % len(samples)], names)
            sql.execute("UPDATE games SET has_log = 0")  # as if their talk had been erased
            for number in range(running):
                names = [f"u{number}x{seat}" for seat in range(8)]
                store(number, _random_game(names, rng, last_day=1), names)


def restart(tables: int) -> Figures:
    for finished in (0, 100 * tables):
        with tempfile.TemporaryDirectory() as scratch:
            (Path(scratch) / "data").mkdir()
            _stock(Path(scratch) / "data" / "mafia.sqlite3", tables, finished)
            with servers.mafia('rooms.lobby = ""', Path(scratch)) as server:
                games = f"{tables} running and {finished} finished games"
                yield f"Start-up with {games} (s)", server.start_seconds
                if finished:
                    yield from _ask_for_records(server, finished)


def _ask_for_records(server: servers.Running, finished: int) -> Figures:
    rng = random.Random(0)
    with closing(Asker(server)) as asker:
        asker.ask("NICK asker\r\nUSER u 0 * :u", b" 001 ")
        for command, numbers, expected in (
            ("!stats p", min(finished, 10_000), b"has won"),
            ("!replay ", finished, b"Day 1"),
        ):
            lines = (f"PRIVMSG Moderator :{command}{rng.randrange(1, numbers)}" for _ in range(500))
            times = [asker.ask(line, expected) for line in lines]
            yield f"{command.split()[0]}, p99 (ms)", percentile_99_ms(times)


def memory(tables: int) -> Figures:
    """Quick games of five, twenty for each table, every one on new TLS connections."""
    games, at_once = 20 * tables, 20
    with (
        servers.mafia(rules_at(1000)) as server,
        closing(Tables(server.tls_port, True, lambda table: None)) as crowd,
    ):
        crowd.full, crowd.over = crowd.ready, crowd.close_table
        for opened in range(1, games + 1):
            crowd.run(lambda n=opened: n - crowd.finished <= at_once, 60)
            crowd.open_table(5)
            if opened in (games // 10, games // 2, games):
                name = f"Memory after {opened} games and {5 * opened} connections (MiB)"
                yield name, server.memory_kib() / 1024


PARTS = {
    part.__name__: part
    for part in (
        pace,
        pace_apart,
        overload,
        slow_disk,
        arrivals,
        logins,
        night,
        classic,
        restart,
        memory,
    )
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--against", metavar="COMMIT", help="also run `pace` as it was then")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    servers.share_one_core()
    gc.disable()  # its pauses here would be put down to the server
    print("| Figure | Median | Each run |\n|---|---|---|")
    for part in options.parts:
        measures = {"": PARTS[part]}
        if options.against and part.startswith("pace"):
            earlier = partial(pace, apart=part == "pace_apart", commit=options.against)
            measures[f"{options.against}: "] = earlier
        runs = [
            {
                lead + name: value
                for lead, run in measures.items()
                for name, value in run(options.tables)
            }
            for _ in range(options.runs)
        ]
        for name in runs[0]:
            values = [round(run[name], 1) for run in runs]
            print(f"| {name} | {statistics.median(values)} | {values} |", flush=True)


if __name__ == "__main__":
    main()
