"""Can a fixed trick beat the computer players? Each is played from one person's seat.

Run `python -m bench league`. Every game has its own seed, so the figures repeat exactly.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from bench.computers.scripts import Game, Script
from bench.computers.table import shuffled
from bench.computers.tricks import TRICKS
from bench.rates import print_heading, print_row
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Role

TABLES = list(product((CLASSIC, TRIAL), (6, 7, 8)))


def win_rate(
    rules: Rules, players: int, role: str, trick: type[Script] | None, games: int
) -> float:
    """Of a seat with that role. With no trick, a computer plays it."""
    won = []
    for number in range(games):
        seed = f"{rules.name} {players} {number}"
        roles = shuffled(rules, players, seed)
        seat = roles.index(role)
        game = Game(roles, rules, seed, {seat: trick} if trick else {})
        won.append(seat in game.finish().winners)
    return fmean(won)


def main(arguments: Sequence[str]) -> None:
    tricks = {trick.__name__: trick for trick in TRICKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each cell")
    parser.add_argument("--role", choices=list(map(str, Role)), default=Role.MAFIA)
    parser.add_argument("--trick", choices=tricks, action="append", help="only these")
    options = parser.parse_args(arguments)
    games, role = options.games, options.role
    if games < 1:
        parser.error("--games: expected 1 or more")
    print_heading(
        f"Points gained over a computer as {role}, over {games} games a cell",
        ["", *(f"`{rules.name}` {players}" for rules, players in TABLES)],
    )
    # Every cell is held against these, so they get more games.
    usual = [win_rate(*table, role, None, 3 * games) for table in TABLES]
    print_row(["A computer wins", *(f"{rate:.0%}" for rate in usual)])
    for trick in map(tricks.get, options.trick or tricks):
        rates = [win_rate(*table, role, trick, games) for table in TABLES]
        gains = [f"{100 * (rate - base):+.0f}" for rate, base in zip(rates, usual, strict=True)]
        print_row([trick.__doc__, *gains])


if __name__ == "__main__":
    main(sys.argv[1:])
