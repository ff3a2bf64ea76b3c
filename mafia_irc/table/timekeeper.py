"""The timers that a game runs on."""

from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IReactorTime

from mafia_irc.countdown import Action, Countdown
from mafia_irc.people.presence import Graces

EARLIEST_REMINDER = 30

# A timer that is late by a third of the phase, within these bounds, means that the machine slept.
OVERSLEPT_SECONDS = (2, 10)


class Timekeeper:
    """One timer for the phase, one that ends a standstill, and the graces of those who are missed.

    It starts held. While it is held, the phase and the graces stand still. If the machine has
    slept through a timer, it holds itself and calls `woke` in that timer's place.
    """

    def __init__(self, clock: IReactorTime, graces: Graces, woke: Action, gave_up: Action) -> None:
        self._clock, self._graces = clock, graces
        self._woke, self._gave_up = woke, gave_up
        self._phase = Countdown(clock, 0, bool)
        self._hold: Countdown | None = None
        self._missed: dict[int, int] = {}  # holders, by seat
        self._overdue: set[int] = set()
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
        return sorted(self._missed)

    @property
    def overdue(self) -> list[int]:
        return sorted(self._overdue)

    def time_phase(
        self, seconds: float, expire: Action, remind: Callable[[float], None] | None
    ) -> None:
        notice = round(min(seconds / 3, EARLIEST_REMINDER), 3)
        warning = (notice, partial(remind, notice)) if notice and remind else None
        self._tolerance = max(OVERSLEPT_SECONDS[0], min(notice, OVERSLEPT_SECONDS[1]))
        self._phase.stop()
        self._phase = Countdown(self._clock, seconds, expire, warning, veto=self.check_for_sleep)
        if not self.is_held:
            self._phase.run()

    def wait_for(self, seat: int, holder: int, *, afresh: bool = False) -> None:
        self.stop_waiting(seat)
        self._missed[seat] = holder
        self._graces.begin(holder, self, partial(self._give_up, seat))
        if afresh:
            self._graces.restart(holder)
        if self.is_held:
            self._graces.hold(holder)

    def stop_waiting(self, seat: int) -> None:
        if seat in self._missed:
            self._graces.end(self._missed.pop(seat), self)
            self._overdue.discard(seat)

    def hold(self, seconds: float, expire: Action) -> None:
        self.stop()
        self._hold = Countdown(self._clock, seconds, expire, veto=self.check_for_sleep)
        self._hold.run()

    def release(self) -> None:
        self.stop()
        self.is_held = False
        self._phase.run()
        for holder in self._missed.values():
            self._graces.release(holder)

    def stop(self) -> None:
        self.is_held = True
        self._phase.stop()
        if self._hold:
            self._hold.stop()
        self._hold = None
        for holder in self._missed.values():
            self._graces.hold(holder)

    def close(self) -> None:
        """Stop for good, and let go of every action."""
        self.stop()
        self._woke = self._gave_up = bool
        self._phase = Countdown(self._clock, 0, bool)
        for seat in self.away:
            self.stop_waiting(seat)

    def check_for_sleep(self, lateness: float = 0) -> bool:
        held_late = self._hold.lateness if self._hold else 0
        if max(lateness, self._phase.lateness, held_late) < self._tolerance:
            return False
        self.stop()
        self._woke()
        return True

    def _give_up(self, seat: int, lateness: float) -> None:
        if seat in self._missed and not self.check_for_sleep(lateness):
            # Those lost at the same moment are given up together.
            self._overdue.update(
                s for s, holder in self._missed.items() if self._graces.is_over(holder)
            )
            self._gave_up()
