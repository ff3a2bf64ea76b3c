"""A table for a Cast to play at: the real engine, an injected clock, and no server."""

from dataclasses import dataclass
from random import Random

from twisted.internet.task import Clock

from mafia_irc.bot.computers.cast import Cast
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.engine import begin, decide
from mafia_irc.game.rules import CLASSIC, Role
from mafia_irc.game.state import State, apply

NAMES = ["Ada", "Bo", "Cy", "Dot", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
ROLES = {role[0].upper(): role for role in Role}


@dataclass
class Line:
    time: float
    seat: int
    text: object

    @property
    def english(self):
        return self.text.render("en")


class Table:
    """`roles` has a letter for each seat, such as "CMDPC". `people` are seats left to the test."""

    def __init__(self, roles, people=(), rules=CLASSIC, seed=0):
        self.clock = Clock()
        self.rng = Random(seed)
        self.state = State()
        self.events, self.moves, self.refused, self.said, self.plotted = [], [], [], [], []
        self.timer = None
        self.computers = [seat for seat in range(len(roles)) if seat not in people]
        names = [name + "[bot]" * (s not in people) for s, name in enumerate(NAMES[: len(roles)])]
        self.cast = Cast(self, self.computers, self.clock, Random(seed))
        self.absorb(begin(names, [ROLES[letter] for letter in roles], rules, self.computers))
        self.cast.release()

    @property
    def seconds_left(self):
        return self.timer.getTime() - self.clock.seconds()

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

    def play(self, move):
        self.absorb(decide(self.state, move, self.rng))

    def absorb(self, events):
        for event in events:
            self.state = apply(self.state, event)
            self.events.append(event)
            if isinstance(event, e.PhaseBegan | e.PhaseRestarted | e.Ended):
                self._restart_timer()
            for seat in self.computers:
                if event.is_for(seat):
                    self.cast.deliver(seat, event)

    def _restart_timer(self):
        if self.timer and self.timer.active():
            self.timer.cancel()
        if not self.state.winner:
            seconds = self.state.rules.seconds(self.state.phase)
            self.timer = self.clock.callLater(seconds, self.play, m.TimeUp())

    def step(self):
        due = min(call.getTime() for call in self.clock.getDelayedCalls())
        self.clock.advance(max(0, due - self.clock.seconds()))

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
