import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from mafia_irc.people.names import fold_name
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError
from mafia_irc.store.formats.migration import VERSION
from mafia_irc.store.journal import Journal

RELEASED = {
    1: Path(__file__).with_name("format-1.sqlite3"),
    2: next(Path(__file__).parents[1].glob("release/1.1/**/*.sqlite3")),
}
# For each format: what is asked of the old file, and what must give the same of the new one.
RECORDS = (
    "SELECT coalesce(accounts.name, records.name), {}role, games, wins"
    " FROM records LEFT JOIN accounts ON id = player"
)
KEPT = {
    1: {
        "SELECT id, room, began, winner FROM games": None,
        "SELECT hash, game, seat FROM seat_keys": None,
        "SELECT name, role, games, wins FROM records": RECORDS.format(""),
        "SELECT * FROM bans": None,
        "SELECT name, value FROM secrets": None,
    },
    2: {
        "SELECT id, room, began, ended, winner FROM games": None,
        "SELECT game, seat, has_left, was_kicked FROM players": (
            "SELECT game, seat, has_left, was_kicked FROM seats"
        ),
        "SELECT hash, game, seat FROM seat_keys UNION SELECT hash, game, seat FROM spent_keys": (
            "SELECT hash, game, seat FROM seat_keys"
        ),
        "SELECT id, name, nick, password, logins_left, language FROM accounts": (
            "SELECT id, name, accounts.nick, password, logins_left, language"
            " FROM accounts JOIN players USING (id)"
        ),
        "SELECT * FROM known_origins": None,
        "SELECT hash, expires FROM sessions": "SELECT hash, expires FROM session_keys",
        "SELECT name, origin, used FROM private_rooms": "SELECT name, origin, used FROM rooms",
        "SELECT name, category, role, games, wins FROM records": RECORDS.format("category, "),
        "SELECT account, mu, sigma, games, wins, rated FROM ratings": None,
        "SELECT account, ended, games_before, wins_before FROM rated_games": None,
        "SELECT deal, side, games, wins FROM side_wins": None,
        "SELECT name, value FROM secrets": None,
    },
}
DIE_HALFWAY = """
import os, pathlib, signal, sys
from mafia_irc.store import database
from mafia_irc.store.formats import old_events
old_events.upgrade = lambda rows: os.kill(os.getpid(), signal.SIGKILL)
database.Database(pathlib.Path(sys.argv[1]))
"""
each_format = pytest.mark.parametrize("version", RELEASED)


@pytest.fixture
def version():
    return 1


@pytest.fixture
def path(tmp_path, version):
    return Path(shutil.copy(RELEASED[version], tmp_path / "mafia.sqlite3"))


def ask(path, query):
    with closing(apsw.Connection(str(path))) as sql:
        return sql.execute(query).fetchall()


def whole(path):
    tables = ask(path, "SELECT name, sql FROM sqlite_schema WHERE type = 'table'")
    rows = {table: ask(path, f"SELECT * FROM {table[0]}") for table in tables}
    return rows, ask(path, "PRAGMA user_version")


@each_format
def test_every_row_is_kept_and_every_game_can_be_read(path, version):
    before = [set(ask(path, query)) for query in KEPT[version]]
    assert all(before)
    journal = Journal(Database(path, fold=fold_name))
    assert [set(ask(path, new or old)) for old, new in KEPT[version].items()] == before
    assert all(journal.events(game) for (game,) in ask(path, "SELECT id FROM games"))
    assert ask(path, "PRAGMA user_version") == [(VERSION,)]
    assert ask(path, "PRAGMA foreign_key_check") == []


def test_format_1_gains_its_seats(path):
    ask(path, "UPDATE events SET fields = replace(fields, '\"bo\"', '\"Bо\"')")  # a Cyrillic о
    Database(path, fold=fold_name).close()
    names = ["ann", "bo", "철수", "di", "ed", "flo", "gus"]
    assert ask(path, "SELECT name, has_left FROM seats WHERE game = 1") == [
        (name, name == "flo") for name in names
    ]
    assert ask(path, "SELECT seat, name FROM seats WHERE game = 3") == [
        (seat, None) for (seat,) in ask(path, "SELECT seat FROM seat_keys ORDER BY seat")
    ]


@each_format
def test_the_old_file_is_copied_first_and_only_once(path, version):
    before, database = whole(path), Database(path)
    assert database.old_copy == path.with_name(f"mafia-format-{version}.sqlite3")
    assert (whole(database.old_copy), database.old_copy.stat().st_mode & 0o777) == (before, 0o600)
    database.close()
    assert Database(path).old_copy is None


@each_format
def test_a_crash_in_the_middle_loses_nothing(path):
    before = whole(path)
    assert subprocess.run([sys.executable, "-c", DIE_HALFWAY, path]).returncode == -9
    assert whole(path) == before
    assert whole(Database(path).old_copy) == before


@each_format
def test_a_failure_at_the_very_end_changes_nothing(path):
    ask(path, "CREATE TABLE old_side_wins (x)")
    before = whole(path)
    with pytest.raises(StorageError, match="old_side_wins"):
        Database(path)
    assert whole(path) == before


@pytest.mark.parametrize("fields", ["'{'", "'7'", '\'{"names":"x"}\'', "CAST(x'ff' AS TEXT)"])
def test_an_unreadable_game_does_not_stop_it(path, fields):
    ask(path, f"UPDATE events SET fields = {fields} WHERE game = 1")
    journal = Journal(Database(path))
    assert (len(journal.seats(1)), len(journal.seats(2))) == (0, 7)
