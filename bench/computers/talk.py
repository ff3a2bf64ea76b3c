"""How well computer players converse.

Run `python -m bench talk [PATH]`. With a PATH, it also measures how they hear accusations in real
talk between people. PATH is the unpacked mafia_dataset.zip of
https://github.com/omonida/mafia-dataset, from "Putting the Con in Context: Identifying Deceptive
Actors in the Game of Mafia" by Samee Ibraheem, Gaoyue Zhou and John DeNero. Every other game, by
name, was set aside before tuning.
"""

import argparse
import csv
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

from bench.computers.conversation import TELLS, TURNS, judge, labelled, played, repeats, tell
from mafia_irc.computer.hearing import hear
from mafia_irc.game.rule_sets import BUILT_IN, CLASSIC
from mafia_irc.words.catalogue import LANGUAGES


@dataclass(frozen=True)
class Line:
    text: str
    names: Sequence[str]  # everyone's first name
    speaker: int
    vote: int | None  # the speaker's that day
    before_voting: bool

    @property
    def named(self) -> set[int]:
        words = set(re.findall(r"\w+", self.text.casefold()))
        return {seat for seat, name in enumerate(self.names) if name.casefold() in words}

    @property
    def accused(self) -> list[int]:
        return [seat for seat in hear(self.text, self.names).accused if seat != self.speaker]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return sorted(csv.DictReader(file), key=lambda row: row["creation_time"])


def lines(game: Path) -> Iterator[Line]:
    """What was said by day."""
    players = [row["property1"] for row in _rows(game / "node.csv") if row["type"] != "source"]
    seats = {player: seat for seat, player in enumerate(players)}
    names = [player.split()[0] for player in players]
    for day in _days(game):
        votes: dict[str, int] = {}
        said = []
        for row in day:
            who, _, text = row["contents"].partition(": ")
            if row["type"] == "vote" and text in seats:
                votes.setdefault(who, seats[text])
            elif row["type"] == "text" and who in seats:
                said.append((who, text, who not in votes))
        for who, text, before_voting in said:
            yield Line(text, names, seats[who], votes.get(who), before_voting)


def _days(game: Path) -> Iterator[list[dict[str, str]]]:
    day: list[dict[str, str]] | None = None
    for row in _rows(game / "info.csv"):
        if row["type"] == "info" and "Daytime" in row["contents"]:
            day = day or []
        elif row["type"] == "info":
            yield day or []
            day = None
        elif day is not None:
            day.append(row)
    yield day or []


def _share(outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return "none"
    share = sum(outcomes) / len(outcomes)
    return f"{share:.1%} ± {sqrt(share * (1 - share) / len(outcomes)):.1%} of {len(outcomes)}"


def _accusations(games: Sequence[Path]) -> None:
    print("| Games | Heard as accusing | Accusations that match the vote | Questions taken up |")
    print("|---|---|---|---|")
    for title, half in ("Tuned on", games[::2]), ("Set aside", games[1::2]):
        talk = [line for game in half for line in lines(game)]
        telling = [line for line in talk if line.before_voting and line.named == {line.vote}]
        heard = [line.vote in line.accused for line in telling]
        right = [seat == line.vote for line in talk for seat in line.accused]
        asked = [hear(line.text, line.names) for line in talk if "?" in line.text]
        taken = [bool(one.topic or one.argument or one.accused or one.trusted) for one in asked]
        print(f"| {title}: {len(half)} | {_share(heard)} | {_share(right)} | {_share(taken)} |")


def _answers() -> None:
    print("| Lines | Language | The right kind of answer | The wrong kind |\n|---|---|---|---|")
    for part, language in product(("tuning", "set_aside"), LANGUAGES):
        verdicts = [judge(*line) for line in labelled(part) if line[0] == language]
        shares = (_share([verdict == kind for verdict in verdicts]) for kind in ("right", "wrong"))
        print(f"| {part} | {language} | {' | '.join(shares)} |")


def _games(games: int) -> None:
    print("| Rules | The person | Lines that change a mind | With unspoken changes | Repeats |")
    print("|---|---|---|---|---|")
    for rules, talks in product(BUILT_IN.values(), (True, False)):
        tables = [played(rules, str(seed), talks) for seed in range(games)]
        turns = [not TURNS.isdisjoint(said.points) for table in tables for said in table.said]
        unspoken = [True] * sum(table.unspoken_turns for table in tables)
        print(
            f"| {rules.name} | {'talks' if talks else 'only votes'} | {_share(turns)} "
            f"| {_share(turns + unspoken)} | {sum(map(repeats, tables))} |"
        )


def _tells(games: int) -> None:
    print("| Clue | Ranks a mafia above one of the town | In a control |\n|---|---|---|")
    tables = [played(CLASSIC, f"tells {seed}", talks=True) for seed in range(games)]
    for clue in TELLS:
        both = (tell(tables, clue, is_control=is_control) for is_control in (False, True))
        cells = (f"{mean(one):.1%} ± {stdev(one) / sqrt(len(one)):.1%}" for one in both)
        print(f"| {clue} | {' | '.join(cells)} |")


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=100, help="for each row; ten times for tells")
    parser.add_argument("--only", choices=("accusations", "answers", "games", "tells"))
    options = parser.parse_args(arguments)
    parts = {
        "answers": _answers,
        "games": partial(_games, options.games),
        "tells": partial(_tells, 10 * options.games),
    }
    if options.path:
        if not (games := sorted(file.parent for file in options.path.glob("**/info.csv"))):
            parser.error(f"no info.csv under {options.path}")
        parts = {"accusations": partial(_accusations, games), **parts}
    elif options.only == "accusations":
        parser.error("accusations are measured on the games at PATH")
    for name in [options.only] if options.only else parts:
        parts[name]()
        print()


if __name__ == "__main__":
    main(sys.argv[1:])
