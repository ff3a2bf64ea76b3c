"""Getting commits onto the disk, on threads, and saying when they are there.

Commits are appended to SQLite's write-ahead log (the WAL), so one `fsync` of that file makes all
that came before it safe. Syncs start on the beat of the clock, and a few can run at once, so one
person's wait does not show that another has just done something.
"""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import apsw
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from mafia_irc.faults import contained
from mafia_irc.store.checkpoints import Checkpoints, InThread
from mafia_irc.store.database import Database

BEAT = 0.01  # seconds
SYNCS_AT_ONCE = 3
RETRY_SECONDS = 2

_CONTAINED = contained("what waited for the disk")

log = Logger()


class Syncer:
    """Syncs are numbered. The one after `begun` will cover every change made so far."""

    def __init__(
        self, database: Database, clock: IReactorTime, in_thread: InThread, beat: float = BEAT
    ) -> None:
        self._database = database
        self._clock = clock
        self._in_thread = in_thread
        self._beat = beat
        self.done = self.begun = self._running = 0
        self._is_wanted = self._is_closed = False
        self._timer: IDelayedCall | None = None
        self._retry: IDelayedCall | None = None
        self._waiting: deque[tuple[int, list[Callable[[], None]]]] = deque()
        # Both are opened now, since `twistd --uid` may forbid it later.
        self._wal = Path(f"{database.path}-wal").open("rb+", buffering=0)  # noqa: SIM115
        self._checkpoints = Checkpoints(database, clock, in_thread)
        database.on_later = self.request

    def request(self) -> int:
        if not self._is_wanted:
            self._is_wanted = True
            self._schedule()
        return self.begun + 1

    def then(self, work: Callable[[], None]) -> None:
        """Call it once every change made so far is on the disk."""
        if not self._waiting or self._waiting[-1][0] <= self.begun:
            self._waiting.append((self.request(), []))
        self._waiting[-1][1].append(work)

    def scrub(self) -> Deferred[bool]:
        """Leave no deleted bytes in the WAL. False if a reader, such as a backup, is in the way."""
        return self._checkpoints.run(apsw.SQLITE_CHECKPOINT_TRUNCATE)

    def finish(self) -> None:
        """For a stopping server: one last sync, here and now."""
        self._is_closed = True
        for timer in (self._timer, self._retry):
            if timer and timer.active():
                timer.cancel()
        self._database.flush()
        with suppress(OSError):
            os.fsync(self._wal)
            self._synced(self.begun + 1)

    def close(self) -> None:
        """Once its threads have ended."""
        self._wal.close()
        self._checkpoints.close()

    def _schedule(self) -> None:
        if not (self._timer or self._is_closed) and self._running < SYNCS_AT_ONCE:
            delay = self._beat and -self._clock.seconds() % self._beat
            self._timer = self._clock.callLater(delay, self._begin)

    def _begin(self) -> None:
        self._timer, self._is_wanted = None, False
        self._database.flush()
        if self._database.unsaved and not (self._retry and self._retry.active()):
            self._retry = self._clock.callLater(RETRY_SECONDS, self.request)  # nobody waits for it
        self.begun += 1
        self._running += 1
        self._in_thread(lambda: os.fsync(self._wal)).addBoth(self._ended, self.begun)

    def _ended(self, result: Failure | None, number: int) -> None:
        if result is not None:
            log.error("The disk has failed to save: {error}", error=result.getErrorMessage())
            self._clock.callLater(RETRY_SECONDS, self._rewrite, number)
            return
        self._running -= 1
        self._synced(number)
        if self._is_wanted:
            self._schedule()

    def _rewrite(self, number: int) -> None:
        """A second `fsync` may succeed without writing anything, but a checkpoint writes anew."""
        failure = Failure(OSError("the database still cannot be written"))
        self.scrub().addCallback(lambda is_done: self._ended(None if is_done else failure, number))

    def _synced(self, number: int) -> None:
        self.done = max(self.done, number)
        while self._waiting and self._waiting[0][0] <= self.done:
            for work in self._waiting.popleft()[1]:
                with _CONTAINED:
                    work()
