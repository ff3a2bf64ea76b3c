"""Timers that can stand still, and the ones that a game runs on."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

EARLIEST_REMINDER = 30

# A timer that is late by a third of the phase, within these bounds, means that the machine slept.
OVERSLEPT_SECONDS = (2, 10)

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


class Timekeeper:
    """One timer for the phase, one for each absent seat, and one that ends a standstill.

    It starts held. While it is held, the phase and the graces stand still. If the machine has
    slept through a timer, it holds itself and calls `woke` in that timer's place.
    """

    def __init__(self, clock: IReactorTime, woke: Action) -> None:
        self._clock = clock
        self._woke = woke
        self._phase = Countdown(clock, 0, lambda: None)
        self._graces: dict[int, Countdown] = {}
        self._hold: Countdown | None = None
        self._tolerance: float = OVERSLEPT_SECONDS[1]
        self.is_held = True

    @property
    def phase_left(self) -> float:
        return round(self._phase.left, 3)

    @property
    def hold_left(self) -> float:
        return self._hold.left if self._hold else 0

    @property
    def away(self) -> list[int]:
        return sorted(self._graces)

    @property
    def overdue(self) -> list[int]:
        return [seat for seat in self.away if self._graces[seat].left == 0]

    def time_phase(self, seconds: float, expire: Action, remind: Callable[[float], None]) -> None:
        notice = round(min(seconds / 3, EARLIEST_REMINDER), 3)
        warning = (notice, lambda: remind(notice)) if notice else None
        self._tolerance = max(OVERSLEPT_SECONDS[0], min(notice, OVERSLEPT_SECONDS[1]))
        self._phase.stop()
        self._phase = self._timer(seconds, expire, warning)

    def start_grace(self, seat: int, seconds: float, expire: Action) -> None:
        self.end_grace(seat)
        self._graces[seat] = self._timer(seconds, expire)

    def end_grace(self, seat: int) -> None:
        if timer := self._graces.pop(seat, None):
            timer.stop()

    def hold(self, seconds: float, expire: Action) -> None:
        self.stop()
        self._hold = self._timer(seconds, expire)
        self._hold.run()

    def release(self) -> None:
        self.stop()
        self.is_held = False
        for timer in self._timers():
            timer.run()

    def stop(self) -> None:
        self.is_held = True
        for timer in self._timers():
            timer.stop()
        self._hold = None

    def close(self) -> None:
        """Stop for good, and let go of every action."""
        self.stop()
        self._woke = bool
        self._phase = Countdown(self._clock, 0, bool)
        self._graces.clear()

    def check_for_sleep(self) -> bool:
        if all(timer.lateness < self._tolerance for timer in self._timers()):
            return False
        self.stop()
        self._woke()
        return True

    def _timers(self) -> list[Countdown]:
        return [*filter(None, [self._hold]), self._phase, *self._graces.values()]

    def _timer(
        self, seconds: float, expire: Action, warning: tuple[float, Action] | None = None
    ) -> Countdown:
        timer = Countdown(self._clock, seconds, expire, warning, veto=self.check_for_sleep)
        if not self.is_held:
            timer.run()
        return timer
