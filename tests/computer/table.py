"""The benchmarks' table, with a memory of what the computers did."""

from dataclasses import dataclass

from bench.computers.table import SimulatedTable
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Role

LETTERS = {role[0].upper(): role for role in Role}


def spelled_out(roles):
    """A letter stands for one of the first four roles, as in "CMDPC"."""
    return [LETTERS.get(role, role) for role in roles]


@dataclass
class Line:
    time: float
    seat: int
    text: object

    @property
    def english(self):
        return self.text.render("en")


class Table(SimulatedTable):
    """`people` are seats left to the test."""

    def __init__(self, roles, people=(), rules=CLASSIC, seed=0):
        self.events, self.moves, self.refused, self.said, self.plotted = [], [], [], [], []
        super().__init__(spelled_out(roles), rules, seed, people)

    def notice(self, event):
        self.events.append(event)

    def attempt(self, move):
        self.moves.append((self.clock.seconds(), move))
        try:
            self.play(move)
        except m.Refusal as refusal:
            self.refused.append((move, refusal.reason))
            return False
        return True

    def speak(self, seat, text):
        assert self.state.may_speak(seat)
        self.said.append(Line(self.clock.seconds(), seat, text))

    def plot(self, seat, text):
        assert self.state.may_plot(seat)
        self.plotted.append(Line(self.clock.seconds(), seat, text))

    def wait(self, seconds):
        over = self.clock.callLater(seconds, lambda: None)
        while over.active():
            self.step()

    def run_until(self, phase=None):
        while not self.state.winner and self.state.phase is not phase:
            self.step()

    def jump_to(self, phase, day=1, accused=()):
        self.absorb([e.PhaseBegan(phase, day, accused)])

    def made(self, kind):
        return [move for _, move in self.moves if isinstance(move, kind)]
