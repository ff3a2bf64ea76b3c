"""How the server is doing. It is measured by timers, so that none of it follows from a secret."""

from collections import deque
from math import inf
from statistics import median

from mafia_irc import limits


class Health:
    def __init__(self) -> None:
        self.is_storage_up = True
        self.is_disk_nearly_full = False
        self.is_overloaded = False
        self.games_turned_away = 0
        self._lags: deque[float] = deque([0] * limits.LAG_SAMPLES, maxlen=limits.LAG_SAMPLES)
        self._overloaded_until = -inf

    @property
    def lag(self) -> float:
        """How many seconds late a timer has usually been, of late. One stall does not move it."""
        return median(self._lags)

    def note_lag(self, seconds: float, now: float) -> None:
        self._lags.append(seconds)
        if self.lag > limits.MOST_LAG:
            self._overloaded_until = now + limits.OVERLOAD_LASTS
        self.is_overloaded = now < self._overloaded_until
