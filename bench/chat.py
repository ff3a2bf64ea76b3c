"""What chat costs here and on the C servers: `python -m bench.chat`."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from statistics import median

from bench import load, servers

OURS = "mafia-irc"
LAUNCHERS = {
    OURS: partial(servers.mafia, 'rooms.lobby = ""'),
    "inspircd": servers.inspircd,
    "ngircd": servers.ngircd,
}
COLUMNS = {
    "cpu_us_per_line": "CPU per line, µs",
    "p99_ms": "p99 delay, ms",
    "kib_per_client": "KiB per client",
    "cpu_us_per_connect": "CPU per connection, µs",
    "send_lag_p99_ms": "p99 generator lag, ms",
}
NGIRCD_CLIENTS = 800  # above this, the comparison is with InspIRCd alone

Runs = list[dict[str, float]]


def compare(names: Sequence[str], runs: int, **load_options: float) -> dict[str, Runs]:
    """The servers take turns, so that a slow spell on the machine falls on them all."""
    results: dict[str, Runs] = {name: [] for name in names}
    for _ in range(runs):
        for name in names:
            with LAUNCHERS[name]() as server:
                results[name].append(load.measure(server, **load_options))
    return results


def row(runs: Runs, reference: Runs | None) -> list[str]:
    """Medians, but for lost lines, which are added up."""
    cells = [f"{median(run[column] for run in runs):.1f}" for column in COLUMNS]
    ratio = ""
    if reference:
        pairs = zip(runs, reference, strict=True)
        ratio = f"{median(a['cpu_us_per_line'] / b['cpu_us_per_line'] for a, b in pairs):.2f}"
    return [ratio, *cells, str(sum(run["lines_lost"] for run in runs))]


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, nargs="+", default=[800, 8000])
    parser.add_argument("--links", nargs="+", choices=["plain", "tls"], default=["plain", "tls"])
    parser.add_argument("--servers", nargs="+", choices=LAUNCHERS, default=list(LAUNCHERS))
    parser.add_argument("--rate", type=float, default=1000, help="messages a second, in all")
    parser.add_argument("--seconds", type=float, default=5, help="of talk in each run")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    if any(clients < 1 or clients % load.ROOM_SIZE for clients in options.clients):
        parser.error(f"--clients: expected multiples of {load.ROOM_SIZE}")

    installed = [name for name in options.servers if name == OURS or servers.find_program(name)]
    for name in set(options.servers) - set(installed):
        print(f"{name} is left out: it is not installed.", file=sys.stderr)
    servers.share_one_core()
    headings = ["Clients", "Link", "Server", "× InspIRCd", *COLUMNS.values(), "Lines lost"]
    print_row(headings)
    print_row(["---"] * len(headings))
    for clients in options.clients:
        names = [name for name in installed if name != "ngircd" or clients <= NGIRCD_CLIENTS]
        for link in options.links:
            results = compare(
                names,
                options.runs,
                tls=link == "tls",
                clients=clients,
                rate=options.rate,
                seconds=options.seconds,
            )
            for name, runs in results.items():
                print_row([clients, link, name, *row(runs, results.get("inspircd"))])


if __name__ == "__main__":
    main()
