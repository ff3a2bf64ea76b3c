"""Deal a game, and judge its moves."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.flow import Turn, close_phase, end, kill, settle
from mafia_irc.game.moves import Reason, Refusal
from mafia_irc.game.night import appearance
from mafia_irc.game.rules import (
    CHANGES_PER_GAME,
    CHANGES_PER_PHASE,
    CLAIMS_PER_PLAYER,
    EXTENSIONS_PER_DAY,
    PAUSE_SECONDS,
    PAUSES_PER_GAME,
    STAND_INS_PER_PLAYER,
    Rules,
    in_order,
)
from mafia_irc.game.spec import Aim
from mafia_irc.game.state import State
from mafia_irc.game.terms import BALLOTS, Cause, Phase, Winner

PHASES_OF: Mapping[type[m.Play], Collection[Phase]] = {
    m.Vote: {Phase.VOTE, Phase.FINAL_VOTE},
    m.Judge: {Phase.VERDICT},
    m.Abstain: BALLOTS,
    m.Act: {Phase.NIGHT},
    m.Pass: {Phase.NIGHT},
    m.Extend: {Phase.DAY},
    m.Skip: {Phase.DAY, Phase.DEFENSE},
    m.Claim: set(Phase),
}


class Unchanged(Refusal):
    """A vote or choice that stands already. `events` can be told again, but need no storing."""

    def __init__(self, *events: e.Event) -> None:
        super().__init__(Reason.NO_CHANGE)
        self.events = events


def deal(
    names: Sequence[str], rules: Rules, rng: Random, computers: Sequence[int] = ()
) -> list[e.Event]:
    roles = rules.deck(len(names))
    rng.shuffle(roles)
    return begin(names, roles, rules, computers)


def begin(
    names: Sequence[str], roles: Sequence[str], rules: Rules, computers: Sequence[int] = ()
) -> list[e.Event]:
    """The opening events of a game with these roles."""
    table, deck = State(roles=dict(enumerate(roles))), in_order(Counter(roles))

    def dealt(seat: int, role: str) -> e.Dealt:
        partners = table.partners(seat)
        theirs = tuple(roles[partner] for partner in partners)
        return e.Dealt(seat, role, partners, theirs if set(theirs) - {role} else ())

    usual = deck == in_order(rules.row(len(names)))
    return [
        e.Began(tuple(names), tuple(computers), rules, None if usual else deck),
        *(dealt(seat, role) for seat, role in enumerate(roles)),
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
        case m.Absent(seats):
            _require(bool(seats) and set(seats) <= set(state.living_people), Reason.NOT_ALIVE)
            _go_on_without(turn, seats)
        case m.Restart(missing):
            turn.emit(e.PhaseRestarted())
            _go_on_without(turn, [seat for seat in missing if seat in state.living_people])
        case m.Kick(seat):
            _require(seat in state.alive, Reason.NOT_ALIVE)
            _require(seat in state.living_people or seat in state.minded, Reason.NO_CHANGE)
            turn.emit(e.Substituted(seat, computer=True, kicked=True))
            _leave(turn, ())
        case m.Return(seat):
            _require(seat in state.minded, Reason.NO_CHANGE)
            turn.emit(e.Substituted(seat, computer=False))
        case m.CallOff():
            end(turn, Winner.DRAW, "aborted")
        case m.Abort(seat):
            _abort(turn, seat)
        case m.Pause(seat):
            _require(seat in state.alive, Reason.NOT_ALIVE)
            _require(not state.paused, Reason.PAUSED)
            _require(state.pause_used < PAUSE_SECONDS, Reason.NO_PAUSE_LEFT)
            _require(state.pauses < PAUSES_PER_GAME, Reason.NO_PAUSE_LEFT)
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
            _ballot(turn, e.Voted(seat, target))
        case m.Judge(seat, guilty):
            _ballot(turn, e.Judged(seat, guilty))
        case m.Abstain(seat):
            _ballot(turn, (e.Judged if state.phase is Phase.VERDICT else e.Voted)(seat, None))
        case m.Act(seat, target, power):
            _act(turn, seat, target, power)
        case m.Pass(seat, power):
            _pass(turn, seat, power)
        case m.Extend(seat):
            _require(state.extensions < EXTENSIONS_PER_DAY, Reason.NO_EXTENSION_LEFT)
            turn.emit(e.Extended(seat))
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


def _allow_a_change(state: State, seat: int) -> None:
    """Each seat has its own count, so that reaching it shows nothing of anyone else."""
    made = state.changes.count(seat)
    _require(made < CHANGES_PER_PHASE, Reason.TOO_MANY_CHANGES)
    _require(made + state.earlier_changes.count(seat) < CHANGES_PER_GAME, Reason.TOO_MANY_CHANGES)


def _ballot(turn: Turn, cast: e.Voted | e.Judged) -> None:
    state, voter = turn.state, cast.voter
    if isinstance(cast, e.Voted):
        same = (voter, cast.target) in state.votes.items()
    else:
        same = (voter, cast.guilty) in state.verdicts.items()
    if same:
        raise Unchanged(cast)
    if voter in state.votes or voter in state.verdicts:
        _allow_a_change(state, voter)
    turn.emit(cast)


def _act(turn: Turn, seat: int, target: int, power: str | None) -> None:
    state = turn.state
    _require(power is None or power in state.powers(seat), Reason.NO_ACTION)
    held, targets = state.power(seat, power), state.targets(seat, power)
    _require(bool(targets), Reason.NO_ACTION)
    _require(not state.choice_is_final(seat, power), Reason.ALREADY_ACTED)
    if held and held.aim is not Aim.DEAD:
        _require_living_target(state, target)
    _require(0 <= target < len(state.names), Reason.NO_SUCH_PLAYER)
    _require(target in targets, Reason.BAD_TARGET)
    if target == state.choice(seat, power):
        raise Unchanged(_acted(state, seat, target, power))
    _choose(turn, seat, target, power)
    if state.answers_at_once(seat, power):
        turn.emit(e.Found(seat, target, appearance(state, target)))


def _pass(turn: Turn, seat: int, only: str | None) -> None:
    state = turn.state
    _require(not state.has_only_the_first_roles, Reason.NO_PASSING)
    powers = [p for p in state.powers(seat) if only in (None, p) and state.targets(seat, p)]
    _require(bool(powers), Reason.NO_ACTION)
    powers = [power for power in powers if not state.choice_is_final(seat, power)]
    _require(bool(powers), Reason.ALREADY_ACTED)
    for power in powers:
        if not state.has_passed(seat, power):
            _choose(turn, seat, None, power)
    if not turn.events:
        raise Unchanged(*(_acted(state, seat, None, power) for power in powers))


def _choose(turn: Turn, seat: int, target: int | None, power: str | None) -> None:
    state = turn.state
    if state.choice(seat, power) is not None or state.has_passed(seat, power):
        _allow_a_change(state, seat)
    turn.emit(_acted(state, seat, target, power))


def _acted(state: State, seat: int, target: int | None, power: str | None) -> e.Acted:
    partners = tuple(s for s in state.mafia if s != seat) if state.is_mafia(seat) else ()
    return e.Acted(seat, target, partners, state.is_second(seat, power))


def _abort(turn: Turn, seat: int) -> None:
    state = turn.state
    _require(seat in state.living_people, Reason.NOT_ALIVE)
    count, needed = len(state.aborts | {seat}), state.aborts_needed
    # A game of format 1 may hold a majority that was never carried; asking again carries it.
    _require(seat not in state.aborts or count >= needed, Reason.ALREADY_ASKED)
    turn.emit(e.Requested("abort", seat, count, needed))
    if count >= needed:
        end(turn, Winner.DRAW, "aborted")


def _go_on_without(turn: Turn, seats: Sequence[int]) -> None:
    state = turn.state
    stood_in = Counter(change.seat for change in state.substitutions if change.computer)
    for seat in seats:
        if state.rules.absent == "computer" and stood_in[seat] < STAND_INS_PER_PLAYER:
            turn.emit(e.Substituted(seat, computer=True))
    _leave(turn, [seat for seat in seats if seat not in turn.state.computers])


def _leave(turn: Turn, seats: Sequence[int]) -> None:
    kill(turn, seats, Cause.LEFT)
    if turn.state.winner:
        return
    if turn.state.paused and not turn.state.living_people:  # nobody is left who could resume
        turn.emit(e.Resumed(None, after=0))
    if not turn.state.paused:
        settle(turn)
