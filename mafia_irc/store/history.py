"""Questions about finished games. Each reads a bounded number of rows, however many there are."""

from collections.abc import Mapping
from typing import NamedTuple

from mafia_irc.store.database import Database
from mafia_irc.store.journal import LARGEST_ID
from mafia_irc.store.records import Category, Record, total

LISTED = 10
# So that a name with a great many hidden games is no slower to list.
SEARCHED = 200

_IN_ROOM = "room = :room AND id >= :first_game"
_MAY_SEE = (
    f"winner IS NOT NULL AND (privacy = 'open' OR {_IN_ROOM} OR EXISTS ("
    " SELECT 1 FROM seats AS own"
    " WHERE own.game = games.id AND :player IN (own.player, own.holder)))"
)
_LATEST = f"SELECT * FROM (SELECT {{}} ORDER BY 1 DESC LIMIT {SEARCHED})"
_OF_OWNER = " UNION ".join(
    _LATEST.format(f"game FROM seats WHERE {whose}") for whose in ("player = :id", "name = :name")
)
_OF_ROOM = _LATEST.format(f"id FROM games WHERE winner IS NOT NULL AND {_IN_ROOM}")
_OPEN = _LATEST.format("id FROM games WHERE winner IS NOT NULL AND privacy = 'open'")
_STANDINGS = (
    "SELECT nick, mu, games - games_before, wins - wins_before FROM ({}) AS best"
    " JOIN accounts ON id = best.account JOIN rated_games AS first"
    " ON (first.account, first.ladder, ended, games_before) = ("
    " SELECT account, ladder, ended, games_before FROM rated_games"
    " WHERE account = best.account AND ladder = :ladder AND ended >= :since"
    " ORDER BY ended, games_before LIMIT 1)"
    " ORDER BY mu DESC, created, min(id, 1 << 62), name"  # ids below that are in order of age
)
_ON_LADDER = "FROM ratings INDEXED BY best_ratings WHERE ladder = :ladder AND rated >= :since"


class Viewer(NamedTuple):
    """Whoever asks, and the room that they are in."""

    player: int
    room: str | None = None
    first_game: int = 0
    """Earlier games there were another room's, of the same name."""


class RecordOwner(NamedTuple):
    """A player, or the guests who have played under a name, or both."""

    id: int | None
    name: str | None  # folded
    nick: str


