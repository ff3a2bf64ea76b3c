"""Where a running server listens. It saves that in its data directory, for `--check` to read."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mafia_irc.config import Listener, Mistake

_FILE = "listeners.json"


class ListenerRecord(NamedTuple):
    listener: Listener
    host: str = ""
    """An address of this machine, or a Unix socket's path. Empty if its port was taken."""
    port: int = 0
    certificate: str = ""
    """In PEM, if the endpoint names its own."""


def save(data_dir: Path, records: Iterable[ListenerRecord]) -> None:
    try:
        (data_dir / _FILE).write_text(json.dumps(list(records), default=vars))
    except OSError as error:
        raise Mistake(f"cannot use the data directory {data_dir}: {error.strerror}") from error


def load(data_dir: Path) -> list[ListenerRecord]:
    try:
        rows = json.loads((data_dir / _FILE).read_text())
    except (OSError, ValueError) as error:
        raise Mistake(
            f"the server of {data_dir} has not said where it listens; restart it, and try again"
        ) from error
    return [ListenerRecord(Listener(**listener), *rest) for listener, *rest in rows]
