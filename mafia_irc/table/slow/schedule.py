"""When a slow game's reminders and prods are due. It has no timer, and no clock but the phase's."""

from collections.abc import Collection, Iterator
from math import inf

import msgspec

from mafia_irc.game.rules import HOUR

_EARLY = 0.01  # a timer can fire a little before its time


class Schedule(msgspec.Struct):
    """It is stored, and everything in it is public.

    Time is told by the seconds that the phase has left, so a pause counts for nothing.
    """

    left: float = 0
    reminded: float = 0
    """What was left at the last reminder, or when the deadline was set."""
    silent: dict[int, float] = {}
    """By seat: for how many seconds of daytime it has done nothing in public."""
    prodded: set[int] = set()

    def run_until(self, left: float, counted: Collection[int]) -> None:
        """`counted` are the seats that could have spoken or voted meanwhile."""
        for seat in counted:
            self.silent[seat] = self.silent.get(seat, 0) + max(0, self.left - left)
        self.left = left

    def heard(self, seat: int) -> None:
        self.silent.pop(seat, None)
        self.prodded.discard(seat)

    def take_reminder(self, length: float) -> float | None:
        """The seconds that it tells of, if one is due in a phase of that length."""
        due = [mark for mark in self._marks(length) if self.left <= mark + _EARLY]
        if not due:
            return None
        self.reminded = mark = min(due)
        return mark if mark - self.left < 1 else self.left

    def take_prods(self, seats: Collection[int], idle: float) -> list[int]:
        due = [seat for seat in self.silent_for(seats, idle) if seat not in self.prodded]
        self.prodded.update(due)
        return due

    def silent_for(self, seats: Collection[int], seconds: float) -> list[int]:
        return [seat for seat in seats if self.silent.get(seat, 0) >= seconds - _EARLY]

    def wait(self, length: float, counted: Collection[int], idle: float) -> float:
        """Seconds until something is next due."""
        reminders = (self.left - mark for mark in self._marks(length))
        silences = (idle * (1 + (s in self.prodded)) - self.silent.get(s, 0) for s in counted)
        return max(0, min([*reminders, *silences], default=inf))

    def _marks(self, length: float) -> Iterator[float]:
        return (mark for mark in (length / 4, HOUR) if mark < self.reminded)
