"""Whose turn it is to have a password hashed, which takes tens of milliseconds of a core."""

import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread

from mafia_irc import limits
from mafia_irc.limits.addresses import AddressLimits, origin_of
from mafia_irc.limits.queues import FairLock
from mafia_irc.limits.rates import KeyedRateLimiter

T = TypeVar("T")

NICENESS = 10  # about a tenth of a core that the tables want too

# Always the same one: the allocator keeps a hash's memory for each thread that has made one.
_THREAD = ThreadPoolExecutor(1, "hashing")


def in_background(work: Callable[..., T], *arguments: str) -> Awaitable[T]:
    """On a thread that gives way to the reactor's, where a thread has a priority of its own."""

    def humbly() -> T:
        if sys.platform == "linux":
            niceness = os.getpriority(os.PRIO_PROCESS, os.getpid()) + NICENESS
            os.nice(max(0, niceness - os.nice(0)))
        return work(*arguments)

    return deferToThread(_THREAD.submit(humbly).result)


class Hashing:
    def __init__(self, clock: IReactorTime, address_limits: AddressLimits) -> None:
        self._clock = clock
        self._address_limits = address_limits
        self._thread = FairLock()  # one at a time, so that the tables keep a core
        self._rounds = KeyedRateLimiter(clock, *limits.HASH_ROUNDS)
        self._lines: WeakValueDictionary[str, FairLock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, host: str) -> AsyncIterator[None]:
        """Only a turn that ends without an error is charged to the address."""
        origin, part = origin_of(host), 1 / self._address_limits.limits.connections_per_address
        async with self._lines.setdefault(origin, FairLock()).held_by(origin):
            if delay := self._rounds.delay(origin, part):
                await deferLater(self._clock, delay)
            async with self._thread.held_by(origin):
                yield
            if not self._address_limits.is_exempt(host):
                self._rounds.spend(origin, part)

    def prune(self) -> None:
        self._rounds.prune()
