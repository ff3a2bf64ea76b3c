"""How well computer players hear accusations in real talk between people.

Run `python -m bench talk PATH`, where PATH is the unpacked mafia_dataset.zip of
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
from math import sqrt
from pathlib import Path

from mafia_irc.computer.hearing import hear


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
    return f"{share:.0%} ± {sqrt(share * (1 - share) / len(outcomes)):.0%} of {len(outcomes)}"


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    path = parser.parse_args(arguments).path
    games = sorted(file.parent for file in path.glob("**/info.csv"))
    if not games:
        parser.error(f"no info.csv under {path}")
    print("| Games | Heard as accusing | Accusations that match the vote |\n|---|---|---|")
    for title, half in ("Tuned on", games[::2]), ("Set aside", games[1::2]):
        talk = [line for game in half for line in lines(game)]
        telling = [line for line in talk if line.before_voting and line.named == {line.vote}]
        heard = [line.vote in line.accused for line in telling]
        right = [seat == line.vote for line in talk for seat in line.accused]
        print(f"| {title}: {len(half)} | {_share(heard)} | {_share(right)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
