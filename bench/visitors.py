"""Ordinary tables beside ill-behaved visitors, who are under the default limits."""

import argparse
import gc
import os
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from bench import mischief, servers
from bench.games import PACE, Figures, percentile_99_ms
from bench.tables import Tables, rules_at

START_SECONDS = 10  # the tables start evenly over these, before the visitors come
SAMPLES = 4


def run(tables: int, kinds: list[str], seconds: float, other_core: int) -> Figures:
    [http_port] = servers.free_ports(1)
    with (
        ProcessPoolExecutor(
            1, get_context("spawn"), partial(os.sched_setaffinity, 0, {other_core})
        ) as elsewhere,
        tempfile.TemporaryDirectory() as scratch,
        servers.mafia(rules_at(PACE, "#lobby"), Path(scratch), http_port) as server,
        closing(Tables(server.tls_port, True, lambda table: crowd.ready(table))) as crowd,
    ):

        def play(span: float) -> None:
            end = time.monotonic() + span
            crowd.run(lambda: time.monotonic() > end, 2 * span)

        rooms = [crowd.open_table(8) for _ in range(tables)]
        crowd.run(lambda: crowd.joined == 8 * tables, 120)
        for number, table in enumerate(rooms):
            crowd.later(number / tables * START_SECONDS, partial(crowd.ready, table))
        play(START_SECONDS)

        tries = elsewhere.submit(mischief.visit, kinds, server.plain_port, http_port, seconds)
        cpu = server.cpu_seconds()
        for sample in range(1, SAMPLES + 1):
            play(seconds / SAMPLES)
            stored = sum(file.stat().st_size for file in Path(scratch).glob("data/mafia.sqlite3*"))
            after = f"after {sample * seconds / SAMPLES:.0f} s (MiB)"
            yield f"Memory {after}", server.memory_kib() / 1024
            yield f"Database {after}", stored / 2**20
        yield "Server's share of its core (%)", 100 * (server.cpu_seconds() - cpu) / seconds
        yield "Command to answer, p99 (ms)", percentile_99_ms(crowd.timings["answer"])
        yield "Command to answer, worst (ms)", 1000 * max(crowd.timings["answer"])
        yield "Games finished", crowd.finished
        yield "Moves refused", crowd.refused
        for name, number in tries.result().items():
            yield f"Tries: {name}", number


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
