"""A game so far, and all that can be asked of it.

Folding every event gives the truth. Folding only those that one seat was sent gives the same type
holding just what that seat knows.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from mafia_irc.game import events as e
from mafia_irc.game.effects import STATUSES
from mafia_irc.game.effects.frame import FRAME
from mafia_irc.game.effects.guess import DECOY
from mafia_irc.game.effects.investigate import appearance
from mafia_irc.game.moment import Trait
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.rules import SUBSTITUTES_PER_SEAT, Rules
from mafia_irc.game.spec import Ability, Aim, When
from mafia_irc.game.terms import ATTACK, BALLOTS, USUAL_LEVEL, Phase, Role, Side

Choices = Mapping[tuple[int, str], tuple[int, ...] | None]
"""By seat and ability, whom it names. None is a pass."""


class ClosedBallot(NamedTuple):
    day: int
    phase: Phase
    votes: Mapping[int, int | None]
    verdicts: Mapping[int, bool | None]
    weights: Mapping[int, int]  # as they were then
    counts: Mapping[int, int] | None  # as they were announced, if it was secret


class Claimable(NamedTuple):
    """The findings that a role could have had."""

    about: tuple[int, ...]
    results: tuple[str, ...]
    names: int = 0  # where the answer is players, the most that it could hold


class State(Struct, frozen=True):
    """A `Struct`, because each event copies it, and that is many times quicker than a dataclass."""

    rules: Rules = Rules()
    names: tuple[str, ...] = ()
    deck: Mapping[str, int] = {}  # empty if the draw is hidden
    drawable: tuple[str, ...] = ()
    computers: tuple[int, ...] = ()  # the seats that they play now, stand-ins included
    programs: tuple[int, ...] = ()
    level: str = USUAL_LEVEL
    roles: Mapping[int, str] = {}
    dealt: Mapping[int, str] = {}
    limits: Mapping[int, str] = {}
    left: Mapping[tuple[int, str], int] = {}  # the uses of each limited ability that has had one
    statuses: tuple[e.StatusGained, ...] = ()
    alive: tuple[int, ...] = ()
    deaths: tuple[e.Died, ...] = ()
    reveals: tuple[e.Revealed, ...] = ()
    weights: Mapping[int, int] = {}  # of the ballots that do not count as one
    claims: tuple[e.Claimed, ...] = ()
    wills: Mapping[int, str] = {}
    results: tuple[tuple[int, e.Found | e.Blocked], ...] = ()  # each with its night
    last_choices: Choices = {}  # the night before's
    ballots: tuple[ClosedBallot, ...] = ()
    dawn: e.Dawn | None = None  # the latest
    day: int = 0
    last_eventful_day: int = 0  # the last with a vote cast or a death
    earlier_changes: tuple[int, ...] = ()
    earlier_notes: tuple[int, ...] = ()
    substitutions: tuple[e.Substituted, ...] = ()
    aborts: frozenset[int] = frozenset()
    paused: bool = False
    pauses: int = 0
    pause_used: float = 0
    winner: str | None = None
    end: e.Ended | None = None

    # These start afresh in each phase. In `votes` and `verdicts`, None is an abstention.
    phase: Phase = Phase.DAY
    accused: tuple[int, ...] = ()
    votes: Mapping[int, int | None] = {}
    verdicts: Mapping[int, bool | None] = {}
    voted_in_secret: frozenset[int] = frozenset()
    counts: Mapping[int, int] | None = None
    choices: Choices = {}
    answered: frozenset[int] = frozenset()
    skips: frozenset[int] = frozenset()
    changes: tuple[int, ...] = ()  # a seat for each change of mind
    notes: tuple[int, ...] = ()  # and for each whisper or will
    extensions: int = 0
    is_dawn: bool = False  # the night is over, and its outcome is being told

    # Who is who

    def side_of(self, seat: int) -> Side | None:
        """If it is known."""
        return ROLES[self.roles[seat]].side if seat in self.roles else None

    @property
    def mafia(self) -> tuple[int, ...]:
        """The living who are known to be on their side."""
        return tuple(seat for seat in self.alive if self.side_of(seat) is Side.MAFIA)

    def partners(self, seat: int) -> tuple[int, ...]:
        """Whose roles that seat is told, living or dead."""
        if seat not in self.roles:
            return ()
        knows, roles = ROLES[self.roles[seat]].knows, self.roles
        return tuple(s for s in sorted(roles) if s != seat and knows(ROLES[roles[s]]))

    def channel_of(self, seat: int) -> str | None:
        """Their team's, while they live."""
        is_in = seat in self.alive and seat in self.roles
        return ROLES[self.roles[seat]].team.channel if is_in else None

    def teammates(self, seat: int) -> tuple[int, ...]:
        """The others in that channel."""
        if not (channel := self.channel_of(seat)):
            return ()
        known = (s for s in self.alive if s != seat and s in self.roles)
        return tuple(s for s in known if ROLES[self.roles[s]].team.channel == channel)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.end.winners if self.end else ()

    @property
    def living_people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if seat not in self.computers)

    @property
    def waits_for_people(self) -> bool:
        """A slow game leaves time for someone to take an open seat."""
        return bool(self.living_people or (self.rules.is_slow and self.open_seats))

    @property
    def stand_ins(self) -> dict[int, e.Substituted]:
        """The people's seats that computers play, each with why."""
        latest = {change.seat: change for change in self.substitutions}
        return {seat: change for seat, change in latest.items() if change.computer}

    @property
    def forfeit(self) -> frozenset[int]:
        """The seats whose people will never have them back."""
        if not self.substitutions:  # as nearly always
            return frozenset()
        return frozenset(seat for seat, change in self.stand_ins.items() if change.is_for_good)

    @property
    def open_seats(self) -> tuple[int, ...]:
        """Those that a substitute may take."""
        taken = [change.seat for change in self.substitutions if change.name]
        opened = [seat for seat, change in self.stand_ins.items() if change.kicked or change.opened]
        return tuple(s for s in self.alive if s in opened and taken.count(s) < SUBSTITUTES_PER_SEAT)

    @property
    def minded(self) -> frozenset[int]:
        """The seats that computers play until their people come back."""
        return frozenset(s for s, change in self.stand_ins.items() if not change.is_for_good)

    def can_be_taken_back(self, seat: int) -> bool:
        return seat in self.minded and seat in self.alive

    def is_minded_overnight(self, seat: int) -> bool:
        """Then its player's coming does not bring it back, or all would see them up at night."""
        is_slow_night = self.rules.is_slow and self.phase is Phase.NIGHT
        return is_slow_night and self.can_be_taken_back(seat)

    @property
    def aborts_needed(self) -> int:
        return len(self.living_people) // 2 + 1

    # Voting

    @property
    def is_voting(self) -> bool:
        return self.phase in BALLOTS or (self.phase is Phase.DAY and self.rules.votes_by_day)

    @property
    def voters(self) -> tuple[int, ...]:
        if not self.statuses:
            return self.alive
        lost = [held.seat for held in self.statuses if STATUSES[held.status].takes_ballot]
        return tuple(seat for seat in self.alive if seat not in lost)

    def has_ballot(self, seat: int) -> bool:
        return seat in self.voters

    @property
    def voted(self) -> frozenset[int]:
        """Who has voted or abstained. A secret vote that is void counts, or that would show it."""
        return self.voted_in_secret.union(self.votes, self.verdicts)

    @property
    def undecided(self) -> tuple[int, ...]:
        voted = self.voted
        return tuple(seat for seat in self.voters if seat not in voted)

    def weight(self, *seats: int) -> int:
        return sum(self.weights.get(seat, 1) for seat in seats) if self.weights else len(seats)

    @property
    def tally(self) -> dict[int, int]:
        """The weight on each player who has any. In a verdict, that of the yes votes."""
        tally: Counter[int] = Counter()
        guilty = {voter: self.accused[0] for voter, yes in self.verdicts.items() if yes}
        for voter, target in (guilty or self.votes).items():
            if target is not None:
                tally[target] += self.weight(voter)
        return dict(sorted(tally.items()))

    @property
    def yes_needed(self) -> int:
        return self.weight(*self.voters) // 2 + 1

    @property
    def skippers(self) -> tuple[int, ...]:
        """Who must all ask for this phase to end early."""
        if self.phase is Phase.DEFENSE:
            return self.accused
        return () if self.phase in BALLOTS else self.alive

    # Talking

    def is_silenced(self, seat: int) -> bool:
        return any(held.seat == seat and STATUSES[held.status].mutes for held in self.statuses)

    def may_speak(self, seat: int) -> bool:
        if self.phase is Phase.DEFENSE:
            return seat in self.accused
        is_open = self.rules.talk_while_voting if self.phase in BALLOTS else self.phase is Phase.DAY
        return is_open and seat in self.alive and not self.is_silenced(seat)

    def may_plot(self, seat: int) -> bool:
        is_open = self.phase is Phase.NIGHT or self.rules.mafia_talk == "always"
        return is_open and self.channel_of(seat) is not None

    @property
    def roles_in_play(self) -> tuple[str, ...]:
        """Those that anyone could have, as far as is public."""
        held = set(self.deck or self.drawable)
        held.update([effect.gives_role or role for role in held for effect in ROLES[role].effects])
        return tuple(role for role in ROLES if role in held)

    def claimable(self, role: str) -> Claimable | None:
        spec, seats, roles = ROLES[role], tuple(range(len(self.names))), self.roles_in_play
        if Trait.KNOWS_OWN_KIND in spec.traits:
            return Claimable(seats, (role,))
        finds = next((effect.finds for effect in spec.effects if effect.finds), None)
        if finds == "players":
            return Claimable(seats, (), names=len(seats) - 1)
        if finds == "look":
            looks = {appearance(self.rules, ROLES, held) for held in roles}
            looks.update(Role.MAFIA for held in roles if FRAME in ROLES[held].effects)
            return Claimable(seats, tuple(look for look in ROLES if look in looks))
        return Claimable(seats, roles) if finds else None

    # Abilities. A `power` is an ability's id.

    def abilities(self, seat: int) -> tuple[Ability, ...]:
        """Usable now or not. A team's come first, and the decoy last."""
        return _abilities(self.roles[seat], self.limits.get(seat, ""), self.rules.decoys)

    def ability(self, seat: int, power: str) -> Ability | None:
        return next((held for held in self.abilities(seat) if held.id == power), None)

    def uses_left(self, seat: int, power: str) -> int | None:
        """None if there is no limit."""
        held = self.ability(seat, power)
        return self.left.get((seat, power), held.uses) if held else 0

    def is_due(self, ability: Ability) -> bool:
        """Is this a phase for it?"""
        if self.day < ability.from_day or (ability.when is When.DAY) == (self.phase is Phase.NIGHT):
            return False
        if ability.kills and not self.day and self.rules.opening == "quiet_night":
            return False
        match ability.when:
            case When.FIRST_NIGHT:
                return self.day == (self.rules.opening == "day")
            case When.ODD_NIGHT | When.EVEN_NIGHT:
                return self.day % 2 == (ability.when is When.ODD_NIGHT)
        return True

    def usable(self, seat: int) -> list[Ability]:
        """Now, whether or not it has been chosen already."""
        if seat not in self.alive or self.is_dawn:
            return []
        usable = [
            held
            for held in self.abilities(seat)
            if self.is_due(held)
            and self.left.get((seat, held.id)) != 0
            and len(self.targets(seat, held.id)) >= held.count
        ]
        if usable and usable[-1] is DECOY:
            # An attack that a partner has settled leaves nothing to choose.
            is_settled = self.choice_is_final(seat, ATTACK) and (seat, ATTACK) not in self.choices
            if any(held.id != ATTACK or not is_settled for held in usable[:-1]):
                usable.pop()
        return usable

    def onlookers(self, seat: int, power: str) -> tuple[int, ...]:
        """Who else is shown that choice."""
        return () if power == DECOY.id else self.teammates(seat)

    def targets(self, seat: int, power: str) -> tuple[int, ...]:
        """Whom it may name, when it is usable."""
        aim, rules = ABILITIES[power].aim, self.rules
        if not ABILITIES[power].count:
            return ()
        if aim is Aim.DEAD:
            return tuple(s for s in range(len(self.names)) if s not in self.alive)
        barred = set(self.teammates(seat))
        if aim is not Aim.ANYONE and not (aim is Aim.PATIENT and rules.doctor_self):
            barred.add(seat)
        if aim is Aim.NEW or (aim is Aim.PATIENT and not rules.doctor_repeat):
            barred.update(self.last_choices.get((seat, power)) or ())
        return tuple(s for s in self.alive if s not in barred)

    def choice(self, seat: int, power: str) -> tuple[int, ...] | None:
        return self.choices.get((seat, power))

    def has_passed(self, seat: int, power: str) -> bool:
        return self.choices.get((seat, power), ()) is None

    @property
    def attack_votes(self) -> dict[int, int]:
        """Whom each of the mafia has named, in seat order."""
        named = ((s, on[0]) for (s, power), on in self.choices.items() if power == ATTACK and on)
        return dict(sorted(named))

    @property
    def attack_needs(self) -> int:
        """How many of them must name the same victim."""
        return 1 if self.rules.mafia_choice == "first" else len(self.mafia) // 2 + 1

    def answers_at_once(self, seat: int, power: str) -> bool:
        """The police do, unless some possible draw holds a role that could change the answer."""
        is_police = ABILITIES[power].effect.finds == "look"
        return is_police and self.uses_left(seat, power) is None and not _misleads(self.drawable)

    def chooses_once(self, seat: int, power: str) -> bool:
        """Would a choice be final?"""
        if power == ATTACK:
            return self.rules.mafia_choice == "first"
        return ABILITIES[power].when is When.DAY or self.answers_at_once(seat, power)

    def choice_is_final(self, seat: int, power: str) -> bool:
        if power == ATTACK:
            return self.rules.mafia_choice == "first" and bool(self.attack_votes)
        return seat in self.answered


@cache
def _abilities(role: str, limit: str, decoys: bool) -> tuple[Ability, ...]:
    spec = ROLES[role]
    own = (ability.limited(limit) if limit else ability for ability in spec.abilities)
    return (*spec.team.abilities, *own, *[DECOY] * decoys)


@lru_cache(maxsize=256)
def _misleads(roles: tuple[str, ...]) -> bool:
    return any(effect.misleads for role in roles for effect in ROLES[role].effects)
