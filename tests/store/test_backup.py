import os
import resource
import signal
import threading
from contextlib import closing
from datetime import UTC, datetime

import apsw
import pytest

from mafia_irc.store.backup import DRAFT, back_up, back_up_into
from mafia_irc.store.errors import StorageError

SIZE = 200_000


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "mafia.sqlite3"
    with closing(apsw.Connection(str(path))) as connection:
        connection.execute("CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(?))", (SIZE,))
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "copies").mkdir()
    return tmp_path / "copies"


def size_of_the_row(path):
    with closing(apsw.Connection(str(path))) as connection:
        return connection.execute("SELECT length(x) FROM t").get


def test_the_next_backup_removes_what_a_killed_one_left(database, folder):
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the kernel kills it halfway
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (SIZE // 2, SIZE // 2))
            back_up(database, folder / "monday")
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGXFSZ
    assert (folder / DRAFT).stat().st_mode & 0o777 == 0o600
    back_up(database, folder / "tuesday")
    assert [path.name for path in folder.iterdir()] == ["tuesday"]
    assert size_of_the_row(folder / "tuesday") == SIZE


def test_backups_to_one_folder_at_once_are_each_whole(database, folder):
    copies = [folder / name for name in "abcd"]
    threads = [threading.Thread(target=back_up, args=(database, copy)) for copy in copies]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [size_of_the_row(copy) for copy in copies] == [SIZE] * 4


def test_a_backup_that_fails_says_why_and_leaves_nothing(database, folder):
    with pytest.raises(StorageError, match="No such file or directory"):
        back_up(database, folder / "missing" / "copy")
    database.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match=r"cannot copy .* not a database"):
        back_up(database, folder / "copy")
    assert list(folder.iterdir()) == []


def at(day):
    return datetime(2027, 1, day, 4, tzinfo=UTC)


def test_a_folder_keeps_the_latest_seven_of_its_own_copies(database, folder):
    others = ["notes.txt", "mafia.sqlite3", "mafia-2020-01-01.sqlite3", "mafia-format-2.sqlite3"]
    for name in others:
        (folder / name).touch()
    copies = [back_up_into(database, folder, at(day)) for day in range(2, 11)]
    assert copies[0].name == "mafia-2027-01-02T040000.000Z.sqlite3"
    assert set(folder.iterdir()) == {*copies[2:], *(folder / name for name in others)}
    after_the_date_was_set_back = back_up_into(database, folder, at(1))
    assert (size_of_the_row(after_the_date_was_set_back), copies[2].exists()) == (SIZE, False)


@pytest.mark.parametrize("contents", [b"", b"not a database" * 100])
def test_no_copy_goes_for_one_that_is_not_whole(database, folder, contents):
    copies = {back_up_into(database, folder, at(day)) for day in range(1, 8)}
    database.write_bytes(contents)
    with pytest.raises(StorageError):
        back_up_into(database, folder, at(8))
    assert set(folder.iterdir()) == copies
