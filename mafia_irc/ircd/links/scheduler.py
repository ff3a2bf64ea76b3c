"""Who goes first: the address that has lately taken least of the server's time.

Rates bound what one address can ask, but a dozen addresses at their rates can fill a core. So
their work is timed, and whoever is over their share is served between looks at the network. That
slows nobody while the server has time to spare.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush

from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.faults import contained
from mafia_irc.ircd.gate import Gate, origin_of

Work = Callable[[], None]

_ALLOWANCE = limits.PROMPT_WORK_SECONDS / limits.PROMPT_WORK_SHARE


class Scheduler:
    def __init__(self, clock: IReactorTime, gate: Gate) -> None:
        self.clock = clock
        self._gate = gate
        self._rested: dict[str, float] = {}
        """By origin: when its share of the time will have covered what it has taken."""
        self._waiting: dict[str, deque[Work]] = {}
        self._order: list[tuple[float, str]] = []
        """A heap of the origins that wait, the least in debt first."""
        self._is_serving = self._was_busy = False
        self._served = 0.0

    def run(self, host: str, work: Work) -> bool:
        """Whether it was done at once. If not, it will be, after that address's earlier work."""
        origin, now = origin_of(host), self.clock.seconds()
        if origin in self._waiting:
            self._waiting[origin].append(work)
            return False
        if (rested := self._rested.get(origin, now)) > now + _ALLOWANCE:
            if not self._gate.is_exempt(host):
                self._waiting[origin] = deque([work])
                heappush(self._order, (rested, origin))
                self._serve_soon()
                return False
            rested = now  # so that the question is seldom asked
        self._was_busy = True
        self._charge_for(origin, work, now, rested)
        return True

    def prune(self) -> None:
        now = self.clock.seconds()
        self._rested = {origin: time for origin, time in self._rested.items() if time > now}

    def _charge_for(self, origin: str, work: Work, began: float, rested: float) -> None:
        try:
            work()
        finally:
            now = self.clock.seconds()
            debt = (rested - now if rested > now else 0) + (now - began) / limits.PROMPT_WORK_SHARE
            self._rested[origin] = now + min(debt, limits.WORK_REMEMBERED)

    def _serve_soon(self) -> None:
        if self._order and not self._is_serving:
            self._is_serving = True
            self.clock.callLater(0, self._serve)

    def _serve(self) -> None:
        """In a turn of the reactor that had nothing more urgent, or else once in a while."""
        now = self.clock.seconds()
        if not self._was_busy or abs(now - self._served) >= limits.LATE_WORK_EVERY:
            until = now + limits.LATE_WORK_SECONDS
            while self._order and self.clock.seconds() < until:
                self._serve_the_lightest()
            self._served = self.clock.seconds()
        self._is_serving = self._was_busy = False
        self._serve_soon()

    def _serve_the_lightest(self) -> None:
        rested, origin = heappop(self._order)
        line = self._waiting[origin]
        with contained("work that had waited"):
            self._charge_for(origin, line.popleft(), self.clock.seconds(), rested)
        if line:
            heappush(self._order, (self._rested[origin], origin))
        else:
            del self._waiting[origin]
