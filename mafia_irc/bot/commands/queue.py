"""The queue for costly work, so that no table waits for it."""

from collections import deque
from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IReactorTime

from mafia_irc.ircd.interface import Person


class WorkQueue:
    """Does one piece in each turn of the reactor, however many people ask.

    Whoever waits has their later lines held, so nobody has two pieces waiting.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_busy = False

    def add(self, person: Person, piece: Callable[[], None]) -> None:
        if self._is_busy:
            self._waiting.append(partial(person.hold(), piece))
        else:
            self._do(piece)

    def _do(self, piece: Callable[[], None]) -> None:
        self._is_busy = True
        self._clock.callLater(0, self._next)
        piece()

    def _next(self) -> None:
        self._is_busy = False
        if self._waiting:
            self._do(self._waiting.popleft())
