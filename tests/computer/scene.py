"""A position set up from events, to ask a computer player about."""

from random import Random

from bench.computers.table import NAMES
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.game import events as e
from mafia_irc.game.engine import begin
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Cause, Phase, Role
from tests.computer.table import spelled_out

SEEDS = range(40)


class Scene:
    def __init__(self, roles, people=(), rules=CLASSIC, seed=0):
        seats = range(len(roles))
        self.record = PublicRecord()
        self.minds = [Mind(seat, self.record, Random(f"{seed} {seat}")) for seat in seats]
        computers = [seat for seat in seats if seat not in people]
        self.add(*begin(NAMES[: len(roles)], spelled_out(roles), rules, computers))

    def add(self, *events):
        for event in events:
            if event.is_for(None):
                self.record.note(event)
            for mind in self.minds:
                if event.is_for(mind.seat):
                    mind.learn(event)
        return self

    def phase(self, phase, *accused):
        return self.add(e.PhaseBegan(phase, self.record.state.day, accused))

    def votes(self, votes, phase=Phase.VOTE, accused=()):
        return self.phase(phase, *accused).add(*(e.Voted(*vote) for vote in votes.items()))

    def execute(self, seat):
        return self.add(e.Died(seat, Cause.EXECUTED))

    def night(self, *events, killed=None):
        deaths = [] if killed is None else [e.Died(killed, Cause.KILLED)]
        morning = e.PhaseBegan(Phase.DAY, self.record.state.day + 1)
        return self.phase(Phase.NIGHT).add(
            *events, e.Dawn(tuple(death.seat for death in deaths)), *deaths, morning
        )

    def report(self, teller, target, result=Role.MAFIA):
        return self.add(e.Claimed(teller, Role.POLICE, target, result))

    @property
    def odds(self):
        return self.record.odds.suspicion()


def share(outcome):
    """How often `outcome(seed)` is true."""
    return sum(bool(outcome(seed)) for seed in SEEDS) / len(SEEDS)
