"""The people whose connection is lost, and who are being waited for."""

from collections import Counter
from collections.abc import Callable, Iterator

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.ircd.model import User
from mafia_irc.ircd.settings import Limits


class Absences:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._timers: dict[User, IDelayedCall] = {}
        self._by_origin: Counter[str] = Counter()

    def __iter__(self) -> Iterator[User]:
        return iter(list(self._timers))

    def have_room_for(self, user: User, limits: Limits) -> bool:
        """As many may be away as may be connected."""
        is_crowded = self._by_origin[user.origin] >= limits.connections_per_address
        return len(self._timers) < limits.connections and (user.is_exempt or not is_crowded)

    def begin(self, user: User, seconds: float, give_up: Callable[[], None]) -> None:
        user.is_away = True
        self._timers[user] = self._clock.callLater(seconds, give_up)
        self._by_origin[user.origin] += 1

    def end(self, user: User) -> None:
        timer = self._timers.pop(user, None)
        if timer is None:
            return
        user.is_away = False
        if timer.active():
            timer.cancel()
        self._by_origin[user.origin] -= 1
        if not self._by_origin[user.origin]:
            del self._by_origin[user.origin]
