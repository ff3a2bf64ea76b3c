"""The people whose connection is lost, and who are being waited for."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.ircd.model import User
from mafia_irc.limits import CROWD_PER_LINE, SECONDS_PER_CROWD
from mafia_irc.limits.settings import Limits


class _Absence(NamedTuple):
    stay: float
    """How long they had been on the server."""
    give_up: Callable[[], None]
    timer: IDelayedCall


class Absences:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._away: dict[User, _Absence] = {}
        self._by_origin: dict[str, dict[User, _Absence]] = {}
        self._last_crowded_end = 0.0

    def __iter__(self) -> Iterator[User]:
        return iter(list(self._away))

    def make_room_for(self, user: User, limits: Limits) -> bool:
        """As many may be away as may be connected.

        At a full address the shortest stay gives way, so a loop of visits crowds no player out.
        """
        neighbours = self._by_origin.get(user.origin, {}).values()
        if len(neighbours) >= limits.connections_per_address and not user.is_exempt:
            briefest = min(neighbours, key=lambda absence: absence.stay)
            if briefest.stay >= self._clock.seconds() - user.since:
                return False
            briefest.give_up()
        return len(self._away) < limits.connections

    def begin(self, user: User, seconds: float, give_up: Callable[[], None]) -> None:
        """`give_up` must call `end`."""
        user.is_away = True
        seconds = self._staggered(user, seconds)
        stay, timer = self._clock.seconds() - user.since, self._clock.callLater(seconds, give_up)
        self._away[user] = _Absence(stay, give_up, timer)
        self._by_origin.setdefault(user.origin, {})[user] = self._away[user]

    def _staggered(self, user: User, seconds: float) -> float:
        """Each who leaves a crowd is shown to all of it, so those lost together leave in turn."""
        readers = sum(len(channel.members) for channel in user.channels.values())
        if readers < CROWD_PER_LINE:
            return seconds
        now, gap = self._clock.seconds(), SECONDS_PER_CROWD * readers / CROWD_PER_LINE
        self._last_crowded_end = max(now + seconds, self._last_crowded_end + gap)
        return self._last_crowded_end - now

    def end(self, user: User) -> None:
        absence = self._away.pop(user, None)
        if absence is None:
            return
        user.is_away = False
        if absence.timer.active():
            absence.timer.cancel()
        del self._by_origin[user.origin][user]
        if not self._by_origin[user.origin]:
            del self._by_origin[user.origin]
