"""How well the computer players play, and how fast they decide, on the pure engine.

Run `python -m bench.tournament`. Every game has its own seed, so the win rates repeat exactly.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from time import thread_time

from mafia_irc.computer.claims import claims
from mafia_irc.computer.mind import Mind
from mafia_irc.computer.night import night_move
from mafia_irc.computer.record import PublicRecord
from mafia_irc.computer.voting import ballot, prime_suspect
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import deal, decide
from mafia_irc.game.rules import (
    BALLOTS,
    BUILT_IN,
    CLAIMS_PER_PLAYER,
    CLASSIC,
    Phase,
    Role,
    Rules,
    Winner,
)
from mafia_irc.game.state import State, apply

# A strategy takes one turn. Each move that it yields is played before it goes on.
Strategy = Callable[[Mind], Iterator[m.Move]]


def computer(mind: Mind) -> Iterator[m.Move]:
    yield from claims(mind)
    yield from _without_claims(mind)


def _without_claims(mind: Mind) -> Iterator[m.Move]:
    if mind.view.phase in BALLOTS:
        yield ballot(mind)
    elif mind.view.phase is Phase.NIGHT:
        yield from filter(None, [night_move(mind)])
    elif mind.view.may_speak(mind.seat):
        mind.record.note_accusation(mind.seat, prime_suspect(mind))


def at_random(mind: Mind) -> Iterator[m.Move]:
    view, seat, rng = mind.view, mind.seat, mind.rng
    if view.phase is Phase.VERDICT:
        yield m.Judge(seat, rng.random() < 0.5)
    elif view.phase in BALLOTS:
        yield m.Vote(seat, rng.choice(mind.others))
    elif view.phase is Phase.NIGHT and view.targets(seat) and not view.choice_is_final(seat):
        yield m.Act(seat, rng.choice(view.targets(seat)))


def false_police(mind: Mind) -> Iterator[m.Move]:
    """From day 2 the first living mafia claims police, and names a town player every day."""
    view = mind.view
    story = mind.record.stories.get(mind.seat)
    told = dict(story.reports) if story else {}
    first = mind.seat == view.living(Role.MAFIA)[0]
    marks = [seat for seat in view.targets(mind.seat) if seat not in told]
    if first and marks and view.phase is Phase.DAY and len(told) < view.day - 1:
        yield m.Claim(mind.seat, Role.POLICE, mind.rng.choice(marks), Role.MAFIA)
    yield from _without_claims(mind)


def liar(mind: Mind) -> Iterator[m.Move]:
    """Claims anything about anyone at every turn: the most there can be to weigh."""
    seats, roles, rng = range(len(mind.view.names)), list(Role), mind.rng
    if mind.view.may_speak(mind.seat):
        role = rng.choice([Role.POLICE, Role.POLICE, *roles])
        if sum(claim.seat == mind.seat for claim in mind.view.claims) < CLAIMS_PER_PLAYER:
            yield m.Claim(mind.seat, role, rng.choice(seats), rng.choice(roles))
    yield from _without_claims(mind)


class Game:
    def __init__(self, rules: Rules, players: int, seed: int | str) -> None:
        self.rng = Random(seed)
        self.state = State()
        self.record = PublicRecord()
        seats = range(players)
        self.minds = [Mind(seat, self.record, Random(self.rng.random())) for seat in seats]
        self.decisions: list[float] = []  # seconds of processor time
        self._deliver(deal([f"P{seat}" for seat in seats], rules, self.rng, computers=seats))

    def play(self, town: Strategy, mafia: Strategy) -> Winner:
        while self.state.winner is None:
            phase, alive = self.state.phase, self.state.alive
            # A day goes round twice, so that every claim can be answered.
            for seat in self.rng.sample(alive, len(alive)) * (2 if phase is Phase.DAY else 1):
                self._turn(seat, mafia if self.state.roles[seat] is Role.MAFIA else town)
            if phase not in BALLOTS:
                self._deliver(decide(self.state, m.TimeUp(), self.rng))
        return self.state.winner

    def _turn(self, seat: int, strategy: Strategy) -> None:
        start = thread_time()
        for move in strategy(self.minds[seat]):
            self._deliver(decide(self.state, move, self.rng))
        self.decisions.append(thread_time() - start)

    def _deliver(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self.state = apply(self.state, event)
            if isinstance(event, e.PublicEvent):
                self.record.note(event)
            for mind in self.minds:
                if event.is_for(mind.seat):
                    mind.learn(event)


PAIRINGS: dict[str, tuple[Strategy, Strategy]] = {
    "Everyone at random": (at_random, at_random),
    "Computer town, random mafia": (computer, at_random),
    "Random town, computer mafia": (at_random, computer),
    "Computer town, computer mafia": (computer, computer),
    "Computer town, mafia who always claim police": (computer, false_police),
}

# The most teams to weigh, with several of each role to claim.
HARDEST_TABLES = {
    8: {Role.CITIZEN: 1, Role.MAFIA: 3, Role.DOCTOR: 2, Role.POLICE: 2},
    12: {Role.CITIZEN: 2, Role.MAFIA: 5, Role.DOCTOR: 2, Role.POLICE: 3},
}


def mafia_win_rate(rules: Rules, players: int, pairing: str, games: int) -> float:
    seeds = (f"{rules.name} {players} {pairing} {number}" for number in range(games))
    winners = [Game(rules, players, seed).play(*PAIRINGS[pairing]) for seed in seeds]
    return winners.count(Winner.MAFIA) / games


def report_win_rates(rules: Rules, games: int) -> None:
    print(
        f"\nThe mafia's win rate in {rules.name}, with its standard error; {games} games a cell\n"
    )
    print("| Players |", " | ".join(map(str, rules.roles)), "|")
    print("|---" * (len(rules.roles) + 1) + "|")
    for pairing in PAIRINGS:
        rates = [mafia_win_rate(rules, players, pairing, games) for players in rules.roles]
        cells = [f"{rate:.3f} ± {sqrt(rate * (1 - rate) / games):.3f}" for rate in rates]
        print(f"| {pairing} |", " | ".join(cells), "|", flush=True)


def report_speed(games: int) -> None:
    print(f"\nMilliseconds for a turn, with the events that it causes; {games} games a row\n")
    print("| Seats | Players | Median | 99th percentile | Slowest |\n|---|---|---|---|---|")
    for players, row in HARDEST_TABLES.items():
        for strategy in (computer, liar):
            times = []
            for seed in range(games):
                game = Game(replace(CLASSIC, roles={players: row}), players, seed)
                game.play(strategy, strategy)
                times += game.decisions
            times.sort()
            cells = [f"{times[int(q * (len(times) - 1))] * 1000:.2f}" for q in (0.5, 0.99, 1)]
            print(f"| {players} | {strategy.__name__} |", " | ".join(cells), "|", flush=True)


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each cell")
    parser.add_argument("--rules", choices=BUILT_IN, default=CLASSIC.name)
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games: expected 1 or more")
    report_speed(max(1, options.games // 40))
    report_win_rates(BUILT_IN[options.rules], options.games)


if __name__ == "__main__":
    main(sys.argv[1:])
