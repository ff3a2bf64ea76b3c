"""Deal a game, and judge its moves."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.flow import Turn, close_phase, end, kill, settle
from mafia_irc.game.moves import Reason, Refusal
from mafia_irc.game.rules import (
    BALLOTS,
    CLAIMS_PER_PLAYER,
    PAUSE_SECONDS,
    Cause,
    Phase,
    Role,
    Rules,
    Winner,
)
from mafia_irc.game.state import State

PHASES_OF: Mapping[type[m.Play], Collection[Phase]] = {
    m.Vote: {Phase.VOTE, Phase.FINAL_VOTE},
    m.Judge: {Phase.VERDICT},
    m.Abstain: BALLOTS,
    m.Act: {Phase.NIGHT},
    m.Skip: {Phase.DAY, Phase.DEFENSE},
    m.Claim: set(Phase),
}


def deal(
    names: Sequence[str], rules: Rules, rng: Random, computers: Sequence[int] = ()
) -> list[e.Event]:
    roles = rules.deck(len(names))
    rng.shuffle(roles)
    return begin(names, roles, rules, computers)


def begin(
    names: Sequence[str], roles: Sequence[Role], rules: Rules, computers: Sequence[int] = ()
) -> list[e.Event]:
    """The opening events of a game with these roles."""
    mafia = [seat for seat, role in enumerate(roles) if role is Role.MAFIA]
    return [
        e.Began(tuple(names), tuple(computers), rules),
        *(
            e.Dealt(seat, role, tuple(s for s in mafia if s != seat) if seat in mafia else ())
            for seat, role in enumerate(roles)
        ),
        e.PhaseBegan(Phase.DAY, day=1),
    ]


def decide(state: State, move: m.Move, rng: Random) -> list[e.Event]:
    """The events that `move` causes. Raises `Refusal` if it is not allowed."""
    _require(state.winner is None, Reason.NO_GAME)
    turn = Turn(state, rng)
    match move:
        case m.TimeUp():
            _require(not state.paused, Reason.PAUSED)
            close_phase(turn)
        case m.Leave(seats):
            _require(set(seats) <= set(state.alive), Reason.NOT_ALIVE)
            _leave(turn, seats)
        case m.Restart(missing):
            turn.emit(e.PhaseRestarted())
            _leave(turn, [seat for seat in missing if seat in state.alive])
        case m.CallOff():
            end(turn, Winner.DRAW, "aborted")
        case m.Abort(seat):
            _abort(turn, seat)
        case m.Pause(seat):
            _require(seat in state.alive, Reason.NOT_ALIVE)
            _require(not state.paused, Reason.PAUSED)
            _require(state.pause_used < PAUSE_SECONDS, Reason.NO_PAUSE_LEFT)
            turn.emit(e.Paused(seat))
        case m.Resume(who, after):
            _require(who is None or who in state.alive, Reason.NOT_ALIVE)
            _require(state.paused, Reason.NOT_PAUSED)
            turn.emit(e.Resumed(who, after))
            settle(turn)
        case _:
            _play(turn, move)
    return turn.events


def _require(condition: bool, otherwise: Reason) -> None:
    if not condition:
        raise Refusal(otherwise)


def _require_living_target(state: State, target: int) -> None:
    _require(0 <= target < len(state.names), Reason.NO_SUCH_PLAYER)
    _require(target in state.alive, Reason.DEAD_TARGET)


def _play(turn: Turn, move: m.Play) -> None:
    state = turn.state
    _require(move.seat in state.alive, Reason.NOT_ALIVE)
    _require(not state.paused, Reason.PAUSED)
    _require(state.phase in PHASES_OF[type(move)], Reason.WRONG_PHASE)
    match move:
        case m.Vote(seat, target):
            _require_living_target(state, target)
            turn.emit(e.Voted(seat, target))
        case m.Judge(seat, guilty):
            turn.emit(e.Judged(seat, guilty))
        case m.Abstain(seat):
            turn.emit(e.Judged(seat, None) if state.phase is Phase.VERDICT else e.Voted(seat, None))
        case m.Act(seat, target):
            _act(turn, seat, target)
        case m.Skip(seat):
            _require(seat in state.skippers, Reason.NOT_ACCUSED)
            _require(seat not in state.skips, Reason.ALREADY_ASKED)
            turn.emit(e.Requested("skip", seat, len(state.skips) + 1, len(state.skippers)))
        case m.Claim(seat, role, about, result):
            _require(state.may_speak(seat), Reason.MUTED)
            _require(about is None or 0 <= about < len(state.names), Reason.NO_SUCH_PLAYER)
            made = sum(claim.seat == seat for claim in state.claims)
            _require(made < CLAIMS_PER_PLAYER, Reason.TOO_MANY_CLAIMS)
            turn.emit(e.Claimed(seat, role, about, result))
    settle(turn)


def _act(turn: Turn, seat: int, target: int) -> None:
    state = turn.state
    role = state.roles[seat]
    _require(role is not Role.CITIZEN, Reason.NO_ACTION)
    _require(not state.choice_is_final(seat), Reason.ALREADY_ACTED)
    _require_living_target(state, target)
    _require(target in state.targets(seat), Reason.BAD_TARGET)
    turn.emit(e.Acted(seat, target, tuple(s for s in state.partners(seat) if s in state.alive)))
    if role is Role.POLICE:
        result = state.roles[target]
        if state.rules.police_learns == "side" and result is not Role.MAFIA:
            result = Role.CITIZEN
        turn.emit(e.Found(seat, target, result))


def _aborts_needed(state: State) -> int:
    return len(state.living_people) // 2 + 1


def _abort(turn: Turn, seat: int) -> None:
    state = turn.state
    _require(seat in state.living_people, Reason.NOT_ALIVE)
    count, needed = len(state.aborts | {seat}), _aborts_needed(state)
    # Deaths may have made the earlier requests a majority; asking again then carries it.
    _require(seat not in state.aborts or count >= needed, Reason.ALREADY_ASKED)
    turn.emit(e.Requested("abort", seat, count, needed))
    if count >= needed:
        end(turn, Winner.DRAW, "aborted")


def _leave(turn: Turn, seats: Sequence[int]) -> None:
    kill(turn, seats, Cause.LEFT)
    if turn.state.winner:
        return
    if turn.state.paused and not turn.state.living_people:  # nobody is left who could resume
        turn.emit(e.Resumed(None, after=0))
    if not turn.state.paused:
        settle(turn)
