"""The server's CPU for a game of 8 over TLS, beside that of earlier commits."""

import argparse
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from statistics import median

from bench import servers
from bench.rates import print_heading, print_row
from bench.tables import Tables, rules_at

TODAY, PAGE = "today", "today, with the page's players"
EVENTS = "message-tags"
THE_PAGES = "mafia-irc/view mafia-irc/resume echo-message server-time"
MOVES_A_GAME = 36  # about the mean. Games differ in length, so their moves are counted.


def game_ms(commit: str | None, capabilities: str, tables: int, pace: float) -> float:
    with (
        servers.mafia(rules_at(pace), commit=commit) as server,
        closing(Tables(server.tls_port, True, lambda table: None, capabilities)) as crowd,
    ):
        rooms = [crowd.open_table(8) for _ in range(tables)]
        crowd.run(lambda: crowd.joined == 8 * tables, 120)
        before = server.cpu_seconds()
        for number, table in enumerate(rooms):
            crowd.later(number / tables * 300 / pace, partial(crowd.ready, table))
        crowd.run(lambda: crowd.finished == tables, 6000 / pace + 60)
        return (server.cpu_seconds() - before) * 1000 * MOVES_A_GAME / len(crowd.timings["answer"])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", nargs="+", default=[])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--pace", type=float, default=40, help="times the speed of `classic`")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    servers.share_one_core()
    entrants = {commit: (commit, EVENTS) for commit in options.against}
    entrants |= {TODAY: (None, EVENTS), PAGE: (None, THE_PAGES)}
    runs = [
        [game_ms(*entrant, options.tables, options.pace) for entrant in entrants.values()]
        for _ in range(options.runs)
    ]
    print_heading("Medians", ["Server", "CPU for a game, ms", "× the first", "Lowest", "Highest"])
    for number, name in enumerate(entrants):
        ratios = [run[number] / run[0] for run in runs]
        figures = median(run[number] for run in runs), median(ratios), min(ratios), max(ratios)
        print_row([name, *(f"{figure:.2f}" for figure in figures)])


if __name__ == "__main__":
    main()
