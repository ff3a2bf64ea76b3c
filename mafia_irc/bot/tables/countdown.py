"""A timer that can be stopped and run again."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime


class Countdown:
    """Starts out stopped. A `warning` is how long before the end to call what."""

    def __init__(
        self,
        clock: IReactorTime,
        seconds: float,
        expire: Callable[[], object],
        warning: tuple[float, Callable[[], object]] | None = None,
    ) -> None:
        self._clock = clock
        self._left = seconds
        self._expire = expire
        self._warning = warning
        self._deadline = 0.0
        self._call: IDelayedCall | None = None

    @property
    def left(self) -> float:
        if self._call is None:
            return self._left
        return max(0.0, self._deadline - self._clock.seconds())

    def run(self) -> None:
        if self._call is None:
            self._deadline = self._clock.seconds() + self._left
            self._schedule()

    def stop(self) -> None:
        if self._call is not None:
            self._left = self.left
            self._call.cancel()
            self._call = None

    def _schedule(self) -> None:
        due = self._deadline - (self._warning[0] if self._warning else 0)
        self._call = self._clock.callLater(max(0.0, due - self._clock.seconds()), self._fire)

    def _fire(self) -> None:
        if self._warning:
            (_, warn), self._warning = self._warning, None
            self._schedule()
            warn()
        else:
            self._call, self._left = None, 0
            self._expire()
