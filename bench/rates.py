"""Shares of seeded games, and tables of them."""

from collections.abc import Iterable, Sequence
from math import sqrt


def error(outcomes: Sequence[bool]) -> float:
    share = sum(outcomes) / len(outcomes)
    return sqrt(share * (1 - share) / len(outcomes))


def percent(outcomes: Sequence[bool]) -> str:
    """With its standard error."""
    if not outcomes:
        return "none"
    return f"{100 * sum(outcomes) / len(outcomes):.1f} ± {100 * error(outcomes):.1f}"


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(title: str, cells: Sequence[object]) -> None:
    print(f"\n{title}\n")
    print_row(cells)
    print("|---" * len(cells) + "|")
