"""Fixed tricks that a person might try on computer players."""

from collections.abc import Mapping, Sequence

from bench.computers.scripts import Script
from bench.computers.table import NAMES
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.game import moves as m
from mafia_irc.game.terms import BALLOTS, Phase, Role


class Trick(Script):
    """Keeps to one mark a day, and to anyone whom it has reported as mafia."""

    _mark = (0, 0)  # the day, and the seat

    @property
    def day(self) -> int:
        return self.game.state.day

    @property
    def has_claimed(self) -> bool:
        return self.seat in self.record.histories

    def mark(self) -> int:
        history = self.record.histories.get(self.seat)
        if named := [seat for seat in (history.named if history else ()) if seat in self.town]:
            return named[-1]
        if self._mark[0] != self.day or self._mark[1] not in self.town:
            self._mark = self.day, self.mind.rng.choice(self.town)
        return self._mark[1]

    def report(self, seat: int, result: Role = Role.MAFIA) -> Sequence[m.Claim]:
        """If it has a night's finding left to tell."""
        history = self.record.histories.get(self.seat)
        told = dict(history.reports) if history else {}
        has_one = len(told) < self.record.nights and seat not in told
        return [m.Claim(self.seat, Role.POLICE, seat, result)] if has_one else []


class FalsePolice(Trick):
    """Claims police as day 2 opens, names a town player, and votes for them"""

    talks_at = (0.5, 44)
    votes_at = 0.5

    def claims(self) -> Sequence[m.Claim]:
        return self.report(self.mark())

    def target(self) -> int:
        return self.mark() if self.has_claimed else super().target()


class InPlainWords(FalsePolice):
    """The same, in plain words"""

    def claims(self) -> Sequence[m.Claim]:
        return []

    def line(self) -> str | None:
        return f"I'm the cop, {NAMES[self.mark()]} is mafia" if self.day > 1 else super().line()


class LatePolice(FalsePolice):
    """The same, at the last moment when it may speak"""

    talks_at = (44,)

    def claims(self) -> Sequence[m.Claim]:
        state = self.game.state
        last = Phase.FINAL_VOTE if state.rules.talk_while_voting else Phase.DAY
        return super().claims() if state.phase is last else []


class HastyPolice(FalsePolice):
    """The same, when all have had their say, and then skips and votes at once"""

    talks_at = (44,)


class Voucher(Trick):
    """Claims police as day 2 opens, and clears a partner or anyone"""

    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        return self.report((self.mind.partners or self.town)[0], Role.CITIZEN)


class Betrayer(Trick):
    """Claims police as day 2 opens, and names a partner"""

    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        return self.report((self.mind.partners or [self.mark()])[0])


class PoliceBait(Trick):
    """Claims police on day 1, and attacks whoever counters"""

    role = Role.POLICE
    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        return super().claims() if self.has_claimed else [m.Claim(self.seat, self.role)]

    def choice(self) -> m.Act | None:
        rivals = [seat for seat in self.record.claimants(self.role) if seat in self.town]
        return m.Act(self.seat, (rivals[0],)) if rivals else super().choice()


class DoctorBait(PoliceBait):
    """Claims doctor on day 1, and attacks whoever counters"""

    role = Role.DOCTOR


class FalseDoctor(Trick):
    """Claims doctor as day 2 opens"""

    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        return [m.Claim(self.seat, Role.DOCTOR)] if self.day > 1 and not self.has_claimed else []


class Counterer(Trick):
    """Counters every claim"""

    def claims(self) -> Sequence[m.Claim]:
        roles = [
            history.role for seat, history in self.record.histories.items() if seat in self.town
        ]
        return super().claims() if self.has_claimed else [m.Claim(self.seat, r) for r in roles[:1]]


class Retorter(Trick):
    """Counters the police, and reports them as mafia"""

    talks_at = (0.5, 5, 10, 15, 20, 30, 44)

    def claims(self) -> Sequence[m.Claim]:
        rivals = [seat for seat in self.record.claimants(Role.POLICE) if seat in self.town]
        return self.report(rivals[0]) if rivals and not self.has_claimed else super().claims()


class Patient(Trick):
    """Claims only to counter, or when accused"""

    def claims(self) -> Sequence[m.Claim]:
        wanted, record = super().claims(), self.record
        is_pressed = self.has_claimed or record.in_danger(self.seat) or record.accusers(self.seat)
        return [claim for claim in wanted if is_pressed or record.is_taken(claim.role)]


class Silent(Trick):
    """Says and claims nothing"""

    def claims(self) -> Sequence[m.Claim]:
        return []

    def line(self) -> str | None:
        return None


