"""How soon the server answers, and its memory, with many slow games stored.

They are `forum` games of nine, each stopped in one of its first three rounds. Every player has
voted three times a day, and has said 20 lines.
"""

import argparse
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median

from bench import servers
from bench.rates import print_heading, print_row
from mafia_irc.config import DATABASE
from mafia_irc.game import engine
from mafia_irc.game import moves as m
from mafia_irc.game.events import Event
from mafia_irc.game.folding import fold
from mafia_irc.game.rule_sets import FORUM
from mafia_irc.game.rules import HOUR
from mafia_irc.people import seat_keys
from mafia_irc.people.names import fold_name
from mafia_irc.people.player import new_id
from mafia_irc.store.database import Database
from mafia_irc.store.journal import Journal
from mafia_irc.store.logs import Logs
from mafia_irc.table.log import EVERYONE, Entry, Log
from mafia_irc.words.catalogue import sentences
from mafia_irc.words.news import News

SEATS, VOTES_A_DAY, LINES_EACH = 9, 3, 20
CASES = {  # the computers in each game, and the hours to its deadline
    "Nine people": (0, 20),
    "The same, with every deadline missed": (0, -20),
    "Three people and six computers": (6, 20),
}


def history(names: Sequence[str], computers: range, rng: Random) -> list[Event]:
    events = engine.deal(names, FORUM, rng, computers)
    state, phases = fold(events), rng.randrange(6)
    for phase in range(phases + 1):
        moves: list[m.Move] = [
            m.Vote(seat, rng.choice(state.alive)) for seat in state.alive * VOTES_A_DAY
        ]
        for seat in state.alive:
            targets = (state.targets(seat, held.id)[: held.count] for held in state.usable(seat))
            moves += (m.Act(seat, named) for named in targets)
        for move in [*moves, m.TimeUp()][: len(moves) + (phase < phases)]:
            with suppress(m.Refusal):
                caused = engine.decide(state, move, rng)
                if (after := fold(caused, state)).winner:
                    return events
                state, events = after, events + caused
    return events


def store(folder: Path, games: int, computers: int, hours: float) -> None:
    (folder / "data").mkdir(mode=0o700)
    database, rng = Database(folder / "data" / DATABASE, fold=fold_name), Random(0)
    journal, people = Journal(database), range(SEATS - computers)
    with database.transaction():
        for number in range(games):
            names = [f"p{number}x{seat}" + "[bot]" * (seat not in people) for seat in range(SEATS)]
            holders = {seat: (new_id(), [f"cloak{number}x{seat}"]) for seat in people}
            game = journal.begin(f"#slow{number}", holders, is_open=True, ladder="")
            journal.append(game, 0, history(names, range(len(people), SEATS), rng), ())
            journal.add_keys(game, {s: seat_keys.key_hash(seat_keys.new_key(rng)) for s in people})
            journal.set_deadline(game, database.clock() + hours * HOUR)
            log, line = Log(Logs(database), game), News(sentences("I have my doubts. " * 4))
            for seat, (holder, _addresses) in holders.items():
                log.admit(holder, 1 << seat)
            log.write([Entry(EVERYONE, "#", line, False, name) for name in names * LINES_EACH])
    database.close()


def start(games: int, computers: int, hours: float) -> tuple[float, float, float]:
    """Seconds to the first answer, seconds of CPU until then, and MiB."""
    with tempfile.TemporaryDirectory() as scratch:
        store(Path(scratch), games, computers, hours)
        with servers.mafia(folder=Path(scratch)) as server:
            return server.start_seconds, server.cpu_seconds(), server.memory_kib() / 1024


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    print_heading("Medians", ["Stored", "Games", "Start, s", "CPU, s", "MiB", "KiB a game"])
    cases = [("None", 0, (0, 0)), *((name, options.games, case) for name, case in CASES.items())]
    empty = 0.0
    for name, games, case in cases:
        runs = [start(games, *case) for _ in range(options.runs)]
        seconds, cpu, mib = map(median, zip(*runs, strict=True))
        empty = empty or mib
        each = f"{(mib - empty) * 1024 / games:.0f}" if games else ""
        print_row([name, games, f"{seconds:.2f}", f"{cpu:.2f}", f"{mib:.0f}", each])


if __name__ == "__main__":
    main()
