"""Ordinary tables beside ill-behaved visitors, all under the default limits."""

import argparse
import gc
import os
import secrets
import socket
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from ipaddress import IPv4Address
from multiprocessing import get_context
from pathlib import Path

from bench import mischief, servers
from bench.games import PACE, Figures, percentile_99_ms
from bench.load import Crowd
from bench.tables import Tables, rules_at
from mafia_irc.people.passwords import hash_password

START_SECONDS = 10  # the tables start evenly over these, before the visitors come
SAMPLES = 4
FIRST_HOME = IPv4Address("127.1.0.1")  # each table has an address of its own, and is not exempt


def arrive(port: int, first_address: IPv4Address, seconds: float) -> list[float]:
    """How long each newcomer takes from dialling to a room. One comes every second."""
    waits, end = [], time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        with closing(Crowd(port, tls=True)) as friend:
            friend.connect(b"f%d" % len(waits), b"#friends", str(first_address + len(waits)))
            friend.wait(lambda: friend.joined > 0, end + 60)
        waits.append(time.monotonic() - began)
        time.sleep(1)
    return waits


def run(tables: int, kinds: list[str], seconds: float, other_core: int) -> Figures:
    http_port, hook_port = servers.free_ports(2)
    settings = (
        f'server.notify_origins = ["http://{servers.HOST}:{hook_port}"]\n'
        f'operators.root = "{hash_password(secrets.token_hex())}"\n{rules_at(PACE, "#lobby")}'
    )
    with (
        get_context("fork").Pool(len(kinds) + 1) as others,  # started before anything is timed
        tempfile.TemporaryDirectory() as scratch,
        socket.create_server((servers.HOST, hook_port)),
        servers.mafia(settings, Path(scratch), http_port) as server,
        closing(Tables(server.tls_port, True, lambda table: crowd.ready(table))) as crowd,
    ):

        def play(span: float) -> None:
            end = time.monotonic() + span
            crowd.run(lambda: time.monotonic() > end, 2 * span)

        rooms = [crowd.open_table(8, str(FIRST_HOME + number)) for number in range(tables)]
        crowd.run(lambda: crowd.joined == 8 * tables, 120)
        for number, table in enumerate(rooms):
            crowd.later(number / tables * START_SECONDS, partial(crowd.ready, table))
        play(START_SECONDS)

        given = other_core, (server.plain_port, server.tls_port, http_port, hook_port), seconds
        tries = {kind: others.apply_async(mischief.visit, (kind, *given)) for kind in kinds}
        cpu = server.cpu_seconds()
        crowd.timings.clear()
        arrivals = others.apply_async(arrive, (server.tls_port, FIRST_HOME + tables, seconds))
        for sample in range(1, SAMPLES + 1):
            play(seconds / SAMPLES)
            stored = sum(file.stat().st_size for file in Path(scratch).glob("data/mafia.sqlite3*"))
            after = f"after {sample * seconds / SAMPLES:.0f} s (MiB)"
            yield f"Memory {after}", server.memory_kib() / 1024
            yield f"Database {after}", stored / 2**20
        yield "Server's share of its core (%)", 100 * (server.cpu_seconds() - cpu) / seconds
        yield "Command to answer, p99 (ms)", percentile_99_ms(crowd.timings["answer"])
        yield "Command to answer, worst (ms)", 1000 * max(crowd.timings["answer"])
        yield "A newcomer's way to a seat, worst (ms)", 1000 * max(arrivals.get())
        yield "Games finished", crowd.finished
        yield "Games turned away, and tried again", crowd.turned_away
        yield "Moves refused", crowd.refused
        for kind, number in tries.items():
            yield f"Tries: {kind}", number.get()


def main(arguments: Sequence[str] | None = None) -> None:
    names = [kind.__name__ for kind in mischief.KINDS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="*", choices=names, default=names)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=240)
    options = parser.parse_args(arguments)
    other_core = min(os.sched_getaffinity(0))
    servers.share_one_core()
    gc.disable()  # its pauses here would be put down to the server
    print("| Figure | Measured |\n|---|---|")
    for name, value in run(options.tables, options.kinds, options.seconds, other_core):
        print(f"| {name} | {round(value, 1)} |", flush=True)


if __name__ == "__main__":
    main()
