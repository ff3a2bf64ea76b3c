"""Scripted players, to sit among the real computer players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from bench.computers.table import NAMES, SimulatedTable
from mafia_irc.computer import slow_days
from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.reasoning.mind import Mind, is_in_the_record
from mafia_irc.computer.reasoning.night import day_move, night_move
from mafia_irc.computer.reasoning.voting import ballot, prime_suspect
from mafia_irc.computer.timers import TO_SPEAK, TO_VOTE
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import BALLOTS, USUAL_LEVEL, Phase


class Script:
    """Does what a computer player would, by typing. A trick changes a part of that."""

    is_person = True
    talks_at: Sequence[float] = (20, 44)  # seconds into a live day; it skips after the last
    votes_at = 8.0

    def __init__(self, game: "Game", seat: int) -> None:
        self.game = game
        self.seat = seat
        self.record = game.computer_players.record
        self.mind = Mind(seat, self.record, Random(game.rng.random()))

    def claims(self) -> Sequence[m.Claim]:
        return claims(self.mind)

    def target(self) -> int:
        return prime_suspect(self.mind)

    def line(self) -> str | None:
        return f"I suspect {NAMES[self.target()]}"

    def ballot(self) -> m.Move:
        if self.game.state.phase is Phase.VERDICT:
            return ballot(self.mind)
        return m.Vote(self.seat, self.target())

    def choice(self) -> m.Act | None:
        return night_move(self.mind)

    # What scripts look at

    @property
    def town(self) -> list[int]:
        """The others, less any partners."""
        return [seat for seat in self.mind.others if seat not in self.mind.partners]

    def by_support(self) -> list[int]:
        """`town`, with whoever the room most wants executed first."""
        tally = Counter((self.record.chatter.suspects | dict(self.game.state.votes)).values())
        return sorted(self.town, key=lambda seat: (-tally[seat], self.mind.hunch(seat)))

    # Turns

    def turns(self, phase: Phase) -> Mapping[float, Sequence[str]]:
        if phase is Phase.NIGHT:
            return {5: ["act"], 20: ["act"]}
        if phase in BALLOTS:
            return {self.votes_at: ["claim", "vote"]}
        times = self.talks_at if phase is Phase.DAY else [4]
        turns = {**dict.fromkeys(times, ("claim", "talk")), times[-1] + 0.1: ["use", "skip"]}
        if self.game.state.is_voting:  # it may vote again when the others have
            later = times[-1] + 2 * fmean(TO_VOTE) * len(self.mind.others)
            turns |= {times[-1] + 0.1: ["use", "vote"], later: ["claim", "vote", "skip"]}
        return turns

    def take(self, steps: Sequence[str]) -> None:
        for step in steps:
            with suppress(m.Refusal):
                if self.seat in self.game.state.alive and not self.game.state.winner:
                    getattr(self, f"_{step}")()

    def _claim(self) -> None:
        if self.game.state.may_speak(self.seat):
            for claim in self.claims():
                self.game.play(claim)

    def _talk(self) -> None:
        if self.game.state.may_speak(self.seat) and (line := self.line()):
            self.game.computer_players.overhear(self.seat, line)

    def _vote(self) -> None:
        self.game.play(self.ballot())

    def _act(self) -> None:
        if move := self.choice():
            self.game.play(move)

    def _use(self) -> None:
        if self.game.state.phase is Phase.DAY and (move := day_move(self.mind)):
            self.game.play(move)

    def _skip(self) -> None:
        self.game.play(m.Skip(self.seat))


class AtRandom(Script):
    """Never talks or claims, and chooses evenly. The computers take it for a computer player."""

    is_person = False

    def turns(self, phase: Phase) -> Mapping[float, Sequence[str]]:
        step = "act" if phase is Phase.NIGHT else "vote" if phase in BALLOTS else "skip"
        # It takes a random place among the computers' turns.
        span = fmean(TO_VOTE) * (1 + len(self.game.playing.intersection(self.game.state.alive)))
        steps = ["vote", step] if step == "skip" and self.game.state.is_voting else [step]
        return {self.mind.rng.uniform(0, span): steps}

    def ballot(self) -> m.Move:
        if self.game.state.phase is Phase.VERDICT:
            return m.Judge(self.seat, self.mind.rng.random() < 0.5)
        return m.Vote(self.seat, self.mind.rng.choice(self.mind.others))

    def choice(self) -> m.Act | None:
        view = self.mind.view
        for ability in view.usable(self.seat):
            named = self.mind.rng.sample(view.targets(self.seat, ability.id), ability.count)
            return m.Act(self.seat, tuple(named), ability.id)
        return None


class Game(SimulatedTable):
    def __init__(
        self,
        roles: Sequence[str],
        rules: Rules,
        seed: str,
        scripts: Mapping[int, type[Script]],
        level: str = USUAL_LEVEL,
    ) -> None:
        self._kinds = scripts
        self._scripts: list[Script] = []
        self._turns = []
        people = [seat for seat in scripts if scripts[seat].is_person]
        super().__init__(roles, rules, seed, people, scripts, level=level)

    def notice(self, event: e.Event) -> None:
        if is_in_the_record(event):
            return
        if isinstance(event, e.Began):
            self._scripts = [kind(self, seat) for seat, kind in self._kinds.items()]
        for script in self._scripts:
            if event.is_for(script.seat):
                script.mind.learn(event)
        if isinstance(event, e.PhaseBegan | e.Ended):
            for turn in self._turns:
                if turn.active():
                    turn.cancel()
            pace = slow_days.paced(self.state, TO_SPEAK, slow_days.TO_SPEAK)[0] / TO_SPEAK[0]
            self._turns = [
                self.clock.callLater(delay * pace, script.take, steps)
                for script in self._scripts
                if script.seat in self.state.alive and not self.state.winner
                for delay, steps in script.turns(self.state.phase).items()
            ]
