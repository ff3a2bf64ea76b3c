"""How does one person's seat fare among the computer players: with a trick, or at each level?

Run `python -m bench league`. Every game has its own seed, so the figures repeat exactly.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import hypot, sqrt
from statistics import covariance, fmean, variance
from typing import NamedTuple

from bench.computers.scripts import Game, Script
from bench.computers.table import shuffled
from bench.computers.tricks import TRICKS, Ordinary, Silent, SmallTalker
from bench.rates import percent, print_heading, print_row
from mafia_irc.computer.levels import LEVELS
from mafia_irc.game.decks import split_limit
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import USUAL_LEVEL, Cause, Side

ANYONE = "anyone"
SEARCHED = 1000  # deals in a row, before a role is taken to be absent
BATCH = 100  # games, between looks at a trick's gain
TOO_GOOD = 5  # points
SURE = 1.645  # standard errors, for 95% on one side


class Fate(NamedTuple):
    won: list[bool]
    executed: list[bool]


def outcomes(
    rules: Rules, players: int, part: str, script: type[Script] | None, level: str = USUAL_LEVEL
) -> Iterator[tuple[bool, bool]]:
    """Does a seat with that part win, and is it executed? The part is a side, a role or `anyone`.

    With no script, a computer plays it. Every script gets the same deals, in the same order.
    """
    number = last_found = 0
    while number - last_found < SEARCHED:
        seed = f"{rules.name} {players} {number}"
        cards = shuffled(rules, players, seed)
        specs = [ROLES[split_limit(card)[1]] for card in cards]
        if fits := [s for s, spec in enumerate(specs) if part in (ANYONE, spec.id, spec.side)]:
            seat, last_found = fits[number % len(fits)], number
            end = Game(cards, rules, seed, {seat: script} if script else {}, level).finish()
            deaths = [(death.seat, death.cause) for death in end.deaths]
            yield seat in end.winners, (seat, Cause.EXECUTED) in deaths
        number += 1


def fate(
    rules: Rules,
    players: int,
    part: str,
    script: type[Script] | None,
    games: int,
    level: str = USUAL_LEVEL,
) -> Fate:
    ends = list(islice(outcomes(rules, players, part, script, level), games))
    return Fate([won for won, _ in ends], [executed for _, executed in ends])


class Gain(NamedTuple):
    points: float
    error: float


def gain(won: Sequence[bool], usual: Sequence[bool]) -> Gain:
    """The `usual` games begin with the same deals, so the luck that the two share is taken out."""
    twins = usual[: len(won)]
    shared = covariance(won, twins) / (variance(twins) or 1)
    rest = [one - shared * twin for one, twin in zip(won, twins, strict=True)]
    errors = sqrt(variance(rest) / len(rest)), (1 - shared) * sqrt(variance(usual) / len(usual))
    return Gain(100 * (fmean(rest) - (1 - shared) * fmean(usual)), 100 * hypot(*errors))


def settled_gain(ends: Iterator[tuple[bool, bool]], usual: Sequence[bool]) -> Gain:
    """It plays on until the gain is surely not too good, or the `usual` games run out."""
    won: list[bool] = []
    while True:
        won += (has_won for has_won, _ in islice(ends, min(BATCH, len(usual) - len(won))))
        so_far = gain(won, usual)
        if so_far.points + SURE * so_far.error < TOO_GOOD or len(won) == len(usual):
            return so_far


Table = tuple[Rules, int]


def heading(title: str, tables: Sequence[Table], *more: str) -> None:
    print_heading(title, ["", *(f"`{rules.name}` {players}" for rules, players in tables), *more])


def report_tricks(
    tables: Sequence[Table], part: str, tricks: Sequence[type[Script]], games: int
) -> None:
    usual = [(table, fate(*table, part, Ordinary, games).won) for table in tables]
    if not (usual := [(table, won) for table, won in usual if won]):
        sys.exit(f"None of those tables deals the {part}.")
    title = f"Points gained over a person with no trick as {part}, in up to {games} games a cell"
    heading(title, [table for table, _ in usual])
    print_row(["With no trick, they win", *(percent(won) for _, won in usual)])
    for trick in tricks:
        cells = (settled_gain(outcomes(*table, part, trick), won) for table, won in usual)
        print_row([trick.__doc__, *(f"{cell.points:+.1f} ± {cell.error:.1f}" for cell in cells)])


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
    parser.add_argument("--rules", choices=BUILT_IN, action="append", help="all")
    parser.add_argument("--players", type=int, action="append", help="7")
    parser.add_argument("--trick", choices=tricks, action="append", help="only these")
    parser.add_argument("--report", choices=["tricks", "fairness", "levels"], default="tricks")
    options = parser.parse_args(arguments)
    games, part = options.games, options.role
    if games < 2:
        parser.error("--games: expected 2 or more")
    sets = [BUILT_IN[name] for name in options.rules or BUILT_IN]
    tables = list(product(sets, options.players or [7]))
    if options.report == "tricks":
        report_tricks(tables, part, [tricks[name] for name in options.trick or tricks], games)
    else:
        (report_levels if options.report == "levels" else report_fairness)(tables, part, games)


if __name__ == "__main__":
    main(sys.argv[1:])
