"""How one phase leads to the next, and how a game ends."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random

from mafia_irc.game import events as e
from mafia_irc.game import night, victory
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import LAST_DAY, QUIET_ROUNDS_FOR_A_DRAW
from mafia_irc.game.spec import Goal
from mafia_irc.game.state import State, apply
from mafia_irc.game.terms import BALLOTS, Cause, Phase, Winner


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
    _bury(turn, dict.fromkeys(seats, cause))
    end_if_decided(turn)


def _bury(turn: Turn, deaths: Mapping[int, Cause]) -> None:
    for seat, cause in deaths.items():
        shown = turn.state.roles[seat] if turn.state.rules.reveal_on_death else None
        turn.emit(e.Died(seat, cause, shown))


def end_if_decided(turn: Turn) -> None:
    """For when there are fewer players, or fewer people among them."""
    state = turn.state
    people = set(range(len(state.names))).difference(state.computers) | state.minded | state.kicked
    gone = {death.seat for death in state.deaths if death.cause is Cause.LEFT} | state.kicked
    winner = victory.winner_among([state.roles[seat] for seat in state.alive])
    if people and people <= gone:
        end(turn, Winner.DRAW, "deserted")
    elif winner == Winner.DRAW:
        end(turn, winner, "deserted" if state.deaths[-1].cause is Cause.LEFT else "all_dead")
    elif winner:
        end(turn, winner, "won")
    elif len(state.aborts) >= state.aborts_needed:
        end(turn, Winner.DRAW, "aborted")


def end(turn: Turn, winner: str, reason: e.Ending) -> None:
    state = turn.state
    roles = tuple(state.roles[seat] for seat in sorted(state.roles))
    winners = victory.winners(winner, roles, {death.seat: death.cause for death in state.deaths})
    turn.emit(e.Ended(winner, roles, reason, winners))


def leaders(
    votes: Mapping[int, int | None], weights: Mapping[int, int] | None = None
) -> tuple[int, ...]:
    """Everyone tied for most votes."""
    tally: Counter[int] = Counter()
    for voter, target in votes.items():
        if target is not None:
            tally[target] += weights.get(voter, 1) if weights else 1
    most = max(tally.values(), default=0)
    return tuple(sorted(seat for seat, count in tally.items() if count == most))


def attack_target(state: State) -> int | None:
    """Whom the mafia's choices so far would attack."""
    seat = night.carrier(state)
    return None if seat is None else state.choices[seat]


def _begin(turn: Turn, phase: Phase, accused: tuple[int, ...] = ()) -> None:
    turn.emit(e.PhaseBegan(phase, turn.state.day + (phase is Phase.DAY), accused))


def _spare(turn: Turn, outcome: e.Spared) -> None:
    turn.emit(outcome)
    _begin(turn, Phase.NIGHT)


def _execute(turn: Turn, seat: int) -> None:
    spec = ROLES[turn.state.roles[seat]]
    if spec.pardon:
        turn.emit(e.Revealed(seat, spec.id, spec.id, "pardon", spec.pardon))
        _spare(turn, e.Spared(spec.id))
        return
    along = sorted(night.taken_along([seat], turn.state.marks))
    _bury(turn, {seat: Cause.EXECUTED, **dict.fromkeys(along, Cause.REVENGE)})
    if spec.goal is Goal.BE_EXECUTED:
        turn.emit(e.Revealed(seat, spec.id, spec.id, "goal"))
    end_if_decided(turn)
    if not turn.state.winner:
        _begin(turn, Phase.NIGHT)


def _decision(state: State) -> Phase:
    return Phase.VERDICT if state.rules.decision == "verdict" else Phase.FINAL_VOTE


def _close_day(turn: Turn) -> None:
    _begin(turn, Phase.VOTE)


def _close_vote(turn: Turn) -> None:
    state = turn.state
    accused = leaders(state.votes, state.weights)
    if not accused:
        _spare(turn, e.Spared("no_votes"))
    elif len(accused) > 1 and state.rules.decision == "verdict":
        _spare(turn, e.Spared("tie"))
    else:
        _begin(turn, Phase.DEFENSE if state.rules.defense else _decision(state), accused)


def _close_defense(turn: Turn) -> None:
    _begin(turn, _decision(turn.state), turn.state.accused)


def _close_final_vote(turn: Turn) -> None:
    match leaders(turn.state.votes, turn.state.weights):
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
    if state.weight(*(s for s, guilty in state.verdicts.items() if guilty)) >= state.yes_needed:
        _execute(turn, state.accused[0])
    else:
        _spare(turn, e.Spared("acquitted"))


def _close_night(turn: Turn) -> None:
    state = turn.state
    outcome = night.resolve(state)
    if not state.has_only_the_first_roles:
        turn.emit(e.NightResolved(outcome.deeds))
    for event in outcome.private:
        turn.emit(event)
    dead, saved = tuple(outcome.deaths), outcome.saved if state.rules.announce_save else None
    turn.emit(e.Dawn(dead[0] if dead else None, saved, dead[1:]))
    _bury(turn, outcome.deaths)
    for event in outcome.reveals:
        turn.emit(event)
    if dead:
        end_if_decided(turn)
    elif state.day - state.last_eventful_day >= QUIET_ROUNDS_FOR_A_DRAW:
        end(turn, Winner.DRAW, "quiet")
    if turn.state.winner:
        return
    if state.day >= LAST_DAY:
        end(turn, Winner.DRAW, "too_long")
    else:
        _begin(turn, Phase.DAY)


_CLOSERS: Mapping[Phase, Callable[[Turn], None]] = {
    Phase.DAY: _close_day,
    Phase.VOTE: _close_vote,
    Phase.DEFENSE: _close_defense,
    Phase.FINAL_VOTE: _close_final_vote,
    Phase.VERDICT: _close_verdict,
    Phase.NIGHT: _close_night,
}
