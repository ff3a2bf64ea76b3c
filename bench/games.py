"""Many games on the real server: their pace, arrivals, a restart, the records, and memory."""

import argparse
import gc
import random
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from bench import servers
from bench.load import UNANSWERED, Crowd
from bench.tables import Table, Tables, rules_at
from mafia_irc.game import moves
from mafia_irc.game.engine import deal, decide
from mafia_irc.game.events import Event
from mafia_irc.game.rules import CLASSIC
from mafia_irc.game.state import fold
from mafia_irc.store.database import Database
from mafia_irc.store.journal import Journal

PACE = 10
ROUND_SECONDS = 30  # at that pace; tables start evenly over one
PLAY_SECONDS = 90  # no game starts after this

Figures = Iterator[tuple[str, float]]


def percentile_99_ms(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[98] * 1000


def pace(tables: int) -> Figures:
    def play_again(table: Table) -> None:
        if time.monotonic() < started + PLAY_SECONDS:
            crowd.ready(table)
        else:
            resting.append(table)

    resting: list[Table] = []
    with (
        servers.mafia(rules_at(PACE)) as server,
        closing(Tables(server.tls_port, True, play_again)) as crowd,
    ):
        rooms = [crowd.open_table(8) for _ in range(tables)]
        crowd.run(lambda: crowd.joined == 8 * tables, 120)
        started, cpu = time.monotonic(), server.cpu_seconds()
        for number, table in enumerate(rooms):
            crowd.later(number / tables * ROUND_SECONDS, partial(crowd.ready, table))
        crowd.run(lambda: time.monotonic() > started + PLAY_SECONDS, 2 * PLAY_SECONDS)
        share = (server.cpu_seconds() - cpu) / PLAY_SECONDS
        crowd.run(lambda: len(resting) == tables, 20 * ROUND_SECONDS)
    yield "Command to answer, p99 (ms)", percentile_99_ms(crowd.timings["answer"])
    yield "Last !ready to last role, p99 (ms)", percentile_99_ms(crowd.timings["deal"])
    yield "Phase end from its deadline, p99 (ms)", percentile_99_ms(crowd.timings["late"])
    yield "Phase end from its deadline, worst (ms)", max(crowd.timings["late"]) * 1000
    yield "Games begun", crowd.begun
    yield "Games finished", crowd.finished
    yield "Moves refused", crowd.refused
    yield "Server's share of the core (%)", 100 * share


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


def _random_game(names: Sequence[str], rng: random.Random, last_day: int) -> list[Event]:
    events = deal(names, CLASSIC, rng)
    state = fold(events)
    while not state.winner and state.day <= last_day:
        kind = moves.Act if state.phase == "night" else moves.Vote
        phase = state.phase
        for move in (*(kind(s, rng.choice(state.alive)) for s in state.alive), moves.TimeUp()):
            with suppress(moves.Refusal):
                caused = decide(state, move, rng) if state.phase is phase else []
                events += caused
                state = fold(caused, state)
    return events


def _stock(path: Path, running: int, finished: int) -> None:
    """Running games are on their second day. Finished ones repeat 100 games under many names."""
    rng = random.Random(0)
    with closing(Database(path)) as database:
        journal = Journal(database)
        samples = [_random_game("abcdefgh", rng, last_day=99) for _ in range(100)]
        for number in range(finished):
            events = samples[number % len(samples)]
            game = journal.begin(f"#r{number % 1000}", {}, events[:1])
            journal.append(game, 1, events[1:], [f"p{(number + n) % 10_000}" for n in range(8)])
        for number in range(running):
            names = [f"u{number}x{seat}" for seat in range(8)]
            hashes = {seat: rng.randbytes(32) for seat in range(8)}
            journal.begin(f"#r{number}", hashes, _random_game(names, rng, last_day=1))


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
    with socket.create_connection((servers.HOST, server.plain_port), 10) as link:
        reader = link.makefile("rb")

        def ask(line: str, expected: bytes) -> float:
            started, answer = time.monotonic(), b""
            link.sendall(f"{line}\r\nPING end\r\n".encode())
            while b" PONG " not in answer:
                answer += reader.readline()
            if expected not in answer:
                raise RuntimeError(f"{line} got {answer!r}")
            return time.monotonic() - started

        ask("NICK asker\r\nUSER u 0 * :u", b" 001 ")
        for command, numbers, expected in (
            ("!stats p", min(finished, 10_000), b"has won"),
            ("!replay ", finished, b"Day 1"),
        ):
            lines = (f"PRIVMSG Moderator :{command}{rng.randrange(1, numbers)}" for _ in range(500))
            times = [ask(line, expected) for line in lines]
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


PARTS = {part.__name__: part for part in (pace, arrivals, restart, memory)}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    servers.share_one_core()
    gc.disable()  # its pauses here would be put down to the server
    print("| Figure | Median | Each run |\n|---|---|---|")
    for part in options.parts:
        runs = [dict(PARTS[part](options.tables)) for _ in range(options.runs)]
        for name in runs[0]:
            values = [round(run[name], 1) for run in runs]
            print(f"| {name} | {statistics.median(values)} | {values} |", flush=True)


if __name__ == "__main__":
    main()
