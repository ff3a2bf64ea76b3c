"""The host's terminal."""

import os
import sys
from io import TextIOWrapper

_STANDARD_STREAMS = (0, 1, 2)


def write_utf8() -> None:
    """Whatever the locale says, since an invitation in Korean has no ASCII form."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def is_attached() -> bool:
    """False in the background and under nohup, and once the terminal has been closed."""
    return any(map(os.isatty, _STANDARD_STREAMS))
