import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mafia_irc.people.names import fold_name
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import Journal

KEPT = {
    "games": "id, room, began, winner",
    "events": "*",
    "seat_keys": "*",
    "records": "name, role, games, wins, last_game",
    "bans": "*",
    "secrets": "*",
}
DIE_HALFWAY = """
import os, pathlib, signal, sys
from mafia_irc.store.database import Database
Database(pathlib.Path(sys.argv[1]), fold=lambda name: os.kill(os.getpid(), signal.SIGKILL))
"""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format-1.sqlite3"), tmp_path))


def ask(path, query):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(query).fetchall()


def contents(path):
    return {table: ask(path, f"SELECT {columns} FROM {table}") for table, columns in KEPT.items()}


def whole(path):
    with closing(sqlite3.connect(path)) as sql:
        return list(sql.iterdump()), ask(path, "PRAGMA user_version")


def test_format_1_keeps_every_row_and_gains_its_players(path):
    ask(path, "UPDATE events SET fields = replace(fields, '\"bo\"', '\"Bо\"')")  # a Cyrillic о
    before = contents(path)
    assert all(before.values())
    Database(path, fold=fold_name).close()
    assert (contents(path), ask(path, "PRAGMA user_version")) == (before, [(2,)])
    names = ["ann", "bo", "철수", "di", "ed", "flo", "gus"]
    assert ask(path, "SELECT name, has_left FROM players WHERE game = 1") == [
        (name, name == "flo") for name in names
    ]
    assert ask(path, "SELECT seat, name FROM players WHERE game = 3") == [
        (seat, None) for (seat,) in ask(path, "SELECT seat FROM seat_keys")
    ]


def test_a_crash_in_the_middle_leaves_format_1(path):
    before, rows = whole(path), contents(path)
    assert subprocess.run([sys.executable, "-c", DIE_HALFWAY, path]).returncode == -9
    assert whole(path) == before
    Database(path).close()
    assert (contents(path), ask(path, "PRAGMA user_version")) == (rows, [(2,)])


def test_a_failure_at_the_very_end_leaves_format_1(path):
    ask(path, "CREATE TABLE side_wins (x)")
    before = whole(path)
    with pytest.raises(StorageError, match="side_wins already exists"):
        Database(path)
    assert whole(path) == before


@pytest.mark.parametrize("fields", ["'{'", "'7'", '\'{"names":"x"}\'', "CAST(x'ff' AS TEXT)"])
def test_an_unreadable_game_does_not_stop_it(path, fields):
    ask(path, f"UPDATE events SET fields = {fields} WHERE game = 1")
    journal = Journal(Database(path))
    assert (len(journal.identities(1)), len(journal.identities(2))) == (0, 7)
