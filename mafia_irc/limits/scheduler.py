"""Who goes first: the address that has lately taken least of the server's time.

Rates bound what one address can ask, but a dozen addresses at their rates can fill a core. So
their work is timed, and whoever is over their share is served between looks at the network. That
slows nobody until such work has taken half the core for a while.
"""

from functools import partial

from twisted.internet.interfaces import IReactorTime

from mafia_irc import limits
from mafia_irc.faults import contained
from mafia_irc.limits.addresses import AddressLimits, origin_of
from mafia_irc.limits.queues import FairQueue, Work
from mafia_irc.limits.rates import KeyedRateLimiter, RateLimiter


class Scheduler:
    def __init__(self, clock: IReactorTime, address_limits: AddressLimits) -> None:
        self.clock = clock
        self._address_limits = address_limits
        share = limits.PROMPT_WORK_SECONDS, 1 / limits.PROMPT_WORK_SHARE
        self._shares = KeyedRateLimiter(clock, *share)
        """By origin, in seconds of work."""
        self._queue = FairQueue(debt=lambda origin: self._shares[origin].full_at)
        self._stamina = RateLimiter(limits.LATE_WORK_AT_ONCE, 1 / limits.LATE_WORK_SHARE)
        """For all that has had to wait. It must not fill the core: games wait for other threads."""
        self._is_serving = self._was_busy = False
        self._served = 0.0
        self.spare_seconds = 0.0
        """How long it has spent on work that had to wait, and so gives way to games."""

    def run(self, host: str, work: Work) -> bool:
        """Whether it was done at once. If not, it will be, after that address's earlier work."""
        origin, now = origin_of(host), self.clock.seconds()
        share = self._shares[origin]
        if origin in self._queue.waiting or (share.full_at > now and share.delay(now, 0)):
            if origin in self._queue.waiting or not self._address_limits.is_exempt(host):
                self._queue.add(origin, partial(self._run_late, origin, work))
                self._serve_soon()
                return False
            share.full_at = now  # so that the question is seldom asked
        self._was_busy = True
        self._charge_for(share, work, now)
        return True

    def prune(self) -> None:
        self._shares.prune()

    def _charge_for(self, share: RateLimiter, work: Work, began: float) -> None:
        try:
            work()
        finally:
            now = self.clock.seconds()
            share.spend(now, now - began)
            if share.full_at > now + limits.WORK_REMEMBERED:
                share.full_at = now + limits.WORK_REMEMBERED

    def _run_late(self, origin: str, work: Work) -> None:
        with contained("work that had waited"):
            self._charge_for(self._shares[origin], work, self.clock.seconds())

    def _serve_soon(self) -> None:
        if self._queue.waiting and not self._is_serving:
            self._is_serving = True
            self.clock.callLater(self._stamina.delay(self.clock.seconds(), 0), self._serve)

    def _serve(self) -> None:
        """In a turn of the reactor that had nothing more urgent, or else once in a while."""
        now = self.clock.seconds()
        if not self._was_busy or now - self._served >= limits.LATE_WORK_EVERY:
            until = now + limits.LATE_WORK_SECONDS
            while self._queue.waiting and self.clock.seconds() < until:
                self._queue.run_next()
            self._served = self.clock.seconds()
            self.spare_seconds += self._served - now
            self._stamina.spend(now, self._served - now)
        self._is_serving = self._was_busy = False
        self._serve_soon()
