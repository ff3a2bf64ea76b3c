"""What everyone at the table has seen and heard. No secret ever enters it."""

from dataclasses import dataclass, field

from mafia_irc.computer.odds import Ballot, Odds, Story
from mafia_irc.game import events as e
from mafia_irc.game.rules import BALLOTS, Cause, Phase, Role
from mafia_irc.game.state import State, apply


@dataclass(slots=True)
class Chatter:
    """One day's talk."""

    suspects: dict[int, int] = field(default_factory=dict)  # whom each speaker last accused
    trusts: dict[int, int] = field(default_factory=dict)  # whom each last stood up for
    speakers: set[int] = field(default_factory=set)  # the people who have said anything


class PublicRecord:
    odds: Odds  # from `Began` on

    def __init__(self) -> None:
        self.state = State()
        self.ballots: list[Ballot] = []
        self.stories: dict[int, Story] = {}
        self.victims: dict[int, int] = {}  # whom the mafia killed, by night
        self.attacked: set[int] = set()  # killed, or announced as saved: so not mafia
        self.chatter = Chatter()

    def note(self, event: e.PublicEvent) -> None:
        before = self.state
        self.state = apply(before, event)
        match event:
            case e.Began(names, _, rules):
                self.odds = Odds(rules.deck(len(names)), self.stories)
            case e.Claimed(seat):
                nights = before.day - (before.phase is not Phase.NIGHT)
                self.stories[seat] = self.stories.get(seat, Story(event.role)).add(event, nights)
                self.odds.reconsider()
            case e.Dawn(dead, saved):
                if (target := saved if dead is None else dead) is not None:
                    self.attacked.add(target)
                    self.odds.weigh_attack(target, self._voted_against_by(target))
            case e.Died(seat, cause, role):
                if cause is Cause.EXECUTED:
                    self._close_ballot(before)
                elif cause is Cause.KILLED:
                    self.victims[before.day] = seat
                if role:
                    self.odds.reveal(seat, role)
            case e.Spared():
                self._close_ballot(before)
            case e.PhaseBegan(phase):
                self.odds.weigh_going_on(self.state.alive)
                if phase is Phase.NIGHT:
                    self._weigh_the_day()
                else:
                    self._close_ballot(before)
                if phase is Phase.DAY:
                    self.chatter = Chatter()

    def note_accusation(self, speaker: int, target: int) -> None:
        self.chatter.suspects[speaker] = target
        if self.chatter.trusts.get(speaker) == target:
            del self.chatter.trusts[speaker]

    def note_trust(self, speaker: int, target: int) -> None:
        self.chatter.trusts[speaker] = target
        if self.chatter.suspects.get(speaker) == target:
            del self.chatter.suspects[speaker]

    def claimants(self, role: str) -> list[int]:
        return [seat for seat, story in self.stories.items() if story.role is role]

    def is_contested(self, role: str) -> bool:
        """Do more players claim it than were dealt it?"""
        return len(self.claimants(role)) > self.odds.dealt[role]

    def known_town(self) -> set[int]:
        shown = self.state.roles
        return self.attacked | {seat for seat in shown if shown[seat] is not Role.MAFIA}

    def uncommitted(self) -> list[int]:
        """Who has neither spoken nor voted today, once most have."""
        state, chatter = self.state, self.chatter
        heard_from = {*chatter.speakers, *chatter.suspects, *state.votes}
        silent = [seat for seat in state.alive if seat not in heard_from]
        return silent if 2 * len(silent) < len(state.alive) else []

    @property
    def is_last_chance(self) -> bool:
        """Would a wrong execution and the night after it probably lose the town the game?"""
        alive = self.state.alive
        suspicion = self.odds.suspicion()
        mafia = round(sum(suspicion[seat] for seat in alive))
        return len(alive) - 2 <= 2 * mafia

    def _voted_against_by(self, seat: int) -> int | None:
        return next((b.votes[seat] for b in reversed(self.ballots) if seat in b.votes), None)

    def _close_ballot(self, state: State) -> None:
        if state.phase not in BALLOTS:
            return
        self.ballots.append(
            Ballot(state.day, state.alive, state.accused, state.votes, state.verdicts)
        )
        for voter, target in state.votes.items():
            if target is not None:
                self.note_accusation(voter, target)

    def _weigh_the_day(self) -> None:
        # Not sooner, or a crowd would clear its own target and turn on someone else at once.
        self.odds.weigh_ballots([b for b in self.ballots if b.day == self.state.day])
