"""A game so far, folded from its events.

Folding all of them gives the truth. Folding only those that one seat was sent gives the same type
holding just what that seat knows. A state's methods ask the registry of roles; `apply` never does,
so a stored game folds the same whatever becomes of its roles.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import CLASSIC, Rules
from mafia_irc.game.spec import MAFIA_ATTACK, Aim, Effect, Knows, Power, Side
from mafia_irc.game.terms import ATTACK, BALLOTS, FIRST_FOUR, Cause, Phase


class ClosedBallot(NamedTuple):
    day: int
    phase: Phase
    votes: Mapping[int, int | None]
    verdicts: Mapping[int, bool | None]


class State(NamedTuple):
    """A tuple, because each event copies it, and a dataclass is several times slower to copy."""

    rules: Rules = CLASSIC
    names: tuple[str, ...] = ()
    computers: tuple[int, ...] = ()  # the seats that they play now, stand-ins included
    roles: Mapping[int, str] = {}
    alive: tuple[int, ...] = ()
    deaths: tuple[e.Died, ...] = ()
    claims: tuple[e.Claimed, ...] = ()
    findings: tuple[e.Found, ...] = ()
    aborts: frozenset[int] = frozenset()
    day: int = 0
    last_eventful_day: int = 0  # the last with a vote cast or a death
    paused: bool = False
    pause_used: float = 0
    winner: str | None = None

    # These start afresh in each phase. In `votes` and `verdicts`, None is an abstention.
    phase: Phase = Phase.DAY
    accused: tuple[int, ...] = ()
    votes: Mapping[int, int | None] = {}
    verdicts: Mapping[int, bool | None] = {}
    choices: Mapping[int, int] = {}  # for each seat's first power
    investigated: frozenset[int] = frozenset()
    skips: frozenset[int] = frozenset()
    second_choices: Mapping[int, int] = {}  # for a mafia's own power
    passes: frozenset[tuple[int, bool]] = frozenset()  # a seat, and whether for its second power
    changes: tuple[int, ...] = ()  # a seat for each change of mind
    extensions: int = 0

    # And these last.
    deck: Mapping[str, int] = {}
    marks: Mapping[int, int] = {}
    spent: frozenset[int] = frozenset()
    reveals: tuple[e.Revealed, ...] = ()
    results: tuple[tuple[int, e.Found | e.Blocked], ...] = ()  # each with its night
    ballots: tuple[ClosedBallot, ...] = ()
    substitutions: tuple[e.Substituted, ...] = ()
    earlier_changes: tuple[int, ...] = ()
    pauses: int = 0
    dawn: e.Dawn | None = None  # the latest
    winners: tuple[int, ...] = ()

    # Who is who

    def living(self, role: str) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if self.roles.get(seat) == role)

    def is_mafia(self, seat: int) -> bool:
        """Known to be on their side, in whatever role."""
        return seat in self.roles and ROLES[self.roles[seat]].side is Side.MAFIA

    @property
    def mafia(self) -> tuple[int, ...]:
        """The living among them."""
        return tuple(filter(self.is_mafia, self.alive))

    def partners(self, seat: int) -> tuple[int, ...]:
        """Whose roles that seat was told at the deal."""
        role = self.roles.get(seat)
        if self.is_mafia(seat):
            return tuple(s for s in sorted(self.roles) if s != seat and self.is_mafia(s))
        if role and ROLES[role].knows is Knows.OWN_KIND:
            return tuple(s for s in sorted(self.roles) if s != seat and self.roles[s] == role)
        return ()

    @property
    def has_only_the_first_roles(self) -> bool:
        return FIRST_FOUR.issuperset(self.deck)

    @property
    def living_people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if seat not in self.computers)

    @property
    def kicked(self) -> frozenset[int]:
        return frozenset(change.seat for change in self.substitutions if change.kicked)

    @property
    def minded(self) -> frozenset[int]:
        """The seats that computers play until their people come back."""
        stood_in = {change.seat for change in self.substitutions}.intersection(self.computers)
        return frozenset(stood_in - self.kicked)

    # By day

    @property
    def undecided(self) -> tuple[int, ...]:
        """Who has yet to vote or abstain."""
        return tuple(s for s in self.alive if s not in self.votes and s not in self.verdicts)

    @property
    def skippers(self) -> tuple[int, ...]:
        """Who must all ask for this phase to end early."""
        return {Phase.DAY: self.alive, Phase.DEFENSE: self.accused}.get(self.phase, ())

    @property
    def weights(self) -> dict[int, int]:
        """Of the ballots that do not count as one."""
        return {shown.seat: shown.weight for shown in self.reveals if shown.how == "pardon"}

    def weight(self, *seats: int) -> int:
        weights = self.weights
        return sum(weights.get(seat, 1) for seat in seats) if weights else len(seats)

    @property
    def yes_needed(self) -> int:
        return self.weight(*self.alive) // 2 + 1

    @property
    def aborts_needed(self) -> int:
        return len(self.living_people) // 2 + 1

    def may_speak(self, seat: int) -> bool:
        if self.phase in BALLOTS:
            return seat in self.alive and self.rules.talk_while_voting
        return seat in self.skippers

    def may_plot(self, seat: int) -> bool:
        open_now = self.phase is Phase.NIGHT or self.rules.mafia_talk == "always"
        return open_now and seat in self.alive and self.is_mafia(seat)

    # By night. Where `power` is left out it is the seat's first.

    def powers(self, seat: int) -> tuple[str, ...]:
        """The ids of that seat's powers, usable tonight or not. The mafia's attack is first."""
        spec = ROLES[self.roles[seat]]
        own = (spec.id,) if spec.power else ()
        return (ATTACK, *own) if spec.side is Side.MAFIA else own

    def is_second(self, seat: int, power: str | None) -> bool:
        return power not in (None, ATTACK) and self.is_mafia(seat)

    def power(self, seat: int, power: str | None = None) -> Power | None:
        if self.is_mafia(seat) and power in (None, ATTACK):
            return MAFIA_ATTACK
        return ROLES[self.roles[seat]].power

    def targets(self, seat: int, power: str | None = None) -> tuple[int, ...]:
        """Whom that power may name tonight: nobody, if it cannot be used."""
        held = self.power(seat, power)
        if not held or self.day < held.first_night or (held.once and seat in self.spent):
            return ()
        if held.aim is Aim.DEAD:
            pool = tuple(s for s in range(len(self.names)) if s not in self.alive)
        else:
            pool = self.alive
        if self.is_mafia(seat):
            return tuple(s for s in pool if not self.is_mafia(s))
        if held.aim is Aim.LIVING and self.rules.doctor_self:
            return pool
        return tuple(s for s in pool if s != seat)

    def choice(self, seat: int, power: str | None = None) -> int | None:
        return (self.second_choices if self.is_second(seat, power) else self.choices).get(seat)

    def has_passed(self, seat: int, power: str | None = None) -> bool:
        return (seat, self.is_second(seat, power)) in self.passes

    def answers_at_once(self, seat: int, power: str | None = None) -> bool:
        """An investigation does, unless the deck holds something that could interfere with it."""
        held = self.power(seat, power)
        if not held or held.effect is not Effect.INVESTIGATE or held.once:
            return False
        dealt = (ROLES[role].power for role in self.deck)
        return not any(other and other.effect in (Effect.BLOCK, Effect.FRAME) for other in dealt)

    def chooses_once(self, seat: int, power: str | None = None) -> bool:
        """Would a choice be final?"""
        if self.power(seat, power) is MAFIA_ATTACK:
            return self.rules.mafia_choice == "first"
        return self.answers_at_once(seat, power)

    def choice_is_final(self, seat: int, power: str | None = None) -> bool:
        if self.power(seat, power) is MAFIA_ATTACK:
            return self.rules.mafia_choice == "first" and any(map(self.is_mafia, self.choices))
        return seat in self.investigated


def fold(events: Iterable[e.Event], state: State | None = None) -> State:
    return reduce(apply, events, state or State())


def apply(state: State, event: e.Event) -> State:
    match event:
        case e.Voted(voter, target):
            return state._replace(
                votes={**state.votes, voter: target},
                last_eventful_day=state.last_eventful_day if target is None else state.day,
                changes=(*state.changes, voter) if voter in state.votes else state.changes,
            )
        case e.Judged(voter, guilty):
            changes = (*state.changes, voter) if voter in state.verdicts else state.changes
            return state._replace(verdicts={**state.verdicts, voter: guilty}, changes=changes)
        case e.PhaseBegan():
            return _open(state, event)
        case e.Requested("skip", seat):
            return state._replace(skips=state.skips | {seat})
        case e.Acted():
            return _choose(state, event)
        case e.Died():
            return _bury(state, event)
        case e.Dealt(seat, role, partners, partner_roles):
            told = dict(zip(partners, partner_roles or [role] * len(partners), strict=True))
            return state._replace(roles={**state.roles, seat: role, **told})
        case e.Found(seat):
            return state._replace(
                findings=(*state.findings, event),
                results=(*state.results, (state.day, event)),
                investigated=state.investigated | {seat},
            )
        case e.Claimed():
            return state._replace(claims=(*state.claims, event))
        case e.Began(names, computers, rules, deck):
            held = {role: n for role, n in (deck or rules.row(len(names))).items() if n}
            return State(rules, names, computers, alive=tuple(range(len(names))), deck=held)
        case e.Ended(winner, roles, winners=winners):
            return state._replace(winner=winner, roles=dict(enumerate(roles)), winners=winners)
    return _apply_rare(state, event)


def _apply_rare(state: State, event: e.Event) -> State:
    match event:
        case e.Dawn():
            return state._replace(dawn=event)
        case e.Blocked():
            return state._replace(results=(*state.results, (state.day, event)))
        case e.Spent(seat):
            return state._replace(spent=state.spent | {seat})
        case e.Marked(seat, target):
            return state._replace(marks={**state.marks, seat: target})
        case e.Revealed(seat, role):
            roles = {**state.roles, seat: role}
            return state._replace(roles=roles, reveals=(*state.reveals, event))
        case e.Requested("abort", seat):
            return state._replace(aborts=state.aborts | {seat})
        case e.Extended():
            return state._replace(extensions=state.extensions + 1)
        case e.Substituted(seat, computer):
            computers = {*state.computers, seat} if computer else {*state.computers} - {seat}
            return state._replace(
                computers=tuple(sorted(computers)),
                substitutions=(*state.substitutions, event),
                aborts=state.aborts - {seat},
            )
        case e.Paused():
            return state._replace(paused=True, pauses=state.pauses + 1)
        case e.Resumed(after=seconds):
            return state._replace(paused=False, pause_used=state.pause_used + seconds)
        case e.PhaseRestarted():
            return state._replace(paused=False)
    return state


def _with_this_ballot(state: State) -> tuple[ClosedBallot, ...]:
    if not state.votes and not state.verdicts:
        return state.ballots
    return (*state.ballots, ClosedBallot(state.day, state.phase, state.votes, state.verdicts))


def _open(state: State, event: e.PhaseBegan) -> State:
    return state._replace(
        phase=event.phase,
        day=event.day,
        accused=event.accused,
        votes={},
        verdicts={},
        choices={},
        investigated=frozenset(),
        skips=frozenset(),
        second_choices={},
        passes=frozenset(),
        changes=(),
        extensions=0,
        ballots=_with_this_ballot(state),
        earlier_changes=state.earlier_changes + state.changes,
    )


def _choose(state: State, event: e.Acted) -> State:
    actor, slot = event.actor, (event.actor, event.second)
    choices = dict(state.second_choices if event.second else state.choices)
    if choices.pop(actor, None) is not None or slot in state.passes:
        state = state._replace(changes=(*state.changes, actor), passes=state.passes - {slot})
    if event.target is None:
        state = state._replace(passes=state.passes | {slot})
    else:
        choices[actor] = event.target
    if event.second:
        return state._replace(second_choices=choices)
    return state._replace(choices=choices)


def _bury(state: State, death: e.Died) -> State:
    """Whatever was done by or to them in this phase is void."""
    gone = death.seat
    if death.cause is Cause.EXECUTED:  # the ballot is over, and is kept as it was
        state = state._replace(ballots=_with_this_ballot(state), votes={}, verdicts={})

    def without(chosen: Mapping[int, int]) -> dict[int, int]:
        return {by: on for by, on in chosen.items() if gone not in (by, on)}

    return state._replace(
        alive=tuple(seat for seat in state.alive if seat != gone),
        accused=tuple(seat for seat in state.accused if seat != gone),
        deaths=(*state.deaths, death),
        roles={**state.roles, gone: death.role} if death.role else state.roles,
        votes={by: on for by, on in state.votes.items() if gone not in (by, on)},
        verdicts={by: guilty for by, guilty in state.verdicts.items() if by != gone},
        choices=without(state.choices),
        second_choices=without(state.second_choices),
        marks=without(state.marks),
        skips=state.skips - {gone},
        aborts=state.aborts - {gone},
        last_eventful_day=state.day,
    )
