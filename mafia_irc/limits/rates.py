"""The rate limiter: a token bucket, kept as the one time at which it will be full again."""

from collections.abc import Hashable

from twisted.internet.interfaces import IReactorTime

_INSTANT = 1e-6  # a timer can fire this much early, by rounding


class RateLimiter:
    """Allows `burst` at once, then one every `interval` seconds. An interval of 0 is no limit."""

    __slots__ = ("burst", "full_at", "interval")

    def __init__(self, burst: float, interval: float, full_at: float = 0) -> None:
        self.burst = burst
        self.interval = interval
        self.full_at = full_at

    def delay(self, now: float, amount: float = 1) -> float:
        """Seconds until that much is allowed."""
        wait = self.full_at - now - (self.burst - amount) * self.interval
        return wait if self.interval and wait > _INSTANT else 0

    def spend(self, now: float, amount: float = 1) -> None:
        """Counts it, allowed or not."""
        self.full_at = (self.full_at if self.full_at > now else now) + amount * self.interval

    def take(self, now: float, amount: float = 1) -> bool:
        """Counts it, if it is allowed."""
        if self.full_at <= now and amount <= self.burst:  # as for nearly every line of chat
            self.full_at = now + amount * self.interval
        elif self.delay(now, amount):
            return False
        else:
            self.spend(now, amount)
        return True


class KeyedRateLimiter:
    """A `RateLimiter` for each key, such as an address. `prune` forgets those that are full."""

    def __init__(self, clock: IReactorTime, burst: float, interval: float) -> None:
        self._clock = clock
        self._rate = burst, interval
        self._limiters: dict[Hashable, RateLimiter] = {}

    def __len__(self) -> int:
        return len(self._limiters)

    def __getitem__(self, key: Hashable) -> RateLimiter:
        limiter = self._limiters.get(key)
        if limiter is None:
            limiter = self._limiters[key] = RateLimiter(*self._rate)
        return limiter

    def delay(self, key: Hashable, amount: float = 1) -> float:
        limiter = self._limiters.get(key)
        return limiter.delay(self._clock.seconds(), amount) if limiter else 0

    def allows(self, key: Hashable) -> bool:
        return not self.delay(key)

    def spend(self, key: Hashable, amount: float = 1) -> None:
        self[key].spend(self._clock.seconds(), amount)

    def take(self, key: Hashable, amount: float = 1) -> bool:
        return self[key].take(self._clock.seconds(), amount)

    def prune(self) -> None:
        now = self._clock.seconds()
        self._limiters = {key: each for key, each in self._limiters.items() if each.full_at > now}
