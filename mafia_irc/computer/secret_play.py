"""What computer players do in secret at night."""

from collections.abc import Mapping, Set

from mafia_irc.computer.plotting import Plotting
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.night import carries_best, night_move
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.stance import Stances
from mafia_irc.computer.timers import GameControls, TaskTimers
from mafia_irc.game.moves import Skip
from mafia_irc.game.terms import ATTACK


class SecretPlay:
    def __init__(
        self,
        game: GameControls,
        timers: TaskTimers,
        phrasebook: Phrasebook,
        record: PublicRecord,
        minds: Mapping[int, Mind],
        stances: Stances,
    ) -> None:
        self._game = game
        self._timers = timers
        self._record = record
        self._minds = minds
        self.plotting = Plotting(game, timers, phrasebook, record, minds, stances, self._act)

    def plan_night(self, skipped: Set[int]) -> None:
        """`skipped` are the seats that are ready for dawn."""
        self.plotting.keep_plans()
        if self.hurry(skipped):
            return
        team = [seat for seat in self.plotting.accomplices() if self._may_attack(seat)]
        for seat in sorted(self._minds.keys() & self._record.state.alive):
            # A choice that cannot be changed is the person's for as long as is safe.
            waits = seat in team and self._record.state.rules.mafia_choice == "first"
            share = 1 if waits else self._timers.rng.uniform(0.1, 0.6)
            if carries_best(self._minds[seat]):
                share = 0.97 if waits else 0.05  # just before the rest of its team
            self._timers.after(self._timers.time_to_spend * share, "act", seat, self._act)
        self.plotting.open_night()

    def hurry(self, skipped: Set[int]) -> bool:
        """Once every living person is ready for dawn, choose and skip at once."""
        state = self._record.state
        people = set(state.alive) - self._minds.keys()
        if not people or not people <= skipped:
            return False
        self._timers.clear()
        living = sorted(self._minds.keys() & state.alive)
        for seat in sorted(living, key=lambda seat: not carries_best(self._minds[seat])):
            self._timers.after(0, "skip", seat, self._act_and_skip)
        return True

    def _act_and_skip(self, seat: int) -> None:
        self._act(seat)
        if seat not in self._minds[seat].view.skips:
            self._game.attempt(Skip(seat))

    def _may_attack(self, seat: int) -> bool:
        return any(ability.id == ATTACK for ability in self._minds[seat].view.usable(seat))

    def follow_choice(self, seat: int) -> None:
        """A person on this seat's team has chosen a target."""
        self._timers.soon("act", seat, self._act)

    def _act(self, seat: int) -> None:
        mind = self._minds[seat]
        for _power in mind.view.abilities(seat):
            if move := night_move(mind):
                self._game.attempt(move)
