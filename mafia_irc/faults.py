"""Keeping one person's fault from harming anyone else."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import format_tb

from twisted.logger import Logger

log = Logger(namespace="mafia_irc")


def log_fault(during: str, error: Exception) -> None:
    """The exception's message is left out, since it may quote what a player typed."""
    log.error(
        "{kind} during {during}\n{frames}",
        kind=type(error).__name__,
        during=during,
        frames="".join(format_tb(error.__traceback__)),
    )


@contextmanager
def contained(during: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_fault(during, error)
