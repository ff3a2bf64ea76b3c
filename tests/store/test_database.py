import sqlite3
from contextlib import closing

import pytest

from mafia_irc.game.terms import Role
from mafia_irc.store.bans import Bans
from mafia_irc.store.checkpoints import ROWS_PER_PASS
from mafia_irc.store.database import VERSION, Database, StorageError
from mafia_irc.store.journal import Journal
from tests.e2e.harness import eventually
from tests.game.harness import ANN, Game


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "odd name?#").mkdir()
    return folder / "mafia.sqlite3"


def run(path, statement):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(statement)


def test_it_is_private_versioned_and_keeps_what_it_is_given(path):
    first = Database(path)
    Bans(first).add("192.0.2.0/24", "it's '; DROP TABLE bans; --")
    Bans(first).add("192.0.3.0/24", "")
    Bans(first).remove("192.0.3.0/24")
    assert {file.name[13:]: file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {
        "": 0o600,
        "-wal": 0o600,
        "-shm": 0o600,
    }
    first.close()
    second = Database(path)
    assert Bans(second).all() == {"192.0.2.0/24": "it's '; DROP TABLE bans; --"}
    assert second.cloak_key == first.cloak_key != Database(path.with_name("other")).cloak_key
    with second.transaction() as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (VERSION,)


def overwrite(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: run(path, "PRAGMA user_version = 99"), "from a newer version"),
        (lambda path: run(path, "PRAGMA application_id = 7"), "belongs to another program"),
        (lambda path: overwrite(path, 0), "is damaged"),
        (lambda path: overwrite(path, 6 * 4096), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    ],
)
def test_an_unusable_file_is_refused_and_left_untouched(path, spoil, complaint):
    Database(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=complaint) as refused:
        Database(path)
    assert str(path) in str(refused.value)
    assert path.read_bytes() == before


def test_a_full_disk_stores_all_of_a_move_or_none(path):
    database, game = Database(path), Game()
    journal = Journal(database)
    number = journal.begin("#lobby", {0: b"hash"}, game.events)
    stored, ending = list(game.events), game.leave(ANN)
    with database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        journal.append(number, len(stored), stored * 50 + ending, "abcde")
    assert (journal.events(number), journal.running()) == (stored, {number: "#lobby"})
    journal.append(number, len(stored), ending, "abcde")
    assert (journal.running(), journal.key_hashes(number)) == ({}, {})
    assert journal.records("b") == {Role.DOCTOR: (1, 1)}


def test_no_query_reads_through_the_finished_games(path):
    database = Database(path)
    journal, statements = Journal(database), []
    with database.transaction() as sql:
        sql.set_trace_callback(statements.append)
        journal.running(), journal.is_finished(1), journal.last_finished("#a", "b")
        journal.records("b"), journal.key_hashes(1)
        sql.set_trace_callback(None)
        plans = [row[3] for s in statements for row in sql.execute(f"EXPLAIN QUERY PLAN {s}")]
    scans = [step for step in plans if step.startswith("SCAN") and "subquery" not in step.lower()]
    assert scans == ["SCAN games USING INDEX running_games"]


def test_the_log_is_moved_into_the_file_but_not_by_the_thread_that_commits(path):
    database = Database(path)

    def write(rows):
        for _ in range(rows):
            with database.transaction() as sql:
                sql.execute("INSERT INTO secrets VALUES (hex(randomblob(8)), zeroblob(4000))")

    size = path.stat().st_size
    write(ROWS_PER_PASS - 10)  # well over the pages at which SQLite would have done it
    assert path.stat().st_size == size
    write(10)
    eventually(lambda: path.stat().st_size > 4000 * ROWS_PER_PASS, "the pass")
    write(2 * ROWS_PER_PASS)
    database.close()
    assert [file.name for file in path.parent.iterdir()] == [path.name]
    with Database(path).transaction() as sql:
        assert sql.execute("SELECT count(*) FROM secrets").fetchone() == (3 * ROWS_PER_PASS + 1,)
