"""Who is on the server, and the one timer by which anyone who is missing is waited for."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from mafia_irc.countdown import Countdown
from mafia_irc.faults import contained
from mafia_irc.limits import CROWD_PER_LINE, SECONDS_PER_CROWD
from mafia_irc.limits.settings import Limits
from mafia_irc.people.player import Player

GiveUp = Callable[[float], None]
"""Takes how many seconds late the timer was, which shows whether the machine has slept."""


class _Grace(NamedTuple):
    timer: Countdown
    waiters: dict[Hashable, GiveUp]


class Graces:
    """A missing player has one grace, whoever waits for them: the server, their game, or both."""

    def __init__(self, clock: IReactorTime, seconds: float = 180) -> None:
        self._clock = clock
        self.seconds = seconds
        self._running: dict[int, _Grace] = {}

    def begin(self, player: int, waiter: Hashable, give_up: GiveUp, extra: float = 0) -> None:
        """Or join the one that is running."""
        if player not in self._running:
            self.restart(player, extra)
        self._running[player].waiters[waiter] = give_up

    def restart(self, player: int, extra: float = 0) -> None:
        timer, waiters = self._running.get(player) or (None, {})
        if timer:
            timer.stop()
        run_out = partial(self._run_out, player)
        timer = Countdown(self._clock, self.seconds + extra, bool, veto=run_out)
        self._running[player] = _Grace(timer, waiters)
        timer.run()

    def end(self, player: int, waiter: Hashable) -> None:
        if (grace := self._running.get(player)) and grace.waiters.pop(waiter, None):
            grace.timer.run()  # it may have been that waiter who held it
            if not grace.waiters:
                self._running.pop(player).timer.stop()

    def is_over(self, player: int) -> bool:
        return player not in self._running or self._running[player].timer.left == 0

    def hold(self, player: int) -> None:
        if grace := self._running.get(player):
            grace.timer.stop()

    def release(self, player: int) -> None:
        if grace := self._running.get(player):
            grace.timer.run()

    def _run_out(self, player: int) -> bool:
        timer, waiters = self._running.pop(player)
        lateness = timer.lateness
        timer.stop()
        for give_up in waiters.values():
            with contained("the end of a grace"):
                give_up(lateness)
        return True


class Presence:
    """`drop` takes someone off the server, and must call `leave`."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self.graces = Graces(clock)
        self._here: dict[int, tuple[Player, float]] = {}  # and since when
        self._away: dict[str, dict[Player, tuple[float, Callable[[], None]]]] = {}  # by origin
        self._away_count = 0
        self._last_crowded_end = 0.0

    def __len__(self) -> int:
        return len(self._here)

    def get(self, player: int) -> Player | None:
        return self._here[player][0] if player in self._here else None

    def enter(self, player: Player) -> None:
        self._here[player.id] = player, self._clock.seconds()

    def leave(self, player: Player) -> None:
        self.stop_waiting(player)
        self._here.pop(player.id, None)

    def wait_for(
        self, player: Player, drop: Callable[[], None], limits: Limits, readers: int
    ) -> bool:
        """False if they will not be waited for. `readers` will be told when they are given up."""
        stay = self._clock.seconds() - self._here[player.id][1]
        if not (
            player.can_come_back and self.graces.seconds and self._make_room(player, stay, limits)
        ):
            return False
        player.is_away = True
        self._away.setdefault(player.origin, {})[player] = stay, drop
        self._away_count += 1
        self.graces.begin(player.id, self, lambda _lateness: drop(), self._stagger(readers))
        return True

    def stop_waiting(self, player: Player) -> None:
        if player.is_away:
            player.is_away = False
            self.graces.end(player.id, self)
            self._away_count -= 1
            del self._away[player.origin][player]
            if not self._away[player.origin]:
                del self._away[player.origin]

    def _make_room(self, player: Player, stay: float, limits: Limits) -> bool:
        """As many may be away as may be connected.

        At a full address the shortest stay gives way, so a loop of visits crowds no player out.
        """
        neighbours = self._away.get(player.origin, {}).values()
        if len(neighbours) >= limits.connections_per_address and not player.is_exempt:
            briefest, drop = min(neighbours, key=lambda absence: absence[0])
            if briefest >= stay:
                return False
            drop()
        return self._away_count < limits.connections

    def _stagger(self, readers: int) -> float:
        """Each who leaves a crowd is shown to all of it, so those lost together leave in turn."""
        if readers < CROWD_PER_LINE:
            return 0
        due = self._clock.seconds() + self.graces.seconds
        gap = SECONDS_PER_CROWD * readers / CROWD_PER_LINE
        self._last_crowded_end = max(due, self._last_crowded_end + gap)
        return self._last_crowded_end - due
