"""A game's timers: one for the phase, one for each absent seat, and one that ends a standstill."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from mafia_irc.bot.tables.countdown import Countdown

EARLIEST_REMINDER = 30

Action = Callable[[], object]


class Timekeeper:
    """It starts held. While it is held, the phase and the graces stand still."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._phase = Countdown(clock, 0, lambda: None)
        self._graces: dict[int, Countdown] = {}
        self._hold: Countdown | None = None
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
        self._phase.stop()
        self._phase = self._started(Countdown(self._clock, seconds, expire, warning))

    def start_grace(self, seat: int, seconds: float, expire: Action) -> None:
        self._graces[seat] = self._started(Countdown(self._clock, seconds, expire))

    def end_grace(self, seat: int) -> None:
        if timer := self._graces.pop(seat, None):
            timer.stop()

    def hold(self, seconds: float, expire: Action) -> None:
        self.stop()
        self._hold = Countdown(self._clock, seconds, expire)
        self._hold.run()

    def release(self) -> None:
        self.stop()
        self.is_held = False
        for timer in (self._phase, *self._graces.values()):
            timer.run()

    def stop(self) -> None:
        self.is_held = True
        for timer in (self._hold, self._phase, *self._graces.values()):
            if timer:
                timer.stop()
        self._hold = None

    def _started(self, timer: Countdown) -> Countdown:
        if not self.is_held:
            timer.run()
        return timer
