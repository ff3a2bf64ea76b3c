"""What a finished game adds to its players' records."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import apsw

from mafia_irc.game.events import Began, Ended
from mafia_irc.game.roles import side
from mafia_irc.game.terms import Winner
from mafia_irc.store import ratings


class Category(StrEnum):
    """Records are kept apart by these."""

    PEOPLE = auto()
    COMPUTERS = auto()  # it began with some, or with a program
    CALLED_OFF = auto()


class Record(NamedTuple):
    games: int
    wins: int


def total(records: Collection[Record]) -> Record:
    return Record(sum(record.games for record in records), sum(record.wins for record in records))


def enter(
    sql: apsw.Connection, game: int, began: Began, end: Ended, names: Sequence[str], now: int
) -> None:
    """A seat counts for whoever was dealt in, and in an open room for a guest's name too."""
    is_open, ladder = sql.execute(
        "SELECT privacy = 'open', ladder FROM games WHERE id = ?", (game,)
    ).get
    rows = sql.execute(
        "SELECT seat, player, accounts.id, has_left, was_kicked"
        " FROM seats LEFT JOIN accounts ON accounts.id = player WHERE game = ?",
        (game,),
    )
    people = {seat: facts for seat, *facts in rows}
    results = []
    for seat, (seat_name, role) in enumerate(zip(names, end.roles, strict=True)):
        player, account, has_left, was_kicked = people.get(seat, (None, None, False, False))
        if player and not account:
            query = "UPDATE seats SET name = ? WHERE game = ? AND seat = ?"
            sql.execute(query, (seat_name, game, seat))
        if was_kicked:
            continue
        name, won = seat_name if is_open and not account else "", seat in end.winners
        won = won and not has_left  # a seat that they gave up may have won without them
        owners = [player] * bool(player) + [0] * bool(name)
        sql.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?, 1, ?)"
            " ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins",
            [(owner, name, _category(began, end, has_left), role, won) for owner in owners],
        )
        results.append(ratings.Result(account, side(role), won))
    if ladder is not None and not (began.computers or began.programs) and end.winner != Winner.DRAW:
        ratings.rate(sql, ladder, " ".join([began.rules.name, *sorted(end.roles)]), results, now)


def _category(began: Began, end: Ended, has_left: bool) -> Category:
    if end.reason == "aborted" and not has_left:
        return Category.CALLED_OFF
    return Category.COMPUTERS if began.computers or began.programs else Category.PEOPLE
