"""Computer players that are not made until they are needed, and have learned to hear."""

from collections.abc import Callable, Iterator, Sequence
from operator import methodcaller

from twisted.internet.task import CooperativeTask, Cooperator, TaskStopped

from mafia_irc.computer.hearing import lessons
from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.computer.recall import Line
from mafia_irc.faults import contained
from mafia_irc.game.events import Ended, Event

MOST_UNLEARNED = 500  # events and lines, so that waking them holds no table up

_Teach = Callable[[ComputerPlayers], None]


class DormantComputers:
    """Teaching them a game is much of the work of running it, and most games have none."""

    def __init__(self, make: Callable[[], ComputerPlayers], spare_time: Cooperator) -> None:
        self._make = make
        self._spare_time = spare_time
        self._players: ComputerPlayers | None = None
        self._is_held = True
        self._unlearned: list[_Teach] = []
        self._study: CooperativeTask[Iterator[None]] | None = None
        self._meanwhile: list[_Teach] = []

    def wake(self) -> None:
        """A server's first ones study between its other work, and then answer what was said."""
        if self._study:
            return
        if all(lessons()):  # there is none
            self._caught_up()
        else:
            self._study = self._spare_time.cooperate(lessons())
            self._study.whenDone().addCallbacks(self._begin, lambda why: why.trap(TaskStopped))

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
        self._set_pace(ComputerPlayers.hold, is_held=True)

    def release(self) -> None:
        self._set_pace(ComputerPlayers.release, is_held=False)

    def stop(self) -> None:
        if self._study:
            self._study.stop()
            self._study = None
        self._set_pace(ComputerPlayers.stop, is_held=True)

    def _set_pace(self, tell: _Teach, *, is_held: bool) -> None:
        if self._study or self._players:
            self._teach(tell)
        else:
            self._is_held = is_held

    def _teach(self, teach: _Teach) -> None:
        if self._study:
            self._meanwhile.append(teach)
        elif self._players or len(self._unlearned) >= MOST_UNLEARNED:
            teach(self._caught_up())
        else:
            self._unlearned.append(teach)

    def _begin(self, _lessons: object) -> None:
        self._study = None
        meanwhile, self._meanwhile = self._meanwhile, []
        with contained("a computer's turn"):
            players = self._caught_up()
            for teach in meanwhile:
                teach(players)

    def _caught_up(self) -> ComputerPlayers:
        if self._players is None:
            self._players = self._make()
            for teach in self._unlearned:
                teach(self._players)
            self._unlearned.clear()
            if not self._is_held:
                self._players.release()
        return self._players
