"""Moving the write-ahead log into the database file on a thread, since it waits for the disk.

Left to itself, SQLite does that in one commit out of about a thousand, and every table waits. It
still must now and then: the log starts again only after a pass during which nothing was written.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from threading import Thread

ROWS_PER_PASS = 1000
LOG_PAGES = 8192  # 32 MiB. At this size a commit makes the pass, with little left to do


class Checkpoints:
    def __init__(self, path: Path, writer: sqlite3.Connection) -> None:
        self._writer = writer
        self._due = ROWS_PER_PASS
        self._thread: Thread | None = None
        self._connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
        self._connection.execute("PRAGMA synchronous = NORMAL")
        # Any read opens the log, which `twistd --uid` may forbid later.
        self._connection.execute("PRAGMA user_version")
        writer.execute(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")

    def committed(self) -> None:
        changes = self._writer.total_changes
        if changes >= self._due and not (self._thread and self._thread.is_alive()):
            self._due = changes + ROWS_PER_PASS
            self._thread = Thread(target=self._pass)
            self._thread.start()

    def close(self) -> None:
        if self._thread:
            self._thread.join()
        self._connection.close()

    def _pass(self) -> None:
        with suppress(sqlite3.Error):  # the log still has it all, and a commit reports a full disk
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
