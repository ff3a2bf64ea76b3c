"""A game so far, folded from its events.

Folding all of them gives the truth. Folding only those that one seat was sent gives the same type
holding just what that seat knows.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.rules import BALLOTS, CLASSIC, Phase, Role, Rules, Winner


class State(NamedTuple):
    """A tuple, because each event copies it, and a dataclass is several times slower to copy."""

    rules: Rules = CLASSIC
    names: tuple[str, ...] = ()
    computers: tuple[int, ...] = ()
    roles: Mapping[int, Role] = {}
    alive: tuple[int, ...] = ()
    deaths: tuple[e.Died, ...] = ()
    claims: tuple[e.Claimed, ...] = ()
    findings: tuple[e.Found, ...] = ()
    aborts: frozenset[int] = frozenset()
    day: int = 0
    last_eventful_day: int = 0  # the last with a vote cast or a death
    paused: bool = False
    pause_used: float = 0
    winner: Winner | None = None

    # These start afresh in each phase. In `votes` and `verdicts`, None is an abstention.
    phase: Phase = Phase.DAY
    accused: tuple[int, ...] = ()
    votes: Mapping[int, int | None] = {}
    verdicts: Mapping[int, bool | None] = {}
    choices: Mapping[int, int] = {}
    investigated: frozenset[int] = frozenset()
    skips: frozenset[int] = frozenset()

    def living(self, role: Role) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if self.roles.get(seat) is role)

    def partners(self, seat: int) -> tuple[int, ...]:
        if self.roles.get(seat) is not Role.MAFIA:
            return ()
        return tuple(s for s in sorted(self.roles) if s != seat and self.roles[s] is Role.MAFIA)

    @property
    def living_people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if seat not in self.computers)

    @property
    def undecided(self) -> tuple[int, ...]:
        """Who has yet to vote or abstain."""
        return tuple(s for s in self.alive if s not in self.votes and s not in self.verdicts)

    @property
    def skippers(self) -> tuple[int, ...]:
        """Who must all ask for this phase to end early."""
        return {Phase.DAY: self.alive, Phase.DEFENSE: self.accused}.get(self.phase, ())

    def may_speak(self, seat: int) -> bool:
        if self.phase in BALLOTS:
            return seat in self.alive and self.rules.talk_while_voting
        return seat in self.skippers

    def may_plot(self, seat: int) -> bool:
        open_now = self.phase is Phase.NIGHT or self.rules.mafia_talk == "always"
        return open_now and seat in self.living(Role.MAFIA)

    def targets(self, seat: int) -> tuple[int, ...]:
        """Whom that seat's role may choose at night."""
        match self.roles[seat]:
            case Role.MAFIA:
                return tuple(s for s in self.alive if self.roles.get(s) is not Role.MAFIA)
            case Role.DOCTOR if self.rules.doctor_self:
                return self.alive
            case Role.DOCTOR | Role.POLICE:
                return tuple(s for s in self.alive if s != seat)
        return ()

    def choice_is_final(self, seat: int) -> bool:
        if self.roles[seat] is Role.MAFIA and self.rules.mafia_choice == "first":
            return any(mafioso in self.choices for mafioso in self.living(Role.MAFIA))
        return seat in self.investigated


def fold(events: Iterable[e.Event], state: State | None = None) -> State:
    return reduce(apply, events, state or State())


def apply(state: State, event: e.Event) -> State:
    match event:
        case e.Voted(voter, target):
            eventful = state.last_eventful_day if target is None else state.day
            return state._replace(votes={**state.votes, voter: target}, last_eventful_day=eventful)
        case e.Judged(voter, guilty):
            return state._replace(verdicts={**state.verdicts, voter: guilty})
        case e.PhaseBegan():
            return _open(state, event)
        case e.Acted(actor, target):
            return state._replace(choices={**state.choices, actor: target})
        case e.Found(police):
            findings = (*state.findings, event)
            return state._replace(findings=findings, investigated=state.investigated | {police})
        case e.Requested("skip", seat):
            return state._replace(skips=state.skips | {seat})
        case e.Requested("abort", seat):
            return state._replace(aborts=state.aborts | {seat})
        case e.Claimed():
            return state._replace(claims=(*state.claims, event))
        case e.Died():
            return _bury(state, event)
        case e.Began(names, computers, rules):
            return State(rules, names, computers, alive=tuple(range(len(names))))
        case e.Dealt(seat, role, partners):
            return state._replace(roles={**state.roles, **dict.fromkeys((seat, *partners), role)})
        case e.Paused():
            return state._replace(paused=True)
        case e.Resumed(after=seconds):
            return state._replace(paused=False, pause_used=state.pause_used + seconds)
        case e.PhaseRestarted():
            return state._replace(paused=False)
        case e.Ended(winner, roles):
            return state._replace(winner=winner, roles=dict(enumerate(roles)))
    return state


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
    )


def _bury(state: State, death: e.Died) -> State:
    """Whatever was done by or to them in this phase is void."""
    gone = death.seat
    return state._replace(
        alive=tuple(seat for seat in state.alive if seat != gone),
        accused=tuple(seat for seat in state.accused if seat != gone),
        deaths=(*state.deaths, death),
        roles={**state.roles, gone: death.role} if death.role else state.roles,
        votes={by: on for by, on in state.votes.items() if gone not in (by, on)},
        verdicts={by: guilty for by, guilty in state.verdicts.items() if by != gone},
        choices={by: on for by, on in state.choices.items() if gone not in (by, on)},
        skips=state.skips - {gone},
        aborts=state.aborts - {gone},
        last_eventful_day=state.day,
    )
