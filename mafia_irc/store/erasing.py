"""Erasing each game's log when its time is up, and overwriting what has been erased."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.limits.rates import RateLimiter
from mafia_irc.store.errors import StorageError
from mafia_irc.store.logs import Logs
from mafia_irc.store.syncing import RETRY_SECONDS, Syncer

# Scrubbing the WAL holds every table up for a moment, so logs wait this share of their time longer,
# and go together.
SLACK = 0.001
LONGEST_WAIT = 3600  # since the date can jump


class Scrubber:
    """Leaves no deleted bytes in the WAL: `burst` times at once, then once in `interval`."""

    def __init__(
        self, syncer: Syncer, clock: IReactorTime, burst: float = 1, interval: float = 0
    ) -> None:
        self._syncer, self._clock = syncer, clock
        self._pace = RateLimiter(burst, interval)
        self._waiting: list[Deferred[bool]] = []
        self._is_due = False

    def scrub(self) -> Deferred[bool]:
        """False if a reader, such as a backup, was in the way. It is then tried until it works."""
        self._waiting.append(tried := Deferred[bool]())
        self._try_in(0)
        return tried

    def _try_in(self, seconds: float) -> None:
        if not self._is_due:
            self._is_due = True
            self._clock.callLater(max(seconds, self._pace.delay(self._clock.seconds())), self._try)

    def _try(self) -> None:
        self._pace.spend(self._clock.seconds())
        self._syncer.scrub().addCallback(self._tried)

    def _tried(self, is_done: bool) -> None:
        """A scrub's last step is on this thread, so it covers whatever was deleted meanwhile."""
        waiting, self._waiting, self._is_due = self._waiting, [], False
        if not is_done:
            self._try_in(RETRY_SECONDS)
        for tried in waiting:
            tried.callback(is_done)


class Eraser:
    def __init__(
        self, logs: Logs, syncer: Syncer, clock: IReactorTime, keep_seconds: float
    ) -> None:
        self._logs, self._scrubber, self._clock = logs, Scrubber(syncer, clock), clock
        self.keep_seconds = keep_seconds
        self._timer: IDelayedCall | None = None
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
                return
            if self._owes_scrub:
                self._owes_scrub = False
                self._scrubber.scrub()
            if game:
                self._look_in(left + self.keep_seconds * SLACK)
        except StorageError:
            self._look_in(RETRY_SECONDS)
