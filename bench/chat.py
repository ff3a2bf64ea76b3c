"""What chat costs here and on the C servers: `python -m bench.chat`."""

import argparse
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from statistics import median
from typing import NamedTuple

from bench import load, servers
from bench.rates import print_heading, print_row
from mafia_irc.limits import KEPT_LINES

OURS, RESUMING, INSPIRCD, NGIRCD = "mafia-irc", "resuming", "inspircd", "ngircd"
RELAY = "relay"
SETTINGS = 'rooms.lobby = ""'
COLUMNS = {
    "cpu_us_per_line": "CPU per line, µs",
    "p99_ms": "p99 delay, ms",
    "kib_per_client": "KiB per client",
    "cpu_us_per_connect": "CPU per connection, µs",
    "send_lag_p99_ms": "p99 generator lag, ms",
}
NGIRCD_CLIENTS = 800  # above this, the comparison is with InspIRCd alone
KEEPING_CLIENTS = 400

Runs = list[dict[str, float]]


class Entrant(NamedTuple):
    launch: Callable[[], AbstractContextManager[servers.Running]]
    resumes: bool = False
    """Its clients enable `mafia-irc/resume`."""


ENTRANTS = {
    OURS: Entrant(partial(servers.mafia, SETTINGS)),
    RESUMING: Entrant(partial(servers.mafia, SETTINGS), resumes=True),
    INSPIRCD: Entrant(servers.inspircd),
    NGIRCD: Entrant(servers.ngircd),
    RELAY: Entrant(servers.relay),
}


def compare(entrants: Mapping[str, Entrant], runs: int, **load_options: float) -> dict[str, Runs]:
    """The servers take turns, so that a slow spell on the machine falls on them all."""
    results: dict[str, Runs] = {name: [] for name in entrants}
    for _ in range(runs):
        for name, (launch, resumes) in entrants.items():
            with launch() as server:
                results[name].append(load.measure(server, resumes=resumes, **load_options))
    return results


def medians(runs: Runs) -> list[str]:
    """But for lost lines, which are added up."""
    cells = [f"{median(run[column] for run in runs):.1f}" for column in COLUMNS]
    return [*cells, str(sum(run["lines_lost"] for run in runs))]


def ratios(runs: Runs, reference: Runs) -> Iterator[str]:
    for column in list(COLUMNS)[:-1]:
        each = [a[column] / b[column] for a, b in zip(runs, reference, strict=True)]
        yield f"{median(each):.2f} ({min(each):.2f}–{max(each):.2f})"


def print_ratios(cases: Mapping[tuple[int, str], dict[str, Runs]], against: str | None) -> None:
    headings = [heading.partition(",")[0] for heading in list(COLUMNS.values())[:-1]]
    title = "Ratios within a run: the median, with the lowest and highest"
    print_heading(title, ["Clients", "Link", "Of", *headings])
    for case, results in cases.items():
        for name, reference in (
            (OURS, INSPIRCD),
            (RELAY, INSPIRCD),
            (OURS, against),
            (RESUMING, OURS),
        ):
            if name in results and reference in results:
                cells = ratios(results[name], results[reference])
                print_row([*case, f"{name} ÷ {reference}", *cells])


def print_kept_memory() -> None:
    """The timed runs are too short for anyone to have all the lines that are kept."""
    messages = 1.2 * KEPT_LINES * KEEPING_CLIENTS / load.ROOM_SIZE  # rooms get unequal shares
    both = {name: ENTRANTS[name] for name in (OURS, RESUMING)}
    results = compare(both, 1, tls=False, clients=KEEPING_CLIENTS, rate=messages / 10, seconds=10)
    title = f"{KEEPING_CLIENTS} plain clients, after over {KEPT_LINES} messages in each room"
    print_heading(title, ["Server", COLUMNS["kib_per_client"], "Lines lost"])
    for name, (run,) in results.items():
        print_row([name, f"{run['kib_per_client']:.1f}", run["lines_lost"]])


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, nargs="+", default=[800, 8000])
    parser.add_argument("--links", nargs="+", choices=["plain", "tls"], default=["plain", "tls"])
    parser.add_argument("--servers", nargs="+", choices=ENTRANTS, default=list(ENTRANTS))
    parser.add_argument("--against", metavar="COMMIT", help="also run this server as it was then")
    parser.add_argument("--rate", type=float, default=1000, help="messages a second, in all")
    parser.add_argument("--seconds", type=float, default=5, help="of talk in each run")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    if any(clients < 1 or clients % load.ROOM_SIZE for clients in options.clients):
        parser.error(f"--clients: expected multiples of {load.ROOM_SIZE}")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    entrants = {name: ENTRANTS[name] for name in options.servers}
    for name in (INSPIRCD, NGIRCD):
        if not servers.find_program(name) and entrants.pop(name, None):
            print(f"{name} is left out: it is not installed.", file=sys.stderr)
    if options.against:
        entrants[options.against] = Entrant(
            partial(servers.mafia, SETTINGS, commit=options.against)
        )
    servers.share_one_core()
    print_heading("Medians", ["Clients", "Link", "Server", *COLUMNS.values(), "Lines lost"])
    cases = {}
    for clients in options.clients:
        for link in options.links:
            is_unfit = {NGIRCD: clients > NGIRCD_CLIENTS, RELAY: link == "tls"}
            results = cases[clients, link] = compare(
                {name: entrant for name, entrant in entrants.items() if not is_unfit.get(name)},
                options.runs,
                tls=link == "tls",
                clients=clients,
                rate=options.rate,
                seconds=options.seconds,
            )
            for name, runs in results.items():
                print_row([clients, link, name, *medians(runs)])
    print_ratios(cases, options.against)
    if RESUMING in entrants:
        print_kept_memory()


if __name__ == "__main__":
    main()
