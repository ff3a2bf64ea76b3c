"""Records what this source sends.

python -m tests.release.record 1.1/party.txt 12 40    only these steps, for a break in CHANGELOG.md
python -m tests.release.record 1.1                    a whole release, from its own source
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mafia_irc import __version__
from tests.release.transcript import HERE, Performance, read


def as_lines(heard):
    """Each person's events in order. One that several heard is written once."""
    queues = {
        nick: [json.dumps(event, ensure_ascii=False) for event in events]
        for nick, events in heard.items()
    }
    while heads := [queue[0] for queue in queues.values() if queue]:
        awaited = {event for queue in queues.values() for event in queue[1:]}
        event = min(heads, key=awaited.__contains__)
        audience = [nick for nick, queue in queues.items() if queue[:1] == [event]]
        for nick in audience:
            del queues[nick][0]
        yield f"    {' '.join(audience)} < {event}"


def record(name, is_chosen):
    lines = []
    with TemporaryDirectory() as folder:
        performance = Performance.of(name, Path(folder))
        for number, step in enumerate(read(name), 1):
            heard = performance.do(step.action)
            lines += [step.action, *(as_lines(heard) if is_chosen(number) else step.told)]
    (HERE / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def make_database(release):
    with TemporaryDirectory() as folder:
        performance = Performance(release, Path(folder))
        for step in read(f"{release}/history.txt"):
            performance.do(step.action)
        performance.club.database.close()
        shutil.copy(performance.club.database.path, HERE / release)
    keys = json.dumps(performance.keys, ensure_ascii=False, indent=0)
    (HERE / release / "keys.json").write_text(keys + "\n", encoding="utf-8")


def main(arguments):
    match arguments:
        case [release] if __version__.startswith(f"{release}."):
            make_database(release)
            for script in (HERE / release).glob("*.txt"):
                if script.name != "history.txt":
                    record(f"{release}/{script.name}", lambda _number: True)
        case [name, *numbers] if numbers and all(map(str.isdecimal, numbers)):
            record(name, set(map(int, numbers)).__contains__)
        case _:
            sys.exit(f"{__doc__}\nThis source is {__version__}.")


if __name__ == "__main__":
    main(sys.argv[1:])
