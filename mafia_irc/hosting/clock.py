"""The clock on which lengths of time are measured. Dates are read from `time.time`."""

import time
from functools import partial
from typing import Any

# Both go on while the machine sleeps, which is how a game notices that it has. On Linux,
# CLOCK_MONOTONIC would stand still, as `time.monotonic` does on macOS too.
_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def make_monotonic(reactor: Any) -> None:
    """Twisted's timers run on the date, so setting it back would stop them. Call before any."""
    reactor.seconds = partial(time.clock_gettime, _CLOCK)
