"""A table for the real computer players: the real engine, an injected clock, and no server."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from twisted.internet.task import Clock

from mafia_irc.computer.players import ComputerPlayers
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import draw
from mafia_irc.game.engine import begin, decide
from mafia_irc.game.folding import apply
from mafia_irc.game.rules import Rules
from mafia_irc.game.state import State
from mafia_irc.game.terms import USUAL_LEVEL
from mafia_irc.words.catalogue import Text

NAMES = "Ada Bo Cy Dot Eve Fay Gus Hal Ivy Jo Kit Lou Max Ned Oz Pam".split()  # noqa: SIM905


class SimulatedTable:
    """Computers play every seat but those of `people` and of `programs`, which pass for them."""

    def __init__(
        self,
        roles: Sequence[str],
        rules: Rules,
        seed: int | str,
        people: Collection[int] = (),
        programs: Collection[int] = (),
        names: Sequence[str] = NAMES,
        level: str = USUAL_LEVEL,
    ) -> None:
        self.clock = Clock()
        self.rng = Random(seed)
        self.state = State()
        self.timer = None
        self.computers = [seat for seat in range(len(roles)) if seat not in people]
        names = [name + "[bot]" * (s not in people) for s, name in enumerate(names[: len(roles)])]
        self.playing = set(self.computers).difference(programs)
        self.computer_players = ComputerPlayers(
            self, sorted(self.playing), self.clock, Random(seed)
        )
        began, *rest = begin(names, roles, rules, self.computers, Random(seed))
        self.absorb([replace(began, level=level), *rest])
        self.computer_players.release()

    @property
    def seconds_left(self) -> float:
        return self.timer.getTime() - self.clock.seconds()

    def attempt(self, move: m.Move) -> bool:
        self.play(move)
        return True

    def speak(self, seat: int, text: Text) -> None:
        pass

    def plot(self, seat: int, text: Text) -> None:
        pass

    def play(self, move: m.Move) -> None:
        self.absorb(decide(self.state, move, self.rng))

    def absorb(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self.state = apply(self.state, event)
            if isinstance(event, e.PhaseBegan | e.PhaseRestarted | e.Ended):
                self.restart_timer()
            self.computer_players.deliver(event)
            self.notice(event)

    def notice(self, event: e.Event) -> None:
        """Each event, once the computers have it."""

    def restart_timer(self) -> None:
        if self.timer and self.timer.active():
            self.timer.cancel()
        if not self.state.winner:
            seconds = self.state.rules.seconds(self.state.phase)
            self.timer = self.clock.callLater(seconds, self.play, m.TimeUp())

    def step(self) -> None:
        """To the next timer, which the clock keeps first."""
        self.clock.advance(max(0, self.clock.calls[0].getTime() - self.clock.seconds()))

    def finish(self) -> State:
        while not self.state.winner:
            self.step()
        return self.state


def shuffled(rules: Rules, players: int, seed: str) -> list[str]:
    rng = Random(f"deal {seed}")
    return rng.sample(draw(rules, players, rng), players)