class Listing(NamedTuple):
    game: int
    ended: int  # for a game that ended under format 1, when it began
    seat: int | None  # of whoever was asked about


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
    """Every method may raise `StorageError`. A ladder is a private room's name, or ''."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def owner_of(self, name: str, nick: str) -> RecordOwner:
        """`nick` is how to write the folded name, unless it is registered."""
        rows = self._database.read("SELECT id, NULL, nick FROM accounts WHERE name = ?", (name,))
        return RecordOwner(*rows[0]) if rows else RecordOwner(None, name, nick)

    def own(self, player: int, name: str, nick: str) -> RecordOwner:
        """A guest is shown the games of their name beside their own."""
        if registered := self._database.value("SELECT nick FROM accounts WHERE id = ?", (player,)):
            return RecordOwner(player, None, registered)
        return RecordOwner(player, self.owner_of(name, nick).name, nick)

    def knows(self, name: str) -> bool:
        """Is it registered, or has it a record?"""
        query = (
            "SELECT 1 FROM records WHERE player = 0 AND name = ?1"
            " UNION ALL SELECT 1 FROM accounts WHERE name = ?1 LIMIT 1"
        )
        return bool(self._database.value(query, (name,)))

    def may_see(self, viewer: Viewer, game: int) -> bool:
        """A finished game is open to its players, and to those in its room."""
        query = f"SELECT 1 FROM games WHERE id = :game AND {_MAY_SEE}"
        values = {**viewer._asdict(), "game": min(game, LARGEST_ID)}
        return bool(self._database.value(query, values))

    def latest(self, viewer: Viewer, own: RecordOwner) -> int | None:
        """The last game that they played, or that was played in their room."""
        listed = self._list(viewer, own, f"{_OF_OWNER} UNION {_OF_ROOM}", 1)
        return listed[0].game if listed else None

    def games_of(self, viewer: Viewer, owner: RecordOwner) -> list[Listing]:
        return self._list(viewer, owner, _OF_OWNER, LISTED)

    def games(self, viewer: Viewer) -> list[Listing]:
        """Anyone's latest."""
        own = RecordOwner(viewer.player, None, "")
        return self._list(viewer, own, f"{_OPEN} UNION {_OF_OWNER} UNION {_OF_ROOM}", LISTED)

    def rooms_of(self, player: int, seconds: float) -> list[str]:
        """Where they have been dealt in lately, the latest first."""
        rows = self._database.read(
            f"SELECT room FROM games WHERE id IN ({_OF_OWNER})"
            " AND coalesce(ended, :now) > :now - :seconds GROUP BY room ORDER BY max(id) DESC",
            {"id": player, "name": None, "now": self._database.now(), "seconds": seconds},
        )
        return [room for (room,) in rows]

    def career(self, owner: RecordOwner, ladder: str) -> Career:
        values = {**owner._asdict(), "ladder": ladder}
        records: dict[str, dict[str, Record]] = {category: {} for category in Category}
        for category, role, games, wins in self._database.read(
            "SELECT category, role, sum(games), sum(wins) FROM records"
            " WHERE player = 0 AND name = :name OR player = :id AND name IS NOT :name"
            " GROUP BY 1, 2",
            values,
        ):
            records[category][role] = Record(games, wins)
        ((is_registered, mu),) = self._database.read(
            "SELECT count(*), mu FROM accounts"
            " LEFT JOIN ratings ON account = id AND ladder = :ladder WHERE id = :id",
            values,
        )
        return Career(
            nick=owner.nick,
            is_registered=bool(is_registered),
            rating=None if mu is None else round(mu),
            roles=records[Category.PEOPLE],
            with_computers=total(records[Category.COMPUTERS].values()),
            called_off=total(records[Category.CALLED_OFF].values()).games,
        )

    def top(self, ladder: str, seconds: int) -> list[Standing]:
        """The best of those with a rated game in the last `seconds`, with their games in it."""
        best = f"SELECT * {_ON_LADDER} ORDER BY mu DESC LIMIT {LISTED}"
        return self._standings(best, {"ladder": ladder, "since": self._database.now() - seconds})

    def rank(self, player: int, ladder: str, seconds: int) -> tuple[int, Standing] | None:
        """Their place among the same. Equals share one."""
        values = {"id": player, "ladder": ladder, "since": self._database.now() - seconds}
        own = "FROM ratings WHERE account = :id AND ladder = :ladder"
        for standing in self._standings(f"SELECT * {own}", values):
            query = f"SELECT count(*) {_ON_LADDER} AND round(mu) > (SELECT round(mu) {own})"
            return self._database.value(query, values) + 1, standing
        return None

    def _standings(self, ratings: str, values: Mapping[str, object]) -> list[Standing]:
        rows = self._database.read(_STANDINGS.format(ratings), values)
        return [Standing(nick, round(mu), games, wins) for nick, mu, games, wins in rows]

    def _list(self, viewer: Viewer, owner: RecordOwner, among: str, most: int) -> list[Listing]:
        rows = self._database.read(
            "SELECT id, coalesce(ended, began), (SELECT seat FROM seats"
            " WHERE game = id AND (player = :id OR name = :name) AND NOT was_kicked)"
            f" FROM games WHERE id IN ({among}) AND {_MAY_SEE} ORDER BY id DESC LIMIT {most}",
            {**viewer._asdict(), **owner._asdict()},
        )
        return [Listing(*row) for row in rows]
