"""Questions about finished games. Each reads a bounded number of rows, however many there are."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from mafia_irc.store.database import Database
from mafia_irc.store.journal import Identity, Journal, Privacy
from mafia_irc.store.records import Category, Record, total

LISTED = 10
# So that a name with a great many hidden games is no slower to list.
SEARCHED = 200

_PLAYED = (
    "EXISTS (SELECT 1 FROM players AS own WHERE own.game = games.id"
    " AND (own.session = :session OR own.account = :account))"
)
_INSIDE = f"(room = :room OR {_PLAYED})"
_LATEST = f"SELECT * FROM (SELECT {{}} ORDER BY 1 DESC LIMIT {SEARCHED})"
_OF_NAME = _LATEST.format("game FROM players WHERE name = :name")
_OF_READER = " UNION ".join(
    _LATEST.format(games)
    for games in (
        "id FROM games WHERE winner IS NOT NULL AND room = :room",
        "game FROM players WHERE session = :session",
        "game FROM players WHERE account = :account",
    )
)
_OPEN = _LATEST.format("id FROM games WHERE winner IS NOT NULL AND privacy = 'open'")
_OF_ANYONE = f"{_OPEN} UNION {_OF_READER}"


class Reader(NamedTuple):
    """Whoever asks, and the room that they are in."""

    who: Identity
    room: str | None


class Listing(NamedTuple):
    game: int
    ended: int  # for a game that ended under format 1, when it began
    seat: int | None  # of the name that was asked about, or else of the reader


class Career(NamedTuple):
    nick: str
    is_registered: bool
    rating: int | None
    roles: Mapping[str, Record]  # in games with people alone
    with_computers: Record
    called_off: int


class Standing(NamedTuple):
    nick: str
    rating: int
    games: int
    wins: int


class History:
    """Every method may raise `StorageError`. Names are folded."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def privacy(self, reader: Reader, game: int) -> Privacy:
        """As it binds this reader: a game is open to its players, and to those in its room."""
        with self._database.transaction() as sql:
            row = sql.execute(
                f"SELECT privacy, {_INSIDE} FROM games WHERE id = :game",
                {**_fields(reader), "game": game},
            ).fetchone()
        privacy, is_inside = row or (Privacy.PRIVATE, False)
        return Privacy.OPEN if is_inside else Privacy(privacy)

    def latest(self, reader: Reader) -> int | None:
        """The last game that they played, or that was played in their room."""
        with self._database.transaction() as sql:
            game: int | None = sql.execute(
                f"SELECT max(id) FROM games WHERE id IN ({_OF_READER}) AND winner IS NOT NULL",
                _fields(reader),
            ).fetchone()[0]
        return game

    def games(self, reader: Reader, name: str | None) -> list[Listing]:
        """The latest that the reader may be shown, of that name or of anyone."""
        whose = "name = :name" if name else "(session = :session OR account = :account)"
        with self._database.transaction() as sql:
            rows = sql.execute(
                "SELECT id, coalesce(ended, began),"
                f" (SELECT seat FROM players WHERE game = id AND {whose} AND NOT was_kicked)"
                f" FROM games WHERE id IN ({_OF_NAME if name else _OF_ANYONE})"
                f" AND winner IS NOT NULL AND (privacy = 'open' OR {_INSIDE})"
                " ORDER BY id DESC LIMIT :listed",
                {**_fields(reader), "name": name, "listed": LISTED},
            )
            return [Listing(*row) for row in rows]

    def knows(self, name: str) -> bool:
        """Is it registered, or has it a record?"""
        with self._database.transaction() as sql:
            query = (
                "SELECT 1 FROM records WHERE name = :name"
                " UNION ALL SELECT 1 FROM accounts WHERE name = :name LIMIT 1"
            )
            return sql.execute(query, {"name": name}).fetchone() is not None

    def nick_of(self, account: int | None) -> str | None:
        with self._database.transaction() as sql:
            query = "SELECT nick FROM accounts WHERE id = ?"
            return next((nick for (nick,) in sql.execute(query, (account,))), None)

    def career(self, name: str, nick: str) -> Career:
        """`nick` is how to write the name, unless it is registered."""
        with self._database.transaction() as sql:
            query = "SELECT nick, mu FROM accounts LEFT JOIN ratings ON account = id WHERE name = ?"
            registered, mu = sql.execute(query, (name,)).fetchone() or (None, None)
        records = partial(Journal(self._database).records, name)
        return Career(
            nick=registered or nick,
            is_registered=registered is not None,
            rating=None if mu is None else round(mu),
            roles=records(Category.PEOPLE),
            with_computers=total(records(Category.COMPUTERS).values()),
            called_off=total(records(Category.CALLED_OFF).values()).games,
        )

    def top(self, seconds: int) -> list[Standing]:
        """The best of those with a rated game in the last `seconds`, with their games in it."""
        with self._database.transaction() as sql:
            rows = sql.execute(
                "SELECT nick, mu, games - games_before, wins - wins_before FROM ("
                " SELECT * FROM ratings INDEXED BY best_ratings WHERE rated >= :since"
                " ORDER BY mu DESC LIMIT :listed) AS best"
                " JOIN accounts ON id = best.account"
                " JOIN rated_games AS first ON (first.account, ended, games_before) = ("
                " SELECT account, ended, games_before FROM rated_games"
                " WHERE account = best.account AND ended >= :since"
                " ORDER BY ended, games_before LIMIT 1)"
                " ORDER BY mu DESC, id",
                {"since": self._database.now() - seconds, "listed": LISTED},
            )
            return [Standing(nick, round(mu), games, wins) for nick, mu, games, wins in rows]


def _fields(reader: Reader) -> dict[str, object]:
    return {**reader.who._asdict(), "room": reader.room}
