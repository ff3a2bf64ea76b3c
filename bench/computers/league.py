"""How does one person's seat fare among the computer players: with a trick, or at each level?

Run `python -m bench league`. Every game has its own seed, so the figures repeat exactly.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import islice, product
from math import hypot
from statistics import fmean
from typing import NamedTuple

from bench.computers.scripts import Game, Script
from bench.computers.table import shuffled
from bench.computers.tricks import TRICKS, Ordinary, Silent, SmallTalker
from bench.rates import error, percent, print_heading, print_row
from mafia_irc.computer.levels import LEVELS
from mafia_irc.game.decks import split_limit
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import USUAL_LEVEL, Cause, Side

ANYONE = "anyone"
SEARCHED = 50  # deals for each game that is wanted, before a role is taken to be absent


class Fate(NamedTuple):
    won: list[bool]
    executed: list[bool]


def fate(
    rules: Rules,
    players: int,
    part: str,
    script: type[Script] | None,
    games: int,
    level: str = USUAL_LEVEL,
) -> Fate:
    """Of a seat with that part: a side, a role or `anyone`. With no script, a computer plays it."""

    def deals():
        for number in range(games * SEARCHED):
            seed = f"{rules.name} {players} {number}"
            cards = shuffled(rules, players, seed)
            specs = [ROLES[split_limit(card)[1]] for card in cards]
            fits = [s for s, spec in enumerate(specs) if part in (ANYONE, spec.id, spec.side)]
            if fits:
                yield cards, seed, fits[number % len(fits)]

    result = Fate([], [])
    for cards, seed, seat in islice(deals(), games):
        end = Game(cards, rules, seed, {seat: script} if script else {}, level).finish()
        result.won.append(seat in end.winners)
        result.executed.append(any((d.seat, d.cause) == (seat, Cause.EXECUTED) for d in end.deaths))
    return result


Table = tuple[Rules, int]


def heading(title: str, tables: Sequence[Table], *more: str) -> None:
    print_heading(title, ["", *(f"`{rules.name}` {players}" for rules, players in tables), *more])


def report_tricks(
    tables: Sequence[Table], part: str, tricks: Sequence[type[Script]], games: int
) -> None:
    # Every cell is held against these, so they get more games.
    usual = {n: fate(*table, part, None, 3 * games).won for n, table in enumerate(tables)}
    tables, bases = [tables[n] for n in usual if usual[n]], [won for won in usual.values() if won]
    if not tables:
        sys.exit(f"None of those tables deals the {part}.")
    heading(f"Points gained over a computer as {part}, over {games} games a cell", tables, "All")
    whole = [won for base in bases for won in base]
    print_row(["A computer wins", *(f"{fmean(base):.0%}" for base in bases), percent(whole)])
    for trick in tricks:
        cells = [fate(*table, part, trick, games).won for table in tables]
        gains = [100 * (fmean(won) - fmean(base)) for won, base in zip(cells, bases, strict=True)]
        margin = 100 * hypot(error([won for cell in cells for won in cell]), error(whole))
        overall = f"{fmean(gains):+.1f} ± {margin:.1f}"
        print_row([trick.__doc__, *(f"{gain:+.0f}" for gain in gains), overall])


def report_fairness(tables: Sequence[Table], part: str, games: int) -> None:
    heading(f"Executed as {part}, % of {games} games a cell", tables, "All")
    for script in (None, Ordinary, SmallTalker, Silent):
        cells = [fate(*table, part, script, games).executed for table in tables]
        name = script.__doc__ if script else "A computer"
        print_row([name, *map(percent, [*cells, [lost for cell in cells for lost in cell]])])


def report_levels(tables: Sequence[Table], part: str, games: int) -> None:
    heading(f"Wins of a person with no trick as {part}, % of {games} games a cell", tables, "All")
    for level in LEVELS:
        cells = [fate(*table, part, Ordinary, games, level).won for table in tables]
        print_row([f"`{level}`", *map(percent, [*cells, [won for cell in cells for won in cell]])])


def main(arguments: Sequence[str]) -> None:
    tricks = {trick.__name__: trick for trick in TRICKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each cell")
    parser.add_argument("--role", choices=[ANYONE, Side.TOWN.value, *ROLES], default="mafia")
    parser.add_argument("--rules", choices=BUILT_IN, action="append", help="classic and trial")
    parser.add_argument("--players", type=int, action="append", help="6, 7 and 8")
    parser.add_argument("--trick", choices=tricks, action="append", help="only these")
    parser.add_argument("--report", choices=["tricks", "fairness", "levels"], default="tricks")
    options = parser.parse_args(arguments)
    games, part = options.games, options.role
    if games < 1:
        parser.error("--games: expected 1 or more")
    sets = [BUILT_IN[name] for name in options.rules or ("classic", "trial")]
    tables = list(product(sets, options.players or (6, 7, 8)))
    if options.report == "tricks":
        report_tricks(tables, part, [tricks[name] for name in options.trick or tricks], games)
    else:
        (report_levels if options.report == "levels" else report_fairness)(tables, part, games)


if __name__ == "__main__":
    main(sys.argv[1:])
