"""How well the computer players play, how often their claims are true, and how fast they decide.

Run `python -m bench tournament`. Every game has its own seed, so the rates repeat exactly.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from time import thread_time

from bench.computers.scripts import AtRandom, Game, Script
from bench.computers.table import shuffled
from bench.rates import percent, print_heading, print_row
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.game import moves as m
from mafia_irc.game.decks import split_limit
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN, CHAOS, CLASSIC, INTRIGUE
from mafia_irc.game.rules import MIN_SEATS, Rules
from mafia_irc.game.terms import Role, Side, Winner

# The sides that play at random.
PAIRINGS: Mapping[str, Sequence[Side]] = {
    "Everyone at random": (Side.TOWN, Side.MAFIA),
    "Computer town, random mafia": (Side.MAFIA,),
    "Random town, computer mafia": (Side.TOWN,),
    "Computer town, computer mafia": (),
}
FEWEST_CLAIMS = 30  # of a kind, for it to be listed


class Census(Game):
    """Notes whether each claim is true, under every kind that it is of."""

    def __init__(self, *arguments: object) -> None:
        self.truths: list[tuple[str, bool]] = []
        super().__init__(*arguments)

    def attempt(self, move: m.Move) -> bool:
        if isinstance(move, m.Claim) and move.role != Role.CITIZEN:
            is_true = self.state.roles[move.seat] == move.role
            self.truths += [(kind, is_true) for kind in self._kinds_of(move)]
        return super().attempt(move)

    def _kinds_of(self, claim: m.Claim) -> Iterator[str]:
        record, state = self.computer_players.record, self.state
        if claim.seat not in record.histories:
            day = "on day 1" if state.day == 1 else "after day 1"
            how = "countering" if record.is_taken(claim.role) else "unopposed"
            for who in ("any role", claim.role):
                yield from (who, f"{who}, {day}", f"{who}, {how}", f"{who}, {how}, {day}")
                yield f"{who}, in the phase `{state.phase}`"
        if claim.result:
            yield f"{claim.role}, {'naming' if is_damning(claim.result) else 'clearing'} someone"


def played(
    rules: Rules, players: int, games: int, at_random: Sequence[Side] = ()
) -> Iterator[Census]:
    for number in range(games):
        seed = f"{rules.name} {players} {number}"
        roles = shuffled(rules, players, seed)
        seats = [
            seat for seat, role in enumerate(roles) if ROLES[split_limit(role)[1]].side in at_random
        ]
        game = Census(roles, rules, seed, dict.fromkeys(seats, AtRandom))
        game.finish()
        yield game


def report_strength(rules: Rules, sizes: Sequence[int], games: int) -> None:
    print_heading(f"The mafia's wins in {rules.name}, % of {games} games", ["Players", *sizes])
    for pairing, sides in PAIRINGS.items():
        cells = (
            [g.state.winner == Winner.MAFIA for g in played(rules, n, games, sides)] for n in sizes
        )
        print_row([pairing, *map(percent, cells)])


def report_balance(rules: Rules, sizes: Sequence[int], games: int) -> None:
    truths: defaultdict[str, list[bool]] = defaultdict(list)
    print_heading(
        f"Wins in {rules.name}, % of {games} games", ["Players", "Town", "Mafia", "On their own"]
    )
    for players in sizes:
        wins: defaultdict[str, list[bool]] = defaultdict(list)
        for game in played(rules, players, games):
            for side in (Winner.TOWN, Winner.MAFIA):
                wins[side].append(game.state.winner == side)
            for seat, role in game.state.roles.items():
                if ROLES[role].side in (Side.OWN, Side.CULT):
                    wins[role].append(seat in game.state.winners)
            for kind, is_true in game.truths:
                truths[kind].append(is_true)
        sides = [percent(wins.pop(side)) for side in (Winner.TOWN, Winner.MAFIA)]
        print_row([players, *sides, ", ".join(f"{r} {percent(wins[r])}" for r in sorted(wins))])
    kinds = [kind for kind in truths if len(truths[kind]) >= FEWEST_CLAIMS]
    kinds.sort(key=lambda kind: -sum(truths[kind]) / len(truths[kind]))
    print_heading(f"The truest of {len(kinds)} kinds of claim", ["Claim", "Made", "True, %"])
    for kind in kinds[:8]:
        print_row([kind, len(truths[kind]), percent(truths[kind])])


class Liar(Script):
    """Claims anything about anyone at every turn: the most there can be to weigh."""

    def __init__(self, game: Game, seat: int) -> None:
        super().__init__(game, seat)
        self.talks_at = [time + seat / 2 for time in (1, 10, 20, 30)]
        self.votes_at += seat / 2

    def claims(self) -> Sequence[m.Claim]:
        rng, state = self.mind.rng, self.game.state
        roles = state.roles_in_play
        role, result = rng.choice([Role.POLICE, *roles]), rng.choice(roles)
        return [m.Claim(self.seat, role, rng.randrange(len(state.names)), result)]


def report_speed(games: int) -> None:
    print_heading(
        f"Milliseconds for a decision, with the events that it causes, over {games} games",
        ["Rules", "Seats", "Liars", "Median", "99th percentile", "Slowest"],
    )
    for rules in (CLASSIC, INTRIGUE, CHAOS):
        for players, liars in (8, 0), (8, 4), (16, 0), (16, 8):
            times = []
            for seed in map(str, range(games)):
                roles = shuffled(rules, players, seed)
                game = Game(roles, rules, seed, dict.fromkeys(range(liars), Liar))
                while not game.state.winner:
                    start = thread_time()
                    game.step()
                    times.append(thread_time() - start)
            times.sort()
            cells = [f"{times[int(q * (len(times) - 1))] * 1000:.2f}" for q in (0.5, 0.99, 1)]
            print_row([f"`{rules.name}`", players, liars, *cells])


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each cell")
    parser.add_argument("--rules", choices=BUILT_IN, default=CLASSIC.name)
    parser.add_argument("--players", type=int, action="append", help="only at these sizes")
    parser.add_argument("--only", choices=["speed", "strength", "balance"])
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games: expected 1 or more")
    rules = BUILT_IN[options.rules]
    sizes = options.players or range(MIN_SEATS, rules.seats + 1)
    if options.only in (None, "speed"):
        report_speed(max(1, options.games // 40))
    if options.only in (None, "strength"):
        report_strength(rules, sizes, options.games)
    if options.only in (None, "balance"):
        report_balance(rules, sizes, options.games)


if __name__ == "__main__":
    main(sys.argv[1:])
