from contextlib import closing

import apsw
import pytest

from mafia_irc.game.terms import Role
from mafia_irc.store.conduct.bans import Bans
from mafia_irc.store.database import Database
from mafia_irc.store.errors import StorageError
from mafia_irc.store.formats.migration import VERSION
from mafia_irc.store.history import History, Viewer
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Logs
from tests.game.harness import ANN, Game


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "odd name?#").mkdir()
    return folder / "mafia.sqlite3"


def run(path, statement):
    with closing(apsw.Connection(str(path))) as sql:
        sql.execute(statement)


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
    number = journal.begin("#lobby", {}, is_open=True, ladder=None)
    journal.append(number, 0, game.events, "")
    stored, ending = list(game.events), game.leave(ANN)
    with database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        journal.append(number, len(stored), stored * 500 + ending, "abcde")
    assert (journal.events(number), journal.running()) == (stored, {number: "#lobby"})
    journal.append(number, len(stored), ending, "abcde")
    history = History(database)
    assert journal.running() == {}
    assert history.career(history.owner_of("b", "b"), "").roles == {Role.DOCTOR: (1, 1)}


def test_no_query_reads_through_the_finished_games(path):
    database = Database(path)
    journal, history, logs, asked = Journal(database), History(database), Logs(database), []
    database.connection.exec_trace = lambda _cursor, *query: asked.append(query) or True
    journal.running(), journal.key_hashes(1), journal.last_seat(1), journal.opened_by(b"")
    owner, viewer = history.own(1, "b", "b"), Viewer(1, "#a")
    history.latest(viewer, owner), history.games_of(viewer, owner), history.career(owner, "")
    history.rooms_of(1, 1), history.top("", 1), logs.games_of(1, 1), logs.oldest_finished()
    database.connection.exec_trace = None
    plans = [row[3] for q, v in asked for row in database.read(f"EXPLAIN QUERY PLAN {q}", v or ())]
    tables = {name for (name,) in database.read("SELECT name FROM sqlite_schema")}
    scans = {step for step in plans if step.startswith("SCAN") and step.split()[1] in tables}
    assert scans == {"SCAN games USING INDEX running_games"}
