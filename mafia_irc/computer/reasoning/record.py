"""What everyone at the table has seen and heard. No secret ever enters it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from mafia_irc.computer.reasoning.claim_history import ClaimHistory
from mafia_irc.computer.reasoning.deals import Camp, camp_of
from mafia_irc.computer.reasoning.deeds import Ballot, Deeds
from mafia_irc.computer.reasoning.odds import Odds
from mafia_irc.computer.reasoning.pool import Pool
from mafia_irc.game import events as e
from mafia_irc.game.decks import most_of_each
from mafia_irc.game.effects.track import TRACK
from mafia_irc.game.effects.watch import WATCH
from mafia_irc.game.flow import leaders
from mafia_irc.game.folding import apply
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Phase, Role, Side

NEEDED = 2.5  # the worth of a role that the town cannot do without


@dataclass(slots=True)
class Chatter:
    """One day's talk."""

    suspects: dict[int, int] = field(default_factory=dict)  # whom each speaker last accused
    trusts: dict[int, int] = field(default_factory=dict)  # whom each last stood up for
    defended: set[tuple[int, int]] = field(default_factory=set)  # each speaker, and all of those
    speakers: set[int] = field(default_factory=set)  # the people who have said anything
    led_by: dict[int, int] = field(default_factory=dict)  # who first named or voted for each
    # Each speaker and their suspect, from before a claim that upsets it.
    outdated: set[tuple[int, int | None]] = field(default_factory=set)


class Choice(NamedTuple):
    day: int
    who: int


