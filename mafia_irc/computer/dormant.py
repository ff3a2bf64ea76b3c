"""Computer players that are not made until they are needed."""

from collections.abc import Callable

from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.game.events import Event


class DormantComputers:
    """Teaching them a game is most of the work of restoring it, and most games have none."""

    def __init__(self, make: Callable[[], ComputerPlayers]) -> None:
        self._make = make
        self._players: ComputerPlayers | None = None
        self._is_held = True
        self.unlearned: list[Event] = []

    def wake(self) -> ComputerPlayers:
        if self._players is None:
            self._players = self._make()
            for event in self.unlearned:
                self._players.deliver(event)
            self.unlearned.clear()
            if not self._is_held:
                self._players.release()
        return self._players

    def deliver(self, event: Event) -> None:
        (self._players.deliver if self._players else self.unlearned.append)(event)

    def overhear(self, speaker: int, text: str) -> None:
        self.wake().overhear(speaker, text)

    def overhear_plot(self, speaker: int, text: str) -> None:
        self.wake().overhear_plot(speaker, text)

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
