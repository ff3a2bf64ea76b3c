"""File descriptors: have as many as the system allows, and never give away the last."""

import os
import resource
import select
from collections.abc import Iterator
from contextlib import suppress

from twisted.internet.selectreactor import SelectReactor

# For the database, the log, a reload, and modules that are imported on first use.
RESERVE = 32
SELECT_WATCHES = 1024  # select() fails on any descriptor from here up


def raise_limit(connections: int, reactor: object) -> int:
    """Returns how many connections there is now room for."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + 2 * RESERVE if hard == resource.RLIM_INFINITY else hard
    if isinstance(reactor, SelectReactor):
        wanted = min(wanted, SELECT_WATCHES)
    with suppress(ValueError, OSError):  # macOS has a ceiling below its "unlimited"
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return _limit() - RESERVE


def warnings(connections: int, reactor: object) -> Iterator[str]:
    """On macOS, `select` is the reactor that twistd chooses by itself."""
    room = SELECT_WATCHES - RESERVE
    if isinstance(reactor, SelectReactor) and connections > room:
        better = "kqueue" if hasattr(select, "kqueue") else "poll"
        yield (
            f"the select reactor has room for only {room} connections; for more, start the "
            f"server with `twistd --reactor={better} mafia`"
        )


def are_running_out() -> bool:
    """The system hands out the lowest free number, so all below a new one are in use."""
    try:
        lowest_free = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return True
    os.close(lowest_free)
    return lowest_free > _limit() - RESERVE


def _limit() -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
