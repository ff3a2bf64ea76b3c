"""Erasing each game's log when its time is up."""

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.store.errors import StorageError
from mafia_irc.store.logs import Logs
from mafia_irc.store.syncing import RETRY_SECONDS, Syncer

# Scrubbing the WAL holds every table up for a moment, so logs wait this share of their time longer,
# and go together.
SLACK = 0.001
LONGEST_WAIT = 3600  # since the date can jump


class Eraser:
    def __init__(
        self, logs: Logs, syncer: Syncer, clock: IReactorTime, keep_seconds: float
    ) -> None:
        self._logs, self._syncer, self._clock = logs, syncer, clock
        self.keep_seconds = keep_seconds
        self._timer: IDelayedCall | None = None
        self._is_scrubbing = False
        self._owes_scrub = True  # a crash may have come between a deletion and its scrub

    def look_soon(self) -> None:
        """A game has ended, or the settings have changed."""
        self._look_in(0)

    def stop(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()

    def _look_in(self, seconds: float) -> None:
        self.stop()
        self._timer = self._clock.callLater(min(seconds, LONGEST_WAIT), self._look)

    def _look(self) -> None:
        """One game in each turn of the reactor."""
        try:
            game, ended = self._logs.oldest_finished() or (None, 0)
            left = ended + self.keep_seconds - self._logs.database.clock()
            if game and left <= 0:
                self._logs.erase(game)
                self._owes_scrub = True
                self._look_in(0)
            elif self._owes_scrub and not self._is_scrubbing:
                self._owes_scrub, self._is_scrubbing = False, True
                self._syncer.scrub().addCallback(self._scrubbed)
            elif game:
                self._look_in(left + self.keep_seconds * SLACK)
        except StorageError:
            self._look_in(RETRY_SECONDS)

    def _scrubbed(self, is_done: bool) -> None:
        self._is_scrubbing = False
        self._owes_scrub |= not is_done
        self._look_in(0 if is_done else RETRY_SECONDS)
