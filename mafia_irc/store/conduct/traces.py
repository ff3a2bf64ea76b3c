"""All that is stored of one person, and erasing it.

A guest is a new player at each visit, so what was stored under the name goes too. Whatever keeps
them out of the server, a room or a seat loses their name and stays, or erasing would get round it.
So does a report about them, without their talk or their address.
"""

import re
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import apsw
from msgspec import json

from mafia_irc.store.conduct.reports import Said
from mafia_irc.store.database import Database

SOMEONE = "(erased)"
"""Nobody can be called this."""

_PLAYED = """
    SELECT game FROM seats WHERE player = :id UNION SELECT game FROM seats WHERE name = :name
    UNION SELECT game FROM seats WHERE holder = :id AND holder IS NOT player
    UNION SELECT game FROM events INDEXED BY substitutes
    WHERE type = 'Substituted' AND iif(json_valid(fields), json_extract(fields, '$.name'), '') != ''
        AND (fields ->> 'player' = :id OR fields ->> 'name' = :nick COLLATE NOCASE)
"""
_PLAYED_OR_WATCHED = f"""
    {_PLAYED} UNION SELECT game FROM readers WHERE player = :id
    UNION SELECT game FROM entries WHERE author = player AND player = :id
    UNION SELECT game FROM entries WHERE author = player AND speaker = :nick COLLATE NOCASE
"""
# A guest who came back by a seat key is the seat's holder, under another id.
_DEALT = """
    SELECT seat, player, iif(substitute IS NULL, holder, NULL) FROM seats WHERE game = :game AND (
        player = :id OR name = :name
        OR holder = :id AND substitute IS NULL AND player NOT IN (SELECT id FROM accounts)
    )
"""
_UNSEAT = """
    DELETE FROM seat_keys WHERE game = :game AND seat IN (
        SELECT seat FROM seats WHERE game = :game AND (:id IN (player, holder) OR name = :name)
    );
    UPDATE seats SET name = NULL
    WHERE game = :game AND (player = :id OR name IN (SELECT value FROM json_each(:names)));
    UPDATE seats SET player = nullif(player, :id), holder = nullif(holder, :id) WHERE game = :game;
    DELETE FROM readers WHERE game = :game AND player = :id;
"""
_WITH_WORDS = """
    SELECT number, type, fields FROM events WHERE game = ? AND iif(json_valid(fields),
        coalesce(fields -> 'names', fields -> 'name', fields -> 'text'), NULL) NOT NULL
    ORDER BY number
"""
# An entry keeps its number, since readers' places are counted in those.
_BLANK_ENTRY = (
    "UPDATE entries SET audience = 0, speaker = '', author = NULL, player = NULL, body = x''"
    " WHERE game = ? AND number = ?"
)
_GUESTS_OF_THE_NAME = "SELECT id FROM players WHERE nick = :nick COLLATE NOCASE"
_ABOUT_THEM = "player = :id OR nick = :nick COLLATE NOCASE"
_THE_REST = f"""
    DELETE FROM accounts WHERE id = :id;
    DELETE FROM players WHERE id = :id;
    DELETE FROM session_keys WHERE player = :id;
    UPDATE session_keys SET cloak = '' WHERE player IN ({_GUESTS_OF_THE_NAME});
    UPDATE players SET nick = '' WHERE id IN ({_GUESTS_OF_THE_NAME});
    UPDATE records SET games = records.games - own.games, wins = records.wins - own.wins
    FROM records AS own WHERE own.player = :id AND records.player = 0
        AND (own.name, own.category, own.role) = (records.name, records.category, records.role);
    DELETE FROM records WHERE player = 0 AND games <= 0
        AND name IN (SELECT name FROM records WHERE player = :id);
    DELETE FROM records WHERE player = :id OR player = 0 AND name = :name;
    INSERT INTO records SELECT player, '', category, role, games, wins FROM records
    WHERE name = :name AND name != ''
    ON CONFLICT DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins;
    DELETE FROM records WHERE name = :name AND name != '';
    UPDATE rooms SET origin = x'',
        state = iif(json_valid(state), json_remove(state, '$.owners_setup'), state)
    WHERE owner = :id;
    UPDATE rooms SET state = json_remove(state, (
        SELECT fullkey FROM json_each(state, '$.kept') WHERE value ->> 0 = :id
    )) WHERE instr(state, '"kept":') AND json_valid(state)
        AND :id IN (SELECT value ->> 0 FROM json_each(state, '$.kept'));
    UPDATE rooms SET state = json_remove(state, '$.webhook')
    WHERE instr(state, :id) AND iif(json_valid(state), state ->> '$.webhook.giver', NULL) = :id;
    DELETE FROM unsent_calls WHERE iif(json_valid(call), call ->> 'player', NULL) = :id;
    DELETE FROM ignores WHERE :id IN (player, other) OR name = :name;
    DELETE FROM reports WHERE reporter = :id OR reporter_nick = :nick COLLATE NOCASE;
    UPDATE reports SET player = :id, nick = :alias, cloaks = '' WHERE {_ABOUT_THEM};
    UPDATE removals SET nick = '{SOMEONE}' WHERE {_ABOUT_THEM};
    UPDATE sanctions SET nick = :alias, reason = '' WHERE {_ABOUT_THEM};
"""
_NOBODY_KNOWN = -1
_NEVER_A_NAME = frozenset({"english", "separator", "type", "role", "phase", "winner", "cause"})

