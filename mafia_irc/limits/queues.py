"""The fair queue, in which a crowd at one address holds no other up, and a lock made of it."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count

from twisted.internet.defer import Deferred

Work = Callable[[], object]


class FairQueue:
    """Each key's work is done in order. The key of least `debt` is next; equals take turns."""

    def __init__(self, debt: Callable[[str], float] = lambda key: 0) -> None:
        self.waiting: dict[str, deque[Work]] = {}
        self._debt = debt
        self._heap: list[tuple[float, int, str]] = []
        self._arrivals = count()

    def add(self, key: str, work: Work) -> None:
        if key not in self.waiting:
            self.waiting[key] = deque()
            self._line_up(key)
        self.waiting[key].append(work)

    def run_next(self) -> None:
        """The work may add more, but must not call this."""
        *_, key = heappop(self._heap)
        try:
            self.waiting[key].popleft()()
        finally:
            if self.waiting[key]:
                self._line_up(key)
            else:
                del self.waiting[key]

    def _line_up(self, key: str) -> None:
        heappush(self._heap, (self._debt(key), next(self._arrivals), key))


class FairLock:
    """One holder at a time. Those who wait for it do so in a `FairQueue`."""

    def __init__(self) -> None:
        self.is_held = self._is_passing = False
        self._queue = FairQueue()

    def acquire(self, key: str, then: Work) -> None:
        """Calls `then`, now or later, with the lock held until `release`."""
        self._queue.add(key, then)
        self._pass_on()

    def release(self) -> None:
        self.is_held = False
        self._pass_on()

    @asynccontextmanager
    async def held_by(self, key: str) -> AsyncIterator[None]:
        acquired: Deferred[None] = Deferred()
        self.acquire(key, lambda: acquired.callback(None))
        await acquired
        try:
            yield
        finally:
            self.release()

    def _pass_on(self) -> None:
        if self._is_passing:  # it was released at once: loop, and do not recurse
            return
        self._is_passing = True
        try:
            while self._queue.waiting and not self.is_held:
                self.is_held = True
                self._queue.run_next()
        finally:
            self._is_passing = False
