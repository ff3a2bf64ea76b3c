"""What computer players do in secret: their nights, and their talk in #mafia."""

from collections.abc import Mapping, Set

from mafia_irc.computer.hearing import hear
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.night import night_move, victim
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.reasoning.voting import prime_suspect
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point, Remark
from mafia_irc.computer.timers import GameControls, TaskTimers
from mafia_irc.game.moves import Skip
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import ATTACK, Phase


class SecretPlay:
    def __init__(
        self,
        game: GameControls,
        timers: TaskTimers,
        phrasebook: Phrasebook,
        record: PublicRecord,
        minds: Mapping[int, Mind],
    ) -> None:
        self._game = game
        self._timers = timers
        self._phrasebook = phrasebook
        self._record = record
        self._minds = minds

    def plan_night(self, skipped: Set[int]) -> None:
        """`skipped` are the seats that are ready for dawn."""
        if self.hurry(skipped):
            return
        team = [seat for seat in self._accomplices() if self._may_attack(seat)]
        for seat in sorted(self._minds.keys() & self._record.state.alive):
            # A choice that cannot be changed is the person's for as long as is safe.
            waits = seat in team and self._record.state.rules.mafia_choice == "first"
            share = 1 if waits else self._timers.rng.uniform(0.1, 0.6)
            self._timers.after(self._timers.time_to_spend * share, "act", seat, self._act)
        if team:
            self._timers.soon("plot", team[0], self._propose)

    def hurry(self, skipped: Set[int]) -> bool:
        """Once every living person is ready for dawn, choose and skip at once."""
        state = self._record.state
        people = set(state.alive) - self._minds.keys()
        if not people or not people <= skipped:
            return False
        self._timers.clear()
        for seat in sorted(self._minds.keys() & state.alive):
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
        self._timers.cancel("plot", seat)
        self._timers.soon("act", seat, self._act)

    def overhear(self, speaker: int, text: str) -> None:
        team = [seat for seat in self._accomplices() if speaker in self._minds[seat].partners]
        if not team:
            return
        mind = self._minds[team[0]]
        heard = hear(text, self._record.state.names)
        targets = mind.view.targets(mind.seat, ATTACK)
        # In #mafia, to name someone is to suggest them.
        wanted = [s for s in (*heard.accused, *heard.addressed) if s in targets]
        for seat in team:
            self._minds[seat].partner_spares.update(heard.trusted)
            self._minds[seat].partner_spares.difference_update(wanted)
        if wanted:
            self._settle_on(wanted[0])
            self._timers.soon("plot", mind.seat, self._agree)
        elif heard.asks or mind.partner_wants in heard.trusted:
            self._settle_on(None)
            self._timers.soon("plot", mind.seat, self._propose)

    def _accomplices(self) -> list[int]:
        """The living computer mafia who have a living person to plot with."""
        return [
            seat
            for seat, mind in self._minds.items()
            if seat in mind.view.mafia and any(s not in self._minds for s in mind.partners)
        ]

    def _settle_on(self, target: int | None) -> None:
        for seat in self._accomplices():
            self._minds[seat].partner_wants = target

    def _act(self, seat: int) -> None:
        mind = self._minds[seat]
        for _power in mind.view.abilities(seat):
            if move := night_move(mind):
                self._game.attempt(move)

    def _propose(self, seat: int) -> None:
        mind = self._minds[seat]
        at_night = self._record.state.phase is Phase.NIGHT
        target = victim(mind) if at_night else prime_suspect(mind)
        if target in mind.partners:
            return
        self._settle_on(target)
        history = self._record.histories.get(target)
        if history and ROLES[history.role].tactics.worth > 1:
            self._whisper(seat, Remark(Point.PROPOSE_CLAIMANT, target, role=history.role))
        else:
            self._whisper(seat, Remark(Point.PROPOSE, target))

    def _agree(self, seat: int) -> None:
        self._whisper(seat, Remark(Point.FOLLOW, self._minds[seat].partner_wants))

    def _whisper(self, seat: int, remark: Remark) -> None:
        """Say what the team will do, and bring any choice already made into line with it."""
        view = self._minds[seat].view
        if view.choice_is_final(seat, ATTACK):
            return
        self._game.plot(seat, self._phrasebook.word(seat, (remark,), self._record.state))
        for accomplice in self._accomplices():
            if accomplice in view.attack_votes:
                self._act(accomplice)
