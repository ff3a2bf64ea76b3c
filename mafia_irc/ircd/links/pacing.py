"""Holding a connection to its rate of lines."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.ircd.limits import BURST_LINES, WAITING_LINES


def _discard(line: bytes) -> None:
    pass


class Pacer:
    """Passes lines on in order: a burst at once, then one per `interval`."""

    __slots__ = ("_clock", "_rested", "_run", "_timer", "_waiting", "interval")

    def __init__(self, clock: IReactorTime, run: Callable[[bytes], None]) -> None:
        self.interval = 0.0
        self._clock = clock
        self._run = run
        self._rested = 0.0
        """When a whole burst will be allowed again."""
        self._waiting: deque[bytes] | None = None
        self._timer: IDelayedCall | None = None

    def offer(self, line: bytes, now: float) -> bool:
        """False if too many lines are waiting already."""
        if self._waiting is not None:
            self._waiting.append(line)
            return len(self._waiting) <= WAITING_LINES
        if self._delay(now) > 0:
            self._waiting = deque([line])
            self._timer = self._clock.callLater(self._delay(now), self._release)
        else:
            self._rested = max(self._rested, now) + self.interval
            self._run(line)
        return True

    def charge(self, lines: int) -> None:
        """Count the line being run as that many more."""
        self._rested += lines * self.interval

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._waiting = self._timer = None
        self._run = _discard  # no cycle is left, so the connection is freed at once

    def _delay(self, now: float) -> float:
        return self._rested - now - (BURST_LINES - 1) * self.interval if self.interval else 0

    def _release(self) -> None:
        self._timer = None
        if self._waiting:
            self._rested += self.interval
            self._run(self._waiting.popleft())
        if self._waiting:
            delay = max(0, self._delay(self._clock.seconds()))
            self._timer = self._clock.callLater(delay, self._release)
        else:
            self._waiting = None
