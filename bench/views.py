"""What a table of 16 costs the server, when its clients ask for `legal` or for the page's view."""

import argparse
import statistics
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from bench import servers
from bench.games import Asker
from bench.tables import Tables, rules_at

SEATS = 16
CHANGES = 15  # of each player's vote
CLIENTS = {
    "Events alone": "message-tags",
    "With `legal`": "message-tags mafia-irc/legal",
    "With the page's view": "message-tags mafia-irc/view",
}
_OPEN_VOTE = f"""rooms.lobby = ""
rooms.rules = "voting"
rules.voting = {{ base = "intrigue", day = 0, vote = 600, seats = {SEATS} }}"""


def vote_ms(capabilities: str, tables: int) -> float:
    """All but one player keep changing their votes, so the ballot stays open."""
    spent = 0.0
    with servers.mafia(_OPEN_VOTE) as server:
        for table in range(tables):
            players = [Asker(server) for _ in range(SEATS)]
            for seat, player in enumerate(players):
                hello = f"NICK u{table}x{seat}\r\nUSER u 0 * :u\r\nCAP REQ :{capabilities}"
                player.ask(f"{hello}\r\nJOIN #r{table}", b" 366 ")
            for player in players:
                player.ask(f"PRIVMSG #r{table} :!ready", b"")
            before = server.cpu_seconds()
            for target in range(1, CHANGES + 1):
                for player in players[1:]:
                    player.ask(f"PRIVMSG #r{table} :!vote {target}", b'"type":"vote"')
            spent += server.cpu_seconds() - before
            for player in players:
                player.close()
    return spent * 1000 / (tables * CHANGES * (SEATS - 1))


def game_ms(capabilities: str, tables: int) -> float:
    """Whole games of `classic`, one at a time, from the first `!ready`."""
    with (
        servers.mafia(f"{rules_at(200)}\nrules.fast.seats = {SEATS}") as server,
        closing(Tables(server.plain_port, False, lambda table: None, capabilities)) as crowd,
    ):
        table = crowd.open_table(SEATS)
        crowd.run(lambda: crowd.joined == SEATS, 60)
        before = server.cpu_seconds()
        for game in range(1, tables + 1):
            crowd.ready(table)
            crowd.run(partial(lambda wanted: crowd.finished == wanted, game), 120)
        return (server.cpu_seconds() - before) * 1000 / len(crowd.timings["answer"])


PARTS = {"vote": (vote_ms, "A vote"), "game": (game_ms, "A whole game, for each move")}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--tables", type=int, default=3)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    print("| Figure | Clients | CPU, ms | × events alone |\n|---|---|---|---|")
    for measure, figure in map(PARTS.__getitem__, options.parts):
        runs = [
            [measure(capabilities, options.tables) for capabilities in CLIENTS.values()]
            for _ in range(options.runs)
        ]
        for kind, clients in enumerate(CLIENTS):
            cost = statistics.median(run[kind] for run in runs)
            ratio = statistics.median(run[kind] / run[0] for run in runs)
            print(f"| {figure} | {clients} | {cost:.2f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
