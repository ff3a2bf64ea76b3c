"""How each event changes a state, and so what each seat knows.

It asks nothing of the roles, so a stored game folds the same whatever becomes of them.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeVar

from msgspec.structs import replace

from mafia_irc.game import events as e
from mafia_irc.game.state import ClosedBallot, State
from mafia_irc.game.terms import ATTACK, Cause, Lasts, Phase

_E = TypeVar("_E", bound=e.Event)
_FOLDS: dict[type[e.Event], Callable[[State, Any], State]] = {}


def fold(events: Iterable[e.Event], state: State | None = None) -> State:
    return reduce(apply, events, state or State())


def apply(state: State, event: e.Event) -> State:
    change = _FOLDS.get(type(event))
    return change(state, event) if change else state


class Views:
    """What each seat knows: the fold of the events that it may be sent, and nothing else."""

    def __init__(self) -> None:
        self.events: list[e.Event] = []
        self.truth = State()
        self._views: dict[int | None, tuple[State, int]] = {}

    def add(self, event: e.Event) -> None:
        self.events.append(event)
        self.truth = apply(self.truth, event)

    def rewind(self, count: int) -> None:
        """Keep only that many events."""
        del self.events[count:]
        self.truth, self._views = fold(self.events), {}

    def of(self, seat: int | None) -> State:
        """None is a spectator's. A view catches up when it is asked for, since most never are."""
        view, folded = self._views.get(seat) or (State(), 0)
        if folded < len(self.events):
            view = fold((event for event in self.events[folded:] if event.is_for(seat)), view)
            self._views[seat] = view, len(self.events)
        return view


def _on(*kinds: type[_E]) -> Callable[[Callable[[State, _E], State]], None]:
    return lambda change: _FOLDS.update(dict.fromkeys(kinds, change))


# Roles


@_on(e.Began)
def _begin(state: State, event: e.Began) -> State:
    seats = tuple(range(len(event.names)))
    table = event.rules, event.names, event.deck, event.drawable, event.computers
    return State(*table, programs=event.programs, level=event.level, alive=seats)


@_on(e.Dealt)
def _deal(state: State, event: e.Dealt) -> State:
    seat = event.seat
    return replace(
        state,
        roles={**state.roles, **event.partners, seat: event.role},
        dealt={seat: event.role, **state.dealt},
        limits={**state.limits, seat: event.limit},
        left={slot: uses for slot, uses in state.left.items() if slot[0] != seat},
        statuses=tuple(
            s for s in state.statuses if s.seat != seat or s.lasts is not Lasts.UNTIL_REPLACED
        ),
    )


@_on(e.Joined)
def _join(state: State, event: e.Joined) -> State:
    return replace(state, roles={**state.roles, event.seat: event.role})


@_on(e.Revealed)
def _reveal(state: State, event: e.Revealed) -> State:
    if event.how == "pardon":
        state = _close_ballot(state)
    if event.weight != 1:
        state = replace(state, weights={**state.weights, event.seat: event.weight})
    roles = {**state.roles, event.seat: event.role}
    return replace(state, roles=roles, reveals=(*state.reveals, event))


@_on(e.StatusGained)
def _gain(state: State, event: e.StatusGained) -> State:
    kept = [held for held in state.statuses if held != event]
    if event.lasts is Lasts.UNTIL_REPLACED:
        kept = [held for held in kept if (held.status, held.seat) != (event.status, event.seat)]
    return replace(state, statuses=(*kept, event))


def _outlasting(state: State, over: Lasts) -> tuple[e.StatusGained, ...]:
    return tuple(held for held in state.statuses if held.lasts is not over)


# Days


@_on(e.PhaseBegan)
def _open(state: State, event: e.PhaseBegan) -> State:
    return replace(
        _close_ballot(state),
        phase=event.phase,
        day=event.day,
        accused=event.accused,
        choices={},
        answered=frozenset(),
        skips=frozenset(),
        changes=(),
        notes=(),
        extensions=0,
        is_dawn=False,
        earlier_changes=state.earlier_changes + state.changes,
        earlier_notes=state.earlier_notes + state.notes,
        statuses=_outlasting(state, Lasts.DAY) if event.phase is Phase.NIGHT else state.statuses,
    )


def _close_ballot(state: State) -> State:
    if not (state.votes or state.verdicts or state.voted_in_secret):
        return state if state.counts is None else replace(state, counts=None)
    cast = state.votes, state.verdicts, state.weights, state.counts
    ballots = (*state.ballots, ClosedBallot(state.day, state.phase, *cast))
    return replace(
        state, ballots=ballots, votes={}, verdicts={}, voted_in_secret=frozenset(), counts=None
    )


@_on(e.Voted)
def _vote(state: State, event: e.Voted) -> State:
    return replace(
        state,
        votes={**state.votes, event.voter: event.target},
        last_eventful_day=state.last_eventful_day if event.target is None else state.day,
        changes=(*state.changes, event.voter) if event.voter in state.votes else state.changes,
    )


@_on(e.Judged)
def _judge(state: State, event: e.Judged) -> State:
    changes = (*state.changes, event.voter) if event.voter in state.verdicts else state.changes
    return replace(state, verdicts={**state.verdicts, event.voter: event.guilty}, changes=changes)


