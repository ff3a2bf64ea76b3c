"""Moving the WAL's pages into the database file: most on a thread, and the last few not.

The WAL starts again only after a pass during which nothing was written.
"""

from collections.abc import Callable
from typing import Any

import apsw
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from mafia_irc.store.database import Database

WAL_PAGES = 16_384  # 64 MiB

InThread = Callable[[Callable[[], object]], Deferred[Any]]


class Checkpoints:
    def __init__(self, database: Database, clock: IReactorTime, in_thread: InThread) -> None:
        self._writer, self._clock, self._in_thread = database.connection, clock, in_thread
        self._mover = apsw.Connection(str(database.path))
        self._mover.pragma("user_version")  # any read opens the WAL
        self._due = WAL_PAGES
        self._writer.set_wal_hook(self._committed)

    def run(self, mode: int) -> Deferred[bool]:
        passed = self._in_thread(self._mover.wal_checkpoint)
        return passed.addBoth(lambda _result: self._complete(mode))

    def close(self) -> None:
        self._writer.set_wal_hook(None)
        self._mover.close()

    def _committed(self, _connection: apsw.Connection, _name: str, pages: int) -> int:
        if pages >= self._due:
            self._due = pages + WAL_PAGES  # should this pass fail
            self._clock.callLater(0, self.run, apsw.SQLITE_CHECKPOINT_RESTART)
        return apsw.SQLITE_OK

    def _complete(self, mode: int) -> bool:
        try:
            self._writer.wal_checkpoint(mode=mode)
            # The first write to a new WAL waits for the disk. That must not be a secret move's.
            self._writer.pragma("user_version", self._writer.pragma("user_version"))
        except apsw.Error:  # the WAL still has it all, and a commit reports a full disk
            return False
        self._due = WAL_PAGES
        return True
