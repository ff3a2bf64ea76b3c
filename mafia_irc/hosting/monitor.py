"""The timers that keep the server's `Health` up to date.

A move that cannot be stored changes nothing here, or `/health` would show that someone has acted.
"""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from mafia_irc import limits
from mafia_irc.ircd.server import Server
from mafia_irc.limits.rates import RateLimiter
from mafia_irc.store.errors import StorageError
from mafia_irc.store.probe import disk_warning, write_probe

_log = Logger(namespace="mafia")


class Monitor:
    def __init__(self, server: Server, cpu_seconds: Callable[[], float]) -> None:
        """`cpu_seconds` is what the reactor's thread has used."""
        self._server, self._health, self._clock = server, server.health, server.clock
        self._cpu_seconds = cpu_seconds
        self._sampled = self._clock.seconds(), self._worked()
        self._unsynced: tuple[int, float] | None = None  # a probe's sync, and since when
        self._disk_warnings = RateLimiter(1, limits.DISK_WARNING_EVERY)
        self._overload_warnings = RateLimiter(1, limits.SECONDS_PER_COMPLAINT)
        self._lag_timer: IDelayedCall = self._clock.callLater(0, self._time_the_lag)
        self._probe_timer: IDelayedCall = self._clock.callLater(0, self._probe)

    def stop(self) -> None:
        self._lag_timer.cancel()
        self._probe_timer.cancel()

    def _worked(self) -> float:
        """What visitors do with spare time is left out, or they could have games turned away."""
        return self._cpu_seconds() - self._server.scheduler.spare_seconds

    def _time_the_lag(self) -> None:
        now, worked = self._clock.seconds(), self._worked()
        (then, before), self._sampled = self._sampled, (now, worked)
        load = (worked - before) / max(now - then, limits.LAG_EVERY)
        self._health.note_lag(max(0, now - self._lag_timer.getTime()), load)
        self._lag_timer = self._clock.callLater(limits.LAG_EVERY, self._time_the_lag)
        if self._health.is_overloaded and self._overload_warnings.take(now):
            _log.warn("The server is too busy, and is turning new games away.")

    def _probe(self) -> None:
        self._probe_timer = self._clock.callLater(limits.PROBE_EVERY, self._probe)
        now, failure = self._clock.seconds(), self._try_storage()
        if failure and self._health.is_storage_up:
            _log.error("Storage is failing: {why}", why=failure)
        elif not (failure or self._health.is_storage_up):
            _log.info("Storage works again.")
        self._health.is_storage_up = not failure
        warning = disk_warning(self._server.database.path)
        self._health.is_disk_nearly_full = bool(warning)
        if warning and self._disk_warnings.take(now):
            _log.warn("Warning: {warning}.", warning=warning)

    def _try_storage(self) -> str | None:
        """What is wrong with it. No probe is written until the last one is on the disk."""
        syncer, now = self._server.syncer, self._clock.seconds()
        if self._unsynced and syncer.done < self._unsynced[0]:
            is_stuck = now - self._unsynced[1] >= limits.PROBE_WITHIN
            return "the disk does not finish writing" if is_stuck else None
        try:
            write_probe(self._server.database)
        except StorageError as error:
            return str(error)
        self._unsynced = syncer.request(), now
        return None
