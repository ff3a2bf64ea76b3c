"""How the server is doing. It is measured by timers, so that none of it follows from a secret."""

from collections import deque
from collections.abc import Collection
from math import inf
from statistics import median

from mafia_irc import limits


class Health:
    def __init__(self) -> None:
        self.is_storage_up = True
        self.is_disk_nearly_full = False
        self.games: Collection[int] = ()
        """Those that are running."""
        self.games_turned_away = 0
        self._most_games = inf
        self._lags: deque[float] = deque([0] * limits.LAG_SAMPLES, maxlen=limits.LAG_SAMPLES)

    @property
    def lag(self) -> float:
        """How many seconds late a timer has usually been, of late. One stall does not move it."""
        return median(self._lags)

    @property
    def is_overloaded(self) -> bool:
        return len(self.games) >= self._most_games

    def note_lag(self, seconds: float) -> None:
        """Lag shows how many games are too many. That number then rises slowly.

        A game costs little at first. If the end of the lag let in all who had waited, they would
        overload the server again before it could tell.
        """
        self._lags.append(seconds)
        most, running = self._most_games, len(self.games)
        if self.lag > limits.MOST_LAG:
            most = max(limits.GAMES_ALWAYS_HELD, min(most, running * limits.SHARE_HELD_AFTER_LAG))
        else:
            most += max(1, most * limits.REGAINED_PER_SECOND) * limits.LAG_EVERY
        self._most_games = inf if most > 2 * running + limits.GAMES_ALWAYS_HELD else most
