"""Computer players that are not made until they are needed."""

from collections.abc import Callable, Sequence
from operator import methodcaller

from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.computer.recall import Line
from mafia_irc.game.events import Ended, Event

MOST_UNLEARNED = 500  # events and lines, so that waking them holds no table up


class DormantComputers:
    """Teaching them a game is much of the work of running it, and most games have none."""

    def __init__(self, make: Callable[[], ComputerPlayers]) -> None:
        self._make = make
        self._players: ComputerPlayers | None = None
        self._is_held = True
        self._unlearned: list[Callable[[ComputerPlayers], None]] = []

    def wake(self) -> ComputerPlayers:
        if self._players is None:
            self._players = self._make()
            for teach in self._unlearned:
                teach(self._players)
            self._unlearned.clear()
            if not self._is_held:
                self._players.release()
        return self._players

    def restore(self, events: Sequence[Event], talk: Callable[[], Sequence[Line]]) -> None:
        self._unlearned.append(lambda players: players.restore(events, talk()))

    def deliver(self, event: Event) -> None:
        self._teach(methodcaller("deliver", event))

    def overhear(self, speaker: int, text: str) -> None:
        self._teach(methodcaller("overhear", speaker, text))

    def overhear_plot(self, speaker: int, text: str) -> None:
        self._teach(methodcaller("overhear_plot", speaker, text))

    def sign_off(self, ending: Ended) -> None:
        if self._players:
            self._players.sign_off(ending)

    def hold(self) -> None:
        self._is_held = True
        if self._players:
            self._players.hold()

    def release(self) -> None:
        self._is_held = False
        if self._players:
            self._players.release()

    def stop(self) -> None:
        self._is_held = True
        if self._players:
            self._players.stop()

    def _teach(self, teach: Callable[[ComputerPlayers], None]) -> None:
        if self._players or len(self._unlearned) >= MOST_UNLEARNED:
            teach(self.wake())
        else:
            self._unlearned.append(teach)
