"""When to look through every object for garbage, which stops all tables for as long as it takes.

Python does so whenever a quarter of its old objects are new: at a thousand tables, a quarter-second
stall twice a minute. Connections and games are freed without it, so it can wait for memory to grow.
"""

import gc
import sys
from collections.abc import Iterator, Sized
from contextlib import contextmanager

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

CHECK_EVERY = 1
YOUNG_OBJECTS = 20_000
GROWTH = 2
BLOCKS_PER_PLAYER = 200  # memory that a crowd explains is not worth searching
_NEVER = 2**30


@contextmanager
def making_no_garbage() -> Iterator[None]:
    """What is made meanwhile is not looked through, then or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class GarbageCollector:
    def __init__(self, clock: IReactorTime, connections: Sized) -> None:
        self._connections = connections
        self._in_use = sys.getallocatedblocks()
        self._loop = LoopingCall(self._collect)
        self._loop.clock = clock

    def take_over(self) -> None:
        gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)
        self._loop.start(CHECK_EVERY, now=False)

    def _collect(self) -> None:
        # Under a steady load as much is freed as made, so the young would pile up uncounted.
        gc.collect(generation=1)
        expected = GROWTH * self._in_use + BLOCKS_PER_PLAYER * len(self._connections)
        if sys.getallocatedblocks() > expected:
            gc.collect()
            self._in_use = sys.getallocatedblocks()
