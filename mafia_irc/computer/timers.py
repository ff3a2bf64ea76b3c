"""The timers of computer players: a human pace, squeezed to fit the phase."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.game.moves import Move
from mafia_irc.words.catalogue import Text

# Seconds, at least and at most.
Span = tuple[float, float]
TO_SPEAK = (3.5, 7.0)
TO_VOTE = (1.5, 3.0)
TO_ANSWER = (2.0, 4.0)
TO_REPLY = (1.1, 2.0)  # before a person has typed their next line
TO_HURRY = (0.8, 1.4)
TO_REPORT = (0.4, 0.9)
TO_SKIP = (0.2, 0.5)

IN_TIME = 0.8  # the share of the time left within which everything is done

Task = Callable[[int], None]


class GameControls(Protocol):
    def attempt(self, move: Move) -> bool:
        """False when refused. Delivers the move's events before it returns."""

    def speak(self, seat: int, text: Text) -> None:
        """To the room; dropped if the game goes on and the seat may not speak."""

    def plot(self, seat: int, text: Text) -> None:
        """To its team's channel; dropped if the seat may not."""

    @property
    def seconds_left(self) -> float: ...


class TaskTimers:
    """A seat has one timer for each task: a new one replaces the old. None is set while held."""

    def __init__(self, game: GameControls, clock: IReactorTime, rng: Random) -> None:
        self._game = game
        self._clock = clock
        self._timers: dict[tuple[str, int], IDelayedCall] = {}
        self.rng = rng
        self.held = True

    @property
    def seconds_left(self) -> float:
        return self._game.seconds_left

    @property
    def time_to_spend(self) -> float:
        return max(0, self._game.seconds_left) * IN_TIME

    def after(self, delay: float, task: str, seat: int, run: Task) -> None:
        def fire() -> None:
            del self._timers[task, seat]
            run(seat)

        self.cancel(task, seat)
        if not self.held:
            self._timers[task, seat] = self._clock.callLater(delay, fire)

    def in_turn(
        self, span: Span, task: str, seats: Sequence[int], run: Task, due: float = 0
    ) -> None:
        """One after another, in a random order, from `due` seconds on."""
        time, needed = max(0, self.time_to_spend - due), (len(seats) + 1) * span[1]
        squeeze = time / needed if time < needed else 1
        for seat in self.rng.sample(seats, len(seats)):
            due += self.rng.uniform(*span) * squeeze
            self.after(due, task, seat, run)

    def at_the_end(self, span: Span, task: str, seats: Sequence[int], run: Task) -> None:
        """Like `in_turn`, as late as is safe."""
        self.in_turn(span, task, seats, run, max(0, self.time_to_spend - len(seats) * span[1]))

    def soon(self, task: str, seat: int, run: Task) -> None:
        self.in_turn(TO_ANSWER, task, [seat], run)

    def waiting(self, task: str) -> list[int]:
        return [seat for pending, seat in self._timers if pending == task]

    def seconds_for(self, task: str) -> float:
        """Until every seat that waits to do it has."""
        now = self._clock.seconds()
        return max([0, *(self._timers[task, seat].getTime() - now for seat in self.waiting(task))])

    def cancel(self, task: str, *seats: int) -> None:
        for seat in seats:
            if timer := self._timers.pop((task, seat), None):
                timer.cancel()

    def clear(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()
