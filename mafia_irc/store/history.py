"""Questions about finished games. Each reads a bounded number of rows, however many there are."""

from typing import NamedTuple

from mafia_irc.store.database import Database
from mafia_irc.store.journal import Identity, Privacy

LISTED = 10
# So that a name with a great many hidden games is no slower to list.
SEARCHED = 200

_PLAYED = (
    "EXISTS (SELECT 1 FROM players AS own WHERE own.game = games.id"
    " AND (own.session = :session OR own.account = :account))"
)
_INSIDE = f"(room = :room OR {_PLAYED})"
_LATEST = "SELECT * FROM (SELECT {} ORDER BY 1 DESC LIMIT :searched)"
_OF_NAME = _LATEST.format("game FROM players WHERE name = :name")
_OF_ANYONE = " UNION ".join(
    _LATEST.format(games)
    for games in (
        "id FROM games WHERE winner IS NOT NULL AND privacy = 'open'",
        "id FROM games WHERE winner IS NOT NULL AND room = :room",
        "game FROM players WHERE session = :session",
        "game FROM players WHERE account = :account",
    )
)


class Reader(NamedTuple):
    """Whoever asks, and the room that they are in."""

    who: Identity
    room: str | None


class Listing(NamedTuple):
    game: int
    ended: int  # for a game that ended under format 1, when it began
    seat: int | None  # of the name that was asked about, or else of the reader


class Standing(NamedTuple):
    nick: str
    rating: int
    games: int
    wins: int


class History:
    """Every method may raise `StorageError`. Names are folded."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def may_replay(self, reader: Reader, game: int) -> bool:
        with self._database.transaction() as sql:
            row = sql.execute(
                f"SELECT 1 FROM games WHERE id = :game AND (privacy != :private OR {_INSIDE})",
                {**_fields(reader), "game": game, "private": Privacy.PRIVATE},
            ).fetchone()
        return row is not None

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
                {**_fields(reader), "name": name, "searched": SEARCHED, "listed": LISTED},
            )
            return [Listing(*row) for row in rows]

    def rating(self, name: str) -> int | None:
        with self._database.transaction() as sql:
            query = "SELECT mu FROM accounts JOIN ratings ON account = id WHERE name = ?"
            return next((round(mu) for (mu,) in sql.execute(query, (name,))), None)

    def registered_nick(self, name: str) -> str | None:
        with self._database.transaction() as sql:
            query = "SELECT nick FROM accounts WHERE name = ?"
            return next((nick for (nick,) in sql.execute(query, (name,))), None)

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
