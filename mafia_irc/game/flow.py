"""How one phase leads to the next, and how a game ends."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Literal

from mafia_irc.game import events as e
from mafia_irc.game.rules import BALLOTS, QUIET_ROUNDS_FOR_A_DRAW, Cause, Phase, Role, Winner
from mafia_irc.game.state import State, apply


class Turn:
    """The events that one move has caused so far, and the state after them."""

    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rng = rng
        self.events: list[e.Event] = []

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)


def close_phase(turn: Turn) -> None:
    _CLOSERS[turn.state.phase](turn)


def settle(turn: Turn) -> None:
    """End the phase if nobody has anything left to do. A night never ends early."""
    state = turn.state
    if state.phase in (Phase.DEFENSE, Phase.FINAL_VOTE, Phase.VERDICT) and not state.accused:
        _spare(turn, e.Spared("accused_left"))
    elif state.phase in BALLOTS:
        if not state.undecided:
            close_phase(turn)
    elif state.skippers and state.skips.issuperset(state.skippers):
        close_phase(turn)


def kill(turn: Turn, seats: Iterable[int], cause: Cause) -> None:
    """Take them out, and end the game if that decides it."""
    for seat in seats:
        shown = turn.state.roles[seat] if turn.state.rules.reveal_on_death else None
        turn.emit(e.Died(seat, cause, shown))
    state = turn.state
    mafia = len(state.living(Role.MAFIA))
    people = set(range(len(state.names))).difference(state.computers)
    left = {death.seat for death in state.deaths if death.cause is Cause.LEFT}
    if not state.alive or (people and people <= left):
        end(turn, Winner.DRAW, "deserted")
    elif mafia == 0:
        end(turn, Winner.TOWN, "won")
    elif mafia >= len(state.alive) - mafia:
        end(turn, Winner.MAFIA, "won")


def end(turn: Turn, winner: Winner, reason: Literal["won", "quiet", "deserted", "aborted"]) -> None:
    roles = turn.state.roles
    turn.emit(e.Ended(winner, tuple(roles[seat] for seat in sorted(roles)), reason))


def leaders(votes: Mapping[int, int | None]) -> tuple[int, ...]:
    """Everyone tied for most votes."""
    tally = Counter(target for target in votes.values() if target is not None)
    most = max(tally.values(), default=0)
    return tuple(sorted(seat for seat, count in tally.items() if count == most))


def attack_target(state: State) -> int | None:
    """Whom the mafia's choices so far would attack."""
    mafia = state.living(Role.MAFIA)
    tally = Counter(state.choices[seat] for seat in mafia if seat in state.choices)
    for target, count in tally.most_common(1):
        if state.rules.mafia_choice == "first" or count > len(mafia) / 2:
            return target
    return None


def _begin(turn: Turn, phase: Phase, accused: tuple[int, ...] = ()) -> None:
    turn.emit(e.PhaseBegan(phase, turn.state.day + (phase is Phase.DAY), accused))


def _spare(turn: Turn, outcome: e.Spared) -> None:
    turn.emit(outcome)
    _begin(turn, Phase.NIGHT)


def _execute(turn: Turn, seat: int) -> None:
    kill(turn, [seat], Cause.EXECUTED)
    if not turn.state.winner:
        _begin(turn, Phase.NIGHT)


def _decision(state: State) -> Phase:
    return Phase.VERDICT if state.rules.decision == "verdict" else Phase.FINAL_VOTE


def _close_day(turn: Turn) -> None:
    _begin(turn, Phase.VOTE)


def _close_vote(turn: Turn) -> None:
    state = turn.state
    accused = leaders(state.votes)
    if not accused:
        _spare(turn, e.Spared("no_votes"))
    elif len(accused) > 1 and state.rules.decision == "verdict":
        _spare(turn, e.Spared("tie"))
    else:
        _begin(turn, Phase.DEFENSE if state.rules.defense else _decision(state), accused)


def _close_defense(turn: Turn) -> None:
    _begin(turn, _decision(turn.state), turn.state.accused)


def _close_final_vote(turn: Turn) -> None:
    match leaders(turn.state.votes):
        case ():
            _spare(turn, e.Spared("no_votes"))
        case (leader,):
            _execute(turn, leader)
        case tied:
            lot = turn.rng.choice(tied)
            turn.emit(e.LotDrawn(tied, lot))
            _execute(turn, lot)


def _close_verdict(turn: Turn) -> None:
    state = turn.state
    if list(state.verdicts.values()).count(True) > len(state.alive) / 2:
        _execute(turn, state.accused[0])
    else:
        _spare(turn, e.Spared("acquitted"))


def _close_night(turn: Turn) -> None:
    state = turn.state
    target = attack_target(state)
    guarded = {state.choices.get(doctor) for doctor in state.living(Role.DOCTOR)}
    if target is None or target in guarded:
        turn.emit(e.Dawn(dead=None, saved=target if state.rules.announce_save else None))
        if state.day - state.last_eventful_day >= QUIET_ROUNDS_FOR_A_DRAW:
            end(turn, Winner.DRAW, "quiet")
    else:
        turn.emit(e.Dawn(dead=target, saved=None))
        kill(turn, [target], Cause.KILLED)
    if not turn.state.winner:
        _begin(turn, Phase.DAY)


_CLOSERS: Mapping[Phase, Callable[[Turn], None]] = {
    Phase.DAY: _close_day,
    Phase.VOTE: _close_vote,
    Phase.DEFENSE: _close_defense,
    Phase.FINAL_VOTE: _close_final_vote,
    Phase.VERDICT: _close_verdict,
    Phase.NIGHT: _close_night,
}
