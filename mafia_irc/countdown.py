"""A timer that can stand still."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

Action = Callable[[], object]


class Countdown:
    """Starts out stopped. A `warning` is how long before the end to call what.

    `veto` is asked just before either call, and may stop the timer instead.
    """

    def __init__(
        self,
        clock: IReactorTime,
        seconds: float,
        expire: Action,
        warning: tuple[float, Action] | None = None,
        veto: Callable[[], bool] = bool,
    ) -> None:
        self._clock = clock
        self._left = seconds
        self._expire = expire
        self._warning = warning
        self._veto = veto
        self._deadline = 0.0
        self._call: IDelayedCall | None = None

    @property
    def left(self) -> float:
        if self._call is None:
            return self._left
        return max(0.0, self._deadline - self._clock.seconds())

    @property
    def lateness(self) -> float:
        return self._clock.seconds() - self._call.getTime() if self._call else 0

    def run(self) -> None:
        if self._call is None:
            self._deadline = self._clock.seconds() + self._left
            self._schedule()

    def stop(self) -> None:
        if self._call is not None:
            self._left = self.left
            if self._call.active():
                self._call.cancel()
            self._call = None

    def _schedule(self) -> None:
        due = self._deadline - (self._warning[0] if self._warning else 0)
        self._call = self._clock.callLater(max(0.0, due - self._clock.seconds()), self._fire)

    def _fire(self) -> None:
        if self._veto():
            return
        if self._warning:
            (_, warn), self._warning = self._warning, None
            self._schedule()
            warn()
        else:
            self._call, self._left = None, 0
            self._expire()
