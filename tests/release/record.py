"""Fill in the transcripts' events and make the database. Only the release may be recorded."""

import json
import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from mafia_irc.store.bans import Bans
from mafia_irc.store.database import VERSION
from tests.release.transcript import HERE, Performance, read


def record(name, performance):
    lines = []
    for step, _old in read(name):
        lines.append(step)
        audiences = defaultdict(list)
        for nick, events in performance.do(step).items():
            audiences[tuple(json.dumps(e, ensure_ascii=False) for e in events)].append(nick)
        lines += [f"    {' '.join(who)} < {e}" for told, who in audiences.items() for e in told]
    (HERE / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def make_database(folder):
    performance = Performance(folder)
    for step, _none in read("history.txt"):
        performance.do(step)
    database = performance.club.database
    Bans(database).add("192.0.2.0/24", "spam")
    Bans(database).add("2001:db8::/64", "도배")
    database.close()
    shutil.copy(database.path, HERE / "format-1.sqlite3")
    keys = json.dumps(performance.keys, ensure_ascii=False, indent=0)
    (HERE / "seat-keys.json").write_text(keys + "\n", encoding="utf-8")
    return performance.keys


if __name__ == "__main__":
    assert VERSION == 1, "this is not the release"
    for name in ("classic.txt", "trial.txt"):
        with TemporaryDirectory() as folder:
            record(name, Performance(Path(folder)))
    with TemporaryDirectory() as folder:
        record("reopened.txt", Performance(Path(folder), make_database(Path(folder))))