@_on(e.VotedInSecret)
def _vote_in_secret(state: State, event: e.VotedInSecret) -> State:
    return replace(state, voted_in_secret=state.voted_in_secret | {event.voter})


@_on(e.Unvoted)
def _unvote(state: State, event: e.Unvoted) -> State:
    return replace(_without_ballot(state, event.voter), changes=(*state.changes, event.voter))


def _without_ballot(state: State, voter: int) -> State:
    return replace(
        state,
        votes={by: on for by, on in state.votes.items() if by != voter},
        verdicts={by: guilty for by, guilty in state.verdicts.items() if by != voter},
        voted_in_secret=state.voted_in_secret - {voter},
    )


@_on(e.Tallied)
def _tally(state: State, event: e.Tallied) -> State:
    return replace(state, counts=event.counts)


@_on(e.Claimed)
def _claim(state: State, event: e.Claimed) -> State:
    return replace(state, claims=(*state.claims, event))


@_on(e.WhisperSeen)
def _whisper(state: State, event: e.WhisperSeen) -> State:
    return replace(state, notes=(*state.notes, event.seat))


@_on(e.WillWritten)
def _write_will(state: State, event: e.WillWritten) -> State:
    wills = {**state.wills, event.seat: event.text}
    return replace(state, wills=wills, notes=(*state.notes, event.seat))


@_on(e.WillRead)
def _read_will(state: State, event: e.WillRead) -> State:
    return replace(state, wills={**state.wills, event.seat: event.text})


# Nights


@_on(e.Acted)
def _choose(state: State, event: e.Acted) -> State:
    """It takes the place of their last choice for the team, or of their last own one."""
    actor, for_team = event.actor, event.power == ATTACK
    kept = {
        (by, power): targets
        for (by, power), targets in state.choices.items()
        if by != actor or (power == ATTACK) != for_team
    }
    changes = (*state.changes, actor) if len(kept) < len(state.choices) else state.changes
    return replace(state, choices={**kept, (actor, event.power): event.targets}, changes=changes)


@_on(e.SkippedNight)
def _skip_night(state: State, event: e.SkippedNight) -> State:
    return replace(state, skips=state.skips | {event.seat})


@_on(e.Found)
def _find(state: State, event: e.Found) -> State:
    results = (*state.results, (state.day, event))
    return replace(state, results=results, answered=state.answered | {event.seat})


@_on(e.Blocked)
def _block(state: State, event: e.Blocked) -> State:
    return replace(state, results=(*state.results, (state.day, event)))


@_on(e.Spent)
def _spend(state: State, event: e.Spent) -> State:
    return replace(state, left={**state.left, (event.seat, event.power): event.left})


@_on(e.Dawn)
def _dawn(state: State, event: e.Dawn) -> State:
    statuses = _outlasting(state, Lasts.ROUND)
    return replace(state, dawn=event, is_dawn=True, last_choices=state.choices, statuses=statuses)


@_on(e.Died)
def _bury(state: State, death: e.Died) -> State:
    """Whatever was done by or to them in this phase is void."""
    gone = death.seat
    if death.cause is Cause.EXECUTED:  # the ballot is over, and is kept as it was
        state = _close_ballot(state)
    elif state.is_voting:
        state = _without_ballot(state, gone)
    return replace(
        state,
        alive=tuple(seat for seat in state.alive if seat != gone),
        accused=tuple(seat for seat in state.accused if seat != gone),
        deaths=(*state.deaths, death),
        roles={**state.roles, gone: death.role} if death.role else state.roles,
        votes={by: on for by, on in state.votes.items() if on != gone},
        choices={s: on for s, on in state.choices.items() if gone not in (s[0], *(on or ()))},
        skips=state.skips - {gone},
        aborts=state.aborts - {gone},
        last_eventful_day=state.day,
    )


# The table


@_on(e.Requested)
def _request(state: State, event: e.Requested) -> State:
    if event.kind == "skip":
        return replace(state, skips=state.skips | {event.seat})
    return replace(state, aborts=state.aborts | {event.seat})


@_on(e.Extended)
def _extend(state: State, event: e.Extended) -> State:
    return replace(state, extensions=state.extensions + 1)


@_on(e.Substituted)
def _substitute(state: State, event: e.Substituted) -> State:
    others, names = {*state.computers} - {event.seat}, list(state.names)
    names[event.seat] = event.name or names[event.seat]
    return replace(
        state,
        names=tuple(names),
        computers=tuple(sorted(others | {event.seat} if event.computer else others)),
        substitutions=(*state.substitutions, event),
        aborts=state.aborts - {event.seat},
    )


@_on(e.Paused)
def _pause(state: State, event: e.Paused) -> State:
    return replace(state, paused=True, pauses=state.pauses + 1)


@_on(e.Resumed)
def _resume(state: State, event: e.Resumed) -> State:
    return replace(state, paused=False, pause_used=state.pause_used + event.after)


@_on(e.PhaseRestarted)
def _restart(state: State, event: e.PhaseRestarted) -> State:
    return replace(state, paused=False)


@_on(e.Ended)
def _end(state: State, event: e.Ended) -> State:
    roles = dict(enumerate(event.roles))
    return replace(_close_ballot(state), winner=event.winner, end=event, roles=roles)
