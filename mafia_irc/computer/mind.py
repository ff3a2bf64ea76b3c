"""One computer player's secrets and temperament, and what it makes of the record with them."""

from collections.abc import Sequence
from random import Random

from mafia_irc.computer.odds import Knowledge
from mafia_irc.computer.record import PublicRecord
from mafia_irc.game import events as e
from mafia_irc.game.rules import MAX_SEATS, Phase, Role
from mafia_irc.game.state import State, apply


class Mind:
    def __init__(self, seat: int, record: PublicRecord, rng: Random) -> None:
        self.seat = seat
        self.record = record
        self.rng = rng
        self.view = State()
        self.pliancy = rng.uniform(0.6, 1.4)  # how far others' opinions move it
        self.nerve = rng.random()  # how readily it claims a role, true or not
        self.hunches = [rng.uniform(0.75, 1.25) for _ in range(MAX_SEATS)]
        self.partner_wants: int | None = None  # the target that a person named in #mafia
        self.partner_spares: set[int] = set()  # and those that they ruled out
        self._seemed_saved: tuple[int, ...] = ()

    def learn(self, event: e.Event) -> None:
        match event:
            case e.Dawn(None, None) if self.role is Role.DOCTOR and self.seat in self.view.choices:
                self._seemed_saved += (self.view.choices[self.seat],)
            case e.PhaseBegan(Phase.DAY | Phase.NIGHT):
                self.partner_wants, self.partner_spares = None, set()
        self.view = apply(self.view, event)

    @property
    def role(self) -> str:
        return self.view.roles[self.seat]

    @property
    def partners(self) -> list[int]:
        """The other living mafia, if it is one."""
        return [seat for seat in self.view.partners(self.seat) if seat in self.view.alive]

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.view.alive if seat != self.seat]

    def suspicion(self) -> Sequence[float]:
        """Each seat's chance of being mafia. Mafia get the answer that their cover would."""
        knowledge = self._cover() if self.role is Role.MAFIA else self._knowledge()
        return self.record.odds.suspicion(knowledge)

    def _knowledge(self) -> Knowledge:
        exact = self.view.rules.police_learns == "role"
        found = {finding.target: finding.result for finding in self.view.findings}
        roles = {s: role for s, role in found.items() if role and (exact or role is Role.MAFIA)}
        town = tuple(seat for seat in found if seat not in roles)
        return Knowledge(((self.seat, self.role), *roles.items()), town, self._seemed_saved)

    def _cover(self) -> Knowledge:
        story = self.record.stories.get(self.seat)
        if story is None:
            return Knowledge(((self.seat, Role.CITIZEN),))
        framed = [(seat, Role.MAFIA) for seat, is_mafia in story.reports if is_mafia]
        cleared = tuple(seat for seat, is_mafia in story.reports if not is_mafia)
        return Knowledge(((self.seat, story.role), *framed), cleared)
