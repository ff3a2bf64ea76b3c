"""A queue in which addresses take turns, so that a crowd at one holds no other up."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from twisted.internet.defer import Deferred


class Turns:
    def __init__(self) -> None:
        self._waiting: dict[str, deque[Deferred[None]]] = {}
        self._is_taken = self._is_passing = False

    @asynccontextmanager
    async def take(self, origin: str) -> AsyncIterator[None]:
        turn: Deferred[None] = Deferred()
        self._waiting.setdefault(origin, deque()).append(turn)
        self._pass_on()
        await turn
        try:
            yield
        finally:
            self._is_taken = False
            self._pass_on()

    def _pass_on(self) -> None:
        if self._is_passing:  # a turn that ended at once: loop, and do not recurse
            return
        self._is_passing = True
        while self._waiting and not self._is_taken:
            origin = next(iter(self._waiting))
            line = self._waiting.pop(origin)
            turn = line.popleft()
            if line:
                self._waiting[origin] = line
            self._is_taken = True
            turn.callback(None)
        self._is_passing = False