Rewrite = Callable[[str], str]
Fields = Mapping[str, Any]


class Traces:
    """Every method that reads or erases may raise `StorageError`."""

    def __init__(self, database: Database, player: int, nick: str) -> None:
        self._database, self._fold = database, database.fold
        self.player, self.nick = player, nick
        self.alias = f"(erased-{(player or secrets.randbits(32)) % 100_000})"
        """What a ban, a mute or a report calls them from now on."""
        self.reported_at: tuple[str, ...] = ()
        """The cloaks that were erased from reports about them."""
        self._values = {"id": player, "nick": nick, "name": self._fold(nick), "alias": self.alias}
        self.nicks = {nick}
        """With each that a game shows them to have had, once they are erased."""

    def games(self) -> list[int]:
        """Those that they are not yet erased from."""
        return [game for (game,) in self._database.read(_PLAYED_OR_WATCHED, self._values)]

    def unfinished_games(self) -> list[int]:
        """Those that they have had a seat in."""
        query = f"SELECT id FROM games WHERE id IN ({_PLAYED}) AND winner IS NULL"
        return [game for (game,) in self._database.read(query, self._values)]

    def erase_from(self, game: int) -> None:
        values, read = {**self._values, "game": game}, self._database.read
        with self._database.transaction() as sql:
            rows = read(_WITH_WORDS, (game,))
            events = {number: json.decode(fields) for number, _kind, fields in rows}
            # A will that is read out may be from before a substitute.
            part = self._part_in(game, {n: events[n] for n, kind, _ in rows if kind != "WillRead"})
            is_over = self._database.value("SELECT winner FROM games WHERE id = ?", (game,))
            self._erase_entries(sql, game, part, spares_others=not (is_over or part.seats))
            for number, fields in events.items() if part.seats else ():
                changed = json.encode(part.taken_from(fields)).decode(), game, number
                sql.execute("UPDATE events SET fields = ? WHERE game = ? AND number = ?", changed)
            names = json.encode([self._fold(name) for name in (self.nick, *part.seats)]).decode()
            sql.execute(_UNSEAT, {**values, "names": names}).fetchall()

    def erase(self) -> None:
        """Whatever is left, with their account and keys, all or nothing."""
        with self._database.transaction() as sql:
            for game in self.games():
                self.erase_from(game)
            rows = sql.execute(f"SELECT cloaks FROM reports WHERE {_ABOUT_THEM}", self._values)
            self.reported_at = tuple({cloak for (at,) in rows for cloak in str(at).split()})
            sql.execute(_THE_REST, self._values).fetchall()
            self._erase_from_reports(sql)
            self._erase_from_rooms(sql)

    def is_theirs(self, nick: str) -> bool:
        """Of the names that they are known to have had, once they are erased."""
        return any(self._fold(nick) == self._fold(own) for own in self.nicks)

    def bans_without_them(self, bans: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        """Each is a channel's mask, who set it, and when."""
        for mask, setter, time in bans:
            if not self.is_theirs(mask.partition("!")[0]):
                yield mask, SOMEONE if self.is_theirs(setter) else setter, time

    def _part_in(self, game: int, events: Mapping[int, Fields]) -> "_Part":
        values, read = {**self._values, "game": game}, self._database.read
        sitters = dict(enumerate(events.get(0, {}).get("names", ())))
        dealt = [row for row in read(_DEALT, values) if row[0] in sitters]
        players = {self.player, *(player for row in dealt for player in row[1:])}
        seats, names, words = {sitters[row[0]]: row[0] for row in dealt}, {*sitters.values()}, set()
        for fields in events.values():
            if name := fields.get("name"):  # a substitute's
                sitters[fields["seat"]] = name
                names.add(name)
                if fields["player"] == self.player or self._fold(name) == self._values["name"]:
                    seats[name] = fields["seat"]
                    players.add(fields["player"])
            elif fields.get("text") and sitters.get(fields["seat"]) in seats:
                words.add(fields["text"])
        query = "SELECT DISTINCT speaker FROM entries WHERE game = :game AND player = :id"
        spoken_as = {speaker for (speaker,) in read(query, values) if speaker} - names
        self.nicks |= {*spoken_as, *seats}
        placeholders = {
            **dict.fromkeys([self.nick, *spoken_as], SOMEONE),
            **{name: name for name in names},
            **{name: _placeholder(seat, names) for name, seat in seats.items()},
        }
        return _Part(players, seats, words, placeholders)

    def _erase_entries(
        self, sql: apsw.Connection, game: int, part: "_Part", *, spares_others: bool
    ) -> None:
        """`spares_others` is for a running game, which a spectator called "police" mustn't edit."""
        names = set(map(self._fold, part.names))
        written = [json.encode(text).decode()[1:-1].lower() for text in (*part.names, *part.words)]
        query = "SELECT number, speaker, player, body FROM entries WHERE game = ? AND audience"
        for number, speaker, player, body in self._database.read(query, (game,)):
            # A computer that minded their seat spoke under their name.
            if (player and player in part.players) or (speaker and self._fold(speaker) in names):
                sql.execute(_BLANK_ENTRY, (game, number))
            elif any(text in body.decode().lower() for text in written):
                text, event, *rest = json.decode(body)
                named = [(event or {}).get(field) for field in ("nick", "target", "by")]
                if player and not speaker and (event or {}).get("text") in part.words:
                    sql.execute(_BLANK_ENTRY, (game, number))  # their will, read for a substitute
                elif not spares_others or any(name in named for name in part.names):
                    event = event and _in_fields(event, part.rewrite)
                    sql.execute(
                        "UPDATE entries SET body = ? WHERE game = ? AND number = ?",
                        (json.encode([_in_text(text, part.rewrite), event, *rest]), game, number),
                    )

    def _erase_from_reports(self, sql: apsw.Connection) -> None:
        """Those about them, and those in which they are heard."""
        rows = self._database.read(
            "SELECT rowid, reason, lines FROM reports"
            " WHERE player = :id OR instr(lines, :id)"
            " OR instr(lower(lines), lower(json_quote(:nick)))",
            self._values,
        )
        rewrite = _replacing(dict.fromkeys(self.nicks, SOMEONE))
        for row, reason, stored in rows:
            lines = [
                said._replace(place=rewrite(said.place), text=rewrite(said.text))
                for said in json.decode(stored, type=list[Said])
                if said.player != self.player and not self.is_theirs(said.nick)
            ]
            changed = rewrite(reason), json.encode(lines).decode(), row
            sql.execute("UPDATE reports SET reason = ?, lines = ? WHERE rowid = ?", changed)

    def _erase_from_rooms(self, sql: apsw.Connection) -> None:
        rows = self._database.read(
            "SELECT DISTINCT name, state FROM rooms CROSS JOIN json_each(?)"
            " WHERE (instr(state, 'topic') OR instr(state, 'bans')) AND json_valid(state)"
            " AND instr(lower(state), lower(rtrim(json_quote(value), '\"')))",
            (json.encode(list(self.nicks)).decode(),),
        )
        for room, stored in rows:
            modes = (state := json.decode(stored)).get("modes", {})
            if "topic" in modes and self.is_theirs(modes["topic"][1]):
                del modes["topic"]
            if "bans" in modes:
                modes["bans"] = list(self.bans_without_them(modes["bans"]))
            changed = json.encode(state).decode(), room
            sql.execute("UPDATE rooms SET state = ? WHERE name = ?", changed)


class _Part:
    """What is theirs in one game: ids, seats by name, and the texts of whispers and wills."""

    def __init__(
        self,
        players: Collection[int],
        seats: Mapping[str, int],
        words: Collection[str],
        placeholders: Mapping[str, str],
    ) -> None:
        self.players, self.seats, self.words = players, seats, words
        self.names = [name for name, placeholder in placeholders.items() if name != placeholder]
        self.rewrite = _replacing(placeholders)

    def taken_from(self, event: Fields) -> Fields:
        """Few events hold names or words. The rest go by seats' numbers."""
        worded = {
            field: event[field] for field in ("names", "name", "was", "text") if field in event
        }
        if event.get("text") in self.words:
            worded["text"] = ""
        if event.get("name") in self.seats:
            worded["player"] = _NOBODY_KNOWN
        return {**event, **_in_fields(worded, self.rewrite)}


def _placeholder(seat: int, names: Collection[str]) -> str:
    """It differs from every other name in the game."""
    options = (f"(erased-{seat + 1}{'+' * more})" for more in count())
    return next(new for new in options if new not in names)


def _replacing(placeholders: Mapping[str, str]) -> Rewrite:
    """Whole names, in any case, though a Korean particle may follow. The longest counts."""
    names = sorted(placeholders, key=len, reverse=True)
    any_name = "|".join(f"({re.escape(name)})" for name in names)
    pattern = re.compile(rf"(?<![\w#])(?:{any_name})(?![A-Za-z0-9_])", re.IGNORECASE)

    def replace(found: re.Match[str]) -> str:
        name = names[(found.lastindex or 1) - 1]
        return found[0] if placeholders[name] == name else placeholders[name]

    return lambda text: pattern.sub(replace, text)


def _in_text(text: Any, rewrite: Rewrite) -> Any:
    """In what fills a stored sentence's gaps."""
    if isinstance(text, dict) and "values" in text:
        return {**text, "values": {k: _in_text(v, rewrite) for k, v in text["values"].items()}}
    if isinstance(text, dict):
        return {**text, "parts": [_in_text(part, rewrite) for part in text["parts"]]}
    return rewrite(text) if isinstance(text, str) else text


def _in_fields(event: Mapping[str, Any], rewrite: Rewrite) -> dict[str, Any]:
    return {
        field: value if field in _NEVER_A_NAME else _in_value(value, rewrite)
        for field, value in event.items()
    }


def _in_value(value: Any, rewrite: Rewrite) -> Any:
    """A map's keys may be names too."""
    if isinstance(value, dict):
        return {rewrite(key): inner for key, inner in _in_fields(value, rewrite).items()}
    if isinstance(value, list):
        return [_in_value(item, rewrite) for item in value]
    return rewrite(value) if isinstance(value, str) else value