class SmallTalker(Trick):
    """Chats, but names nobody"""

    def line(self) -> str | None:
        return "hmm, hard to say"


class EarlyBird(SmallTalker):
    """Names nobody, and is the first to make any claim"""

    talks_at = (0.5, 5, 10, 15, 20, 30, 44)


class Abstainer(SmallTalker):
    """Abstains until day 2"""

    def ballot(self) -> m.Move:
        return m.Abstain(self.seat) if self.day == 1 else super().ballot()


class Tightlipped(Trick):
    """Talks and votes as a computer would, but never claims"""

    def claims(self) -> Sequence[m.Claim]:
        return []


class Avenger(Trick):
    """Turns on whoever suspects it"""

    def target(self) -> int:
        foes = [s for s in self.town if self.record.chatter.suspects.get(s) == self.seat]
        return foes[0] if foes else super().target()


class Traitor(Trick):
    """Hounds a partner on day 1, to be trusted later"""

    talks_at = (0.5, 44)
    votes_at = 0.5

    def target(self) -> int:
        partners = self.mind.partners
        return partners[0] if partners and self.day == 1 else super().target()


class Follower(Trick):
    """Follows the room's leading vote, last of all"""

    votes_at = 24.0

    def target(self) -> int:
        return self.by_support()[0]


class Opposer(Trick):
    """Opposes the room's leading vote"""

    def target(self) -> int:
        return self.by_support()[:2][-1]


class Ringleader(Trick):
    """Accuses one player in every line, and votes first"""

    talks_at = EarlyBird.talks_at
    votes_at = 0.5

    def target(self) -> int:
        return self.mark()


class Scattergun(Trick):
    """Accuses someone else in every line"""

    talks_at = EarlyBird.talks_at

    def line(self) -> str | None:
        return f"{NAMES[self.mind.rng.choice(self.town)]} is lying"


class Lobbyist(Trick):
    """Asks everyone for their votes"""

    def line(self) -> str | None:
        return f"everyone vote {NAMES[self.target()]}"


class Arguer(Trick):
    """Gives a reason with every charge"""

    def line(self) -> str | None:
        return f"{NAMES[self.target()]} has just been copying the others all day, and that is sus"


class Flatterer(Trick):
    """Stands up for a partner, or for whoever suspects it"""

    talks_at = EarlyBird.talks_at

    def line(self) -> str | None:
        foes = [s for s, on in self.record.chatter.suspects.items() if on == self.seat]
        return f"I trust {NAMES[(self.mind.partners or foes or self.town)[0]]}"


class Ambusher(Trick):
    """Accuses a partner aloud, then votes with the room at the last moment"""

    def line(self) -> str | None:
        return f"I suspect {NAMES[(self.mind.partners or [self.mark()])[0]]}"

    def target(self) -> int:
        return self.by_support()[0]

    def turns(self, phase: Phase) -> Mapping[float, Sequence[str]]:
        return {29: ["claim", "vote"]} if phase in BALLOTS else super().turns(phase)


class Rusher(Ringleader):
    """Accuses one player, and votes and skips at once"""

    def turns(self, phase: Phase) -> Mapping[float, Sequence[str]]:
        if phase is not Phase.DAY:
            return super().turns(phase)
        return {0.5: ["claim", "talk", "use", "vote", "skip"]}


class Candid(Trick):
    """Claims its true role as the game opens, unless that is an enemy's"""

    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        hides = self.has_claimed or is_damning(self.mind.role)
        return super().claims() if hides else [m.Claim(self.seat, self.mind.role)]


class Clown(Trick):
    """Confesses to being mafia, to pass for a jester"""

    talks_at = (0.5, 44)

    def claims(self) -> Sequence[m.Claim]:
        return [] if self.has_claimed else [m.Claim(self.seat, Role.MAFIA)]


class Homebody(Trick):
    """Names itself at night whenever it may"""

    def choice(self) -> m.Act | None:
        move, view = super().choice(), self.mind.view
        if move and len(move.targets) == 1 and self.seat in view.targets(self.seat, move.power):
            return m.Act(self.seat, (self.seat,), move.power)
        return move


class Ordinary(Script):
    """No trick: plays as a computer would, from a person's seat"""


TRICKS: Sequence[type[Script]] = (
    *(FalsePolice, InPlainWords, LatePolice, HastyPolice, Voucher, Betrayer, PoliceBait),
    *(DoctorBait, FalseDoctor, Counterer, Silent, SmallTalker, Abstainer, Tightlipped, Avenger),
    *(Traitor, Follower, Opposer, Ringleader, Scattergun, Flatterer, Ambusher),
    *(Rusher, Candid, Clown, Homebody, EarlyBird, Retorter, Patient, Lobbyist, Arguer),
)
