"""Holding a connection's lines until its budget allows them."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall

from mafia_irc.limits import WAITING_LINES
from mafia_irc.limits.rates import RateLimiter
from mafia_irc.limits.scheduler import Scheduler


def _discard(line: bytes) -> None:
    pass


class Pacer:
    """Passes lines on in order."""

    __slots__ = (
        "_address",
        "_after_all",
        "_after_hold",
        "_holds",
        "_run",
        "_scheduler",
        "_timer",
        "_waiting",
        "budget",
    )

    def __init__(
        self, scheduler: Scheduler, address: str, budget: RateLimiter, run: Callable[[bytes], None]
    ) -> None:
        self.budget = budget
        self._scheduler = scheduler
        self._address = address
        self._run = run
        self._holds = 0
        self._after_hold: Callable[[], None] | None = None
        self._after_all: Callable[[], None] | None = None
        self._waiting: deque[bytes] | None = None
        self._timer: IDelayedCall | None = None

    def offer(self, line: bytes, now: float) -> bool:
        """False if too many lines are waiting already."""
        if self._waiting is not None:
            self._waiting.append(line)
            return len(self._waiting) <= WAITING_LINES
        if not self._holds and self.budget.take(now):
            self._run(line)
        else:
            self._waiting = deque([line])
            self._schedule()
        return True

    def hold(self) -> None:
        """No further line is run before `release`."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        if work := self._after_hold:
            self._after_hold = None
            self.when_not_held(work)
        self._schedule()

    def when_not_held(self, work: Callable[[], None]) -> None:
        if self._holds:
            self._after_hold = work
        else:
            work()

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._holds)

    def when_idle(self, work: Callable[[], None]) -> None:
        """In a turn of its own, once every line has been dealt with."""
        self._after_all = work
        self._schedule()

    def stop(self) -> None:
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
        self._waiting = self._timer = self._after_hold = self._after_all = None
        self._run = _discard  # no cycle is left, so the connection is freed at once

    def _schedule(self) -> None:
        if not self._waiting:
            self._waiting = None
            if self._after_all and not self._holds and self._timer is None:
                self._timer = self._scheduler.clock.callLater(0, self._after_all)
        elif not self._holds and self._timer is None:
            clock, when_due = self._scheduler.clock, self._scheduler.run
            delay = self.budget.delay(clock.seconds())
            self._timer = clock.callLater(delay, when_due, self._address, self._run_next)

    def _run_next(self) -> None:
        self._timer = None
        now = self._scheduler.clock.seconds()
        if self._waiting and not self._holds and self.budget.take(now):
            self._run(self._waiting.popleft())
        self._schedule()
