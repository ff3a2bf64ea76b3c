"""Syncs and checkpoints, on threads that the test runs by hand."""

import os

import pytest
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.task import Clock

from mafia_irc.store import checkpoints
from mafia_irc.store.database import Database
from mafia_irc.store.syncing import BEAT, RETRY_SECONDS, SYNCS_AT_ONCE, Syncer


class Store:
    def __init__(self, folder):
        self.clock, self.threads, self.told = Clock(), [], []
        self.database = Database(folder / "mafia.sqlite3")
        self.syncer = Syncer(self.database, self.clock, self._in_thread)

    def _in_thread(self, work):
        self.threads.append((work, result := Deferred()))
        return result

    def change(self, name, size=1):
        with self.database.transaction() as sql:
            sql.execute("INSERT INTO secrets VALUES (?, zeroblob(?))", (name, size))
        self.syncer.then(lambda: self.told.append(name))
        self.clock.advance(BEAT)

    def finish_thread(self, which=0):
        work, result = self.threads.pop(which)
        maybeDeferred(work).chainDeferred(result)
        self.clock.advance(BEAT)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def test_a_change_waits_for_a_sync_of_the_wal_that_began_after_it(store, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(file.name))
    store.change("first")
    store.change("second")
    assert store.told == []
    store.finish_thread()
    assert (store.told, synced) == (["first"], [f"{store.database.path}-wal"])
    store.finish_thread()
    assert store.told == ["first", "second"]


def test_changes_share_a_sync_while_the_disk_is_busy(store):
    for number in range(50):
        store.change(str(number))
    for _ in range(SYNCS_AT_ONCE + 1):
        store.finish_thread()
    assert (store.told, store.threads) == ([str(number) for number in range(50)], [])


def test_after_a_failed_sync_nobody_is_told_until_it_is_all_written_anew(store, monkeypatch):
    def fail(_file):
        raise OSError("I/O error")

    monkeypatch.setattr(os, "fsync", fail)
    store.change("first", size=100_000)
    store.finish_thread()
    size = store.database.path.stat().st_size
    store.clock.advance(RETRY_SECONDS)
    assert store.told == []
    store.finish_thread()
    assert (store.told, store.database.path.stat().st_size > size + 90_000) == (["first"], True)


def test_the_wal_is_moved_into_the_file_by_a_thread_and_starts_again(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "WAL_PAGES", 1200)  # SQLite itself would do it at 1,000
    store = Store(tmp_path)
    path, wal = store.database.path, tmp_path / "mafia.sqlite3-wal"
    size = path.stat().st_size
    store.change("big", size=1300 * 4096)
    assert path.stat().st_size == size
    while store.threads:
        store.finish_thread()
    full = wal.stat().st_size
    store.change("next", size=1000 * 4096)
    assert (path.stat().st_size > 1300 * 4096, wal.stat().st_size) == (True, full)
