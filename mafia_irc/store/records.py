"""What a finished game adds to its players' records."""

import sqlite3
from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from mafia_irc.game.events import Began, Ended
from mafia_irc.game.roles import side
from mafia_irc.game.terms import Winner
from mafia_irc.store import ratings


class Category(StrEnum):
    """Records are kept apart by these."""

    PEOPLE = auto()
    COMPUTERS = auto()  # it began with some
    CALLED_OFF = auto()


class Record(NamedTuple):
    games: int
    wins: int


def total(records: Collection[Record]) -> Record:
    return Record(sum(record.games for record in records), sum(record.wins for record in records))


def enter(
    sql: sqlite3.Connection, game: int, began: Began, end: Ended, names: Sequence[str], now: int
) -> None:
    """A seat counts for its account if it has one, and otherwise for its name."""
    rows = sql.execute(
        "SELECT seat, accounts.id, accounts.name, has_left, was_kicked"
        " FROM players LEFT JOIN accounts ON accounts.id = account WHERE game = ?",
        (game,),
    )
    people = {seat: facts for seat, *facts in rows}
    results = []
    for seat, (seat_name, role) in enumerate(zip(names, end.roles, strict=True)):
        account, account_name, has_left, was_kicked = people.get(seat, (None, None, False, False))
        if was_kicked:
            continue
        name, won = account_name or seat_name, seat in end.winners
        sql.execute("UPDATE players SET name = ? WHERE game = ? AND seat = ?", (name, game, seat))
        sql.execute(
            "INSERT INTO records VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT DO UPDATE"
            " SET games = games + 1, wins = wins + excluded.wins, last_game = excluded.last_game",
            (name, _category(began, end, has_left), role, won, game),
        )
        results.append(ratings.Result(account, side(role), won))
    if not began.computers and end.winner is not Winner.DRAW:
        ratings.rate(sql, " ".join([began.rules.name, *sorted(end.roles)]), results, now)


def _category(began: Began, end: Ended, has_left: bool) -> Category:
    if end.reason == "aborted" and not has_left:
        return Category.CALLED_OFF
    return Category.COMPUTERS if began.computers else Category.PEOPLE
