"""How the server is doing. It is measured by timers, so that none of it follows from a secret."""

from collections import deque
from collections.abc import Collection
from math import inf
from statistics import fmean, median

from mafia_irc import limits


class Health:
    def __init__(self) -> None:
        self.is_storage_up = True
        self.is_disk_nearly_full = False
        self.games: Collection[int] = ()
        """Those that are running."""
        self.games_turned_away = 0
        self._most_games, self._has_lagged = inf, False
        self._lags: deque[float] = deque([0] * limits.LAG_SAMPLES, maxlen=limits.LAG_SAMPLES)
        self._loads = deque([0.0] * limits.LAG_SAMPLES, maxlen=limits.LAG_SAMPLES)

    @property
    def lag(self) -> float:
        """How many seconds late a timer has usually been, of late. One stall does not move it."""
        return median(self._lags)

    @property
    def is_overloaded(self) -> bool:
        return len(self.games) >= self._most_games

    def note_lag(self, seconds: float, load: float = 0) -> None:
        """A high load limits how fast the games may grow in number, and lag cuts that number.

        A game costs little at first. If all who asked were let in until the server lagged, or as
        soon as it stopped, they would overload it before it could tell.
        """
        self._lags.append(seconds)
        self._loads.append(load)
        most, running, load = self._most_games, len(self.games), fmean(self._loads)
        if self.lag > limits.MOST_LAG:
            most, self._has_lagged = min(most, running * limits.SHARE_HELD_AFTER_LAG), True
        elif load > (limits.EASY_LOAD if most == inf else limits.MOST_LOAD):
            most = min(most, running)
        elif load < limits.LIGHT_LOAD:  # whatever the trouble was, it is not these games
            most, self._has_lagged = inf, False
        elif most < inf:
            growth = limits.GROWTH_PER_SPARE_LOAD * (limits.MOST_LOAD - load)
            growth = limits.REGAINED_PER_SECOND if self._has_lagged else growth
            most += max(1, most * growth) * limits.LAG_EVERY
        self._most_games = max(most, limits.GAMES_ALWAYS_HELD)