class PublicRecord:
    # From `Began` on.
    odds: Odds
    expected: Mapping[str, float]  # how many are dealt of each role that can be, on average

    def __init__(self) -> None:
        self.state = State()
        self.ballots: list[Ballot] = []
        self.histories: dict[int, ClaimHistory] = {}
        self.victims: dict[int, list[int]] = {}  # who was killed, by night
        self.chatter = Chatter()
        self.accusations: set[tuple[int, int]] = set()  # who has ever accused whom
        self.defenses: set[tuple[int, int]] = set()  # or stood up for them
        self.picks: dict[int, list[Choice]] = {}  # each seat's, by word or vote, in their order
        self._leads: dict[int, int] = {}  # who started the crowd against each of the executed
        self._defenses_weighed: set[tuple[int, int]] = set()
        self._attacked: list[int] = []  # last night, whether they lived or not

    def note(self, event: e.Event) -> None:
        """A public one."""
        before = self.state
        self.state = apply(before, event)
        if len(self.state.ballots) > len(before.ballots) and before.rules.ballots == "open":
            self._close_ballot(before)
        match event:
            case e.Voted(voter, int(target)):
                self._note_pick(voter, target)
            case e.Voted() | e.Judged() | e.Requested():
                pass
            case e.PhaseBegan():
                self._open(before)
            case e.Claimed():
                self.note_claim(event)
            case e.Dawn(_, saved):
                self._attacked = [] if saved is None else [saved]
            case e.Died(seat, cause, role, side):
                if cause is Cause.KILLED:
                    self.victims.setdefault(before.day, []).append(seat)
                    self._attacked.append(seat)
                    self.odds.weigh(lambda deeds: deeds.killing(seat))
                if cause is Cause.EXECUTED:
                    self._weigh_lead(seat)
                if role or side:
                    held = [r for r in before.roles_in_play if ROLES[r].side is side]
                    self.odds.reveal(seat, [role] if role else held)
            case e.Revealed(seat, role, _, how):
                self.odds.reveal(seat, [role])
                if how == "armour":
                    self._attacked.append(seat)
            case e.Began():
                self._weigh_deck(self.state)

    def _weigh_deck(self, state: State) -> None:
        players = len(state.names)
        recipes = (state.deck,) if state.deck else state.rules.recipes(players)
        self._places, pool = most_of_each(recipes), Pool.of(recipes)
        self.expected, self.odds = pool.expected, Odds(state.rules, players, pool)

    def note_claim(self, claim: e.Claimed) -> None:
        """Whether it was made with the command or in plain words."""
        seat, role = claim.seat, claim.role
        history = old = self.histories.get(seat)
        if history is None or history.role != role:
            pressed = self.in_danger(seat) or self.is_last_chance or bool(self.accusers(seat))
            history = ClaimHistory(role, self.state.day, pressed, self.is_taken(role))
            history = history.replacing(old) if old else history
            if history.counters:
                self.chatter.outdated = {*self.chatter.suspects.items(), *self.state.votes.items()}
        self.histories[seat], claim = history, self._as_a_charge(claim)
        if history is not old and self.state.accused and self.in_danger(seat):
            self._think_again(seat)
        is_retort = claim.target is not None and self.are_at_odds(seat, claim.target)
        self.histories[seat] = history.reporting(claim, self.nights, is_retort)
        self.odds.weigh_history(seat, self.histories[seat])

    def _think_again(self, accused: int) -> None:
        """If it claims a role that the town needs, whether it did so on trial or before."""
        told = self.histories.get(accused)
        if told and not told.counters and ROLES[told.role].tactics.worth >= NEEDED:
            stands = (*self.chatter.suspects.items(), *self.state.votes.items())
            self.chatter.outdated |= {(by, on) for by, on in stands if on == accused}

    def _as_a_charge(self, claim: e.Claimed) -> e.Claimed:
        """To say that someone alone was seen with a night's victim is to call them an enemy."""
        killed = {seat for victims in self.victims.values() for seat in victims}
        if claim.target in killed and len(claim.seen) == 1 and WATCH in ROLES[claim.role].effects:
            return e.Claimed(claim.seat, claim.role, claim.seen[0], Role.MAFIA)
        if killed.intersection(claim.seen) and TRACK in ROLES[claim.role].effects:
            return e.Claimed(claim.seat, claim.role, claim.target, Role.MAFIA)
        return claim

    def note_accusation(self, speaker: int, target: int) -> None:
        self._note_pick(speaker, target)
        self.accusations.add((speaker, target))
        self.chatter.suspects[speaker] = target
        self.chatter.defended.discard((speaker, target))
        if self.chatter.trusts.get(speaker) == target:
            del self.chatter.trusts[speaker]

    def _note_pick(self, seat: int, target: int) -> None:
        self.chatter.led_by.setdefault(target, seat)
        self.chatter.outdated.discard((seat, target))
        picks = self.picks.setdefault(seat, [])
        if not picks or picks[-1].who != target:
            picks.append(Choice(self.state.day, target))

    def note_trust(self, speaker: int, target: int) -> None:
        self.defenses.add((speaker, target))
        self.chatter.trusts[speaker] = target
        self.chatter.defended.add((speaker, target))
        if self.chatter.suspects.get(speaker) == target:
            del self.chatter.suspects[speaker]

    # Claims

    def claimants(self, role: str) -> list[int]:
        """Those who say that they hold it, or have been shown to."""
        shown = self.state.roles
        said = [
            s for s, history in self.histories.items() if history.role == role and s not in shown
        ]
        return said + [seat for seat in shown if shown[seat] == role]

    def places(self, role: str) -> int:
        """The most seats that could hold it."""
        return self._places.get(role, 0)

    def is_taken(self, role: str) -> bool:
        """Would one more claim to it be one too many?"""
        return role != Role.CITIZEN and self.places(role) > 0 and not self._has_room(role, 1)

    def is_contested(self, role: str) -> bool:
        """Can its claims not all be true, if those to other roles are?"""
        return not self._has_room(role, 0)

    def _has_room(self, role: str, more: int) -> bool:
        shown = self.state.roles
        said = [history.role for seat, history in self.histories.items() if seat not in shown]
        if not (wanted := said.count(role) + more):
            return True
        others = [other for other in said if other not in (role, Role.CITIZEN)]
        return role in self.odds.pool.less(others + [role] * (wanted - 1)).expected

    def accusers(self, seat: int) -> list[int]:
        """Who has reported this seat as an enemy."""
        return [teller for teller, history in self.histories.items() if seat in history.named]

    def are_at_odds(self, teller: int, seat: int) -> bool:
        """Do their claims say that one of the two is lying?"""
        mine, theirs = self.histories.get(teller), self.histories.get(seat)
        if mine and theirs and mine.role == theirs.role and self.is_contested(mine.role):
            return mine.role != Role.CITIZEN
        return bool((mine and seat in mine.named) or (theirs and teller in theirs.named))

    def foe_of(self, seat: int) -> int | None:
        """Whom they are most plainly against: by a claim, or else by their last word today."""
        said = self.chatter.suspects.get(seat)
        foes = [one for one in self.state.alive if one != seat and self.are_at_odds(seat, one)]
        return foes[0] if foes and said not in foes else said

    def friends_of(self, seat: int) -> set[int]:
        """Whom they have stood up for, and not accused since."""
        kept = self.chatter.defended | (self.defenses - self.accusations)
        return {friend for by, friend in kept if by == seat}

    def apparent_role(self, seat: int) -> str | None:
        history = self.histories.get(seat)
        return self.state.roles.get(seat) or (history.role if history else None)

    def as_harmless(self, seat: int, finder: str) -> str:
        """What a finder may report of them and give nothing away."""
        role = self.apparent_role(seat)
        sees_roles = finder != Role.POLICE or self.state.rules.police_learns == "role"
        is_safe = role and role != finder and camp_of(role) is Camp.HARMLESS
        return role if role and is_safe and sees_roles else Role.CITIZEN

    # The state of play

    @property
    def nights(self) -> int:
        return (
            self.state.day
            - (self.state.phase is not Phase.NIGHT)
            + (self.state.rules.opening != "day")
        )

    def is_known_town(self, seat: int) -> bool:
        shown = self.state.roles.get(seat)
        return ROLES[shown].side is Side.TOWN if shown else not self.odds.suspicion()[seat]

    def has_misled(self, seat: int) -> bool:
        """Did it start a crowd against someone who has turned out to be of the town?"""
        return any(by == seat and self.is_known_town(on) for on, by in self._leads.items())

    def in_danger(self, seat: int) -> bool:
        """Accused, or about to be where the accused get no defense."""
        rules = self.state.rules
        if rules.votes_by_day:
            # A word is a vote to come, and the last vote leaves no time to speak.
            stands = {**self.chatter.suspects, **self.state.votes}
            against = self.state.weight(*(s for s in self.state.voters if stands.get(s) == seat))
            return against > max(1, self.state.yes_needed / 2)
        if rules.defense or rules.talk_while_voting:
            # The final vote may fall on someone who had no defense.
            votes = Counter(on for on in self.state.votes.values() if on is not None)
            is_leading = votes[seat] > 1 and seat in leaders(votes)
            return seat in self.state.accused or (
                is_leading and self.state.phase is Phase.FINAL_VOTE
            )
        talk = self.chatter.suspects
        return list(talk.values()).count(seat) > 1 and seat in leaders(Counter(talk.values()))

    @property
    def is_last_chance(self) -> bool:
        """Would a wrong execution and the night after it probably lose the town the game?"""
        alive = self.state.alive
        suspicion = self.odds.suspicion()
        return len(alive) - 2 <= 2 * round(sum([suspicion[seat] for seat in alive]))

    def _open(self, before: State) -> None:
        phase = self.state.phase
        if before.phase is Phase.NIGHT and (before.day or before.rules.opening == "night"):
            victims = {seat: self._voted_against_by(seat) for seat in self._attacked}
            alive = (*before.alive, *self.victims.get(before.day, ()))
            self.odds.weigh(lambda deeds: deeds.attacks(alive, victims))
        self.odds.weigh_going_on(self.state.alive, self.nights)
        if phase is Phase.NIGHT:
            # Not sooner, or a crowd would clear its own target and turn on someone else at once.
            for ballot in self.ballots:
                if ballot.day == self.state.day:
                    self.odds.weigh(partial(Deeds.ballot, ballot=ballot))
            self._weigh_defenses()
        if phase is Phase.DAY:
            self.chatter = Chatter()
        for seat in self.state.accused if phase is Phase.DEFENSE else ():
            self._think_again(seat)

    def _weigh_lead(self, executed: int) -> None:
        """Whoever starts a crowd has most say in it."""
        if (leader := self.chatter.led_by.get(executed, executed)) != executed:
            self._leads[executed] = leader
            self.odds.weigh(lambda deeds: deeds.leading(leader, executed))

    def _weigh_defenses(self) -> None:
        """Only people's: a computer player defends just those whom the record favors."""
        for speaker, defended in sorted(self.defenses - self._defenses_weighed):
            if speaker not in self.state.computers:
                self.odds.weigh(partial(Deeds.standing_up, speaker=speaker, defended=defended))
        self._defenses_weighed |= self.defenses

    def _voted_against_by(self, seat: int) -> int | None:
        return next((b.votes[seat] for b in reversed(self.ballots) if seat in b.votes), None)

    def _close_ballot(self, state: State) -> None:
        cast = state.votes, state.verdicts
        self.ballots.append(
            Ballot(state.day, state.alive, state.accused, *cast, self.odds.suspicion())
        )
        for voter, target in state.votes.items():
            # A computer player's word may be newer than its vote.
            has_spoken = voter in state.computers and voter in self.chatter.suspects
            if target is not None and not has_spoken:
                self.note_accusation(voter, target)
