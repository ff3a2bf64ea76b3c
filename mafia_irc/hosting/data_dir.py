"""The data directory, which one server at a time may use."""

import fcntl
import os
from pathlib import Path

from mafia_irc.config import Mistake


def is_claimed(directory: Path) -> bool:
    try:
        with (directory / "lock").open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    except OSError as error:
        raise Mistake(f"cannot use the data directory {directory}: {error.strerror}") from error
    return False


def claim(directory: Path) -> int:
    """Make the directory and lock it, for as long as the descriptor returned stays open.

    An flock, unlike a POSIX lock, follows the process through twistd's forks, and unlike a file
    that holds a process id, it is gone after `kill -9`.
    """
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(directory / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Mistake(f"cannot use the data directory {directory}: {why}") from error
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        os.close(lock)
        raise Mistake(
            f"the data directory {directory} is in use by another server; "
            "stop that one, or choose another with --data-dir"
        ) from error
    return lock
