"""How one phase leads to the next, what a moment's outcome becomes, and how a game ends."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from mafia_irc.game import events as e
from mafia_irc.game import resolution, victory
from mafia_irc.game.folding import apply
from mafia_irc.game.moment import Moment
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import LAST_DAY, QUIET_ROUNDS_FOR_A_DRAW
from mafia_irc.game.spec import Goal
from mafia_irc.game.state import State
from mafia_irc.game.terms import BALLOTS, Cause, Lasts, Phase, Winner

_ON_TRIAL = (Phase.DEFENSE, Phase.FINAL_VOTE, Phase.VERDICT)
_FROM_DAWN = (Lasts.DAY, Lasts.ROUND)
_LASTING = (Lasts.GAME, Lasts.UNTIL_REPLACED)


class Turn:
    """The events that one move has caused so far, and the state after them."""

    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rng = rng
        self.events: list[e.Event] = []

    def emit(self, *events: e.Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = apply(self.state, event)


# Outcomes


def tell_actors(turn: Turn, moment: Moment) -> None:
    """What single players learn of a moment, before anything is announced."""
    actions = moment.actions
    blocked = {action.actor for action in actions if action.outcome == "blocked"}
    turn.emit(*map(e.Blocked, sorted(blocked)), *moment.findings, *_gained(moment, _LASTING))
    for action in actions:
        left = turn.state.uses_left(action.actor, action.power)
        if left and action.outcome != "blocked":
            turn.emit(e.Spent(action.actor, action.power, left - 1))


def carry_out(turn: Turn, moment: Moment) -> None:
    """Its deaths, reveals and changes of role; and the game's end, if those decide it."""
    for seat, cause in moment.deaths.items():
        bury(turn, seat, cause, is_concealed=seat in moment.concealed)
    # In the order of the revealed seats, which shows nothing of who revealed them.
    for shown in sorted(moment.reveals, key=lambda shown: (shown.seat, shown.how, shown.why)):
        fell = shown.how == "armour" and moment.deaths.get(shown.seat) is Cause.KILLED
        if not fell and shown.seat not in moment.concealed:
            turn.emit(shown)
    _change_roles(turn, moment.new_roles)
    end_if_decided(turn)


def bury(turn: Turn, seat: int, cause: Cause, *, is_concealed: bool = False) -> None:
    state = turn.state
    spec, shown = ROLES[state.roles[seat]], not is_concealed and state.rules.reveal_on_death
    turn.emit(e.Died(seat, cause, spec.id if shown is True else None, spec.side if shown else None))
    # Or leaving would be a way to speak at any time.
    if seat in state.wills and cause is not Cause.LEFT and not is_concealed:
        turn.emit(e.WillRead(seat, state.wills[seat]))


def _gained(moment: Moment, lasting: tuple[Lasts, ...]) -> list[e.StatusGained]:
    """Each once, and in an order that shows nothing of who gave them."""
    gained = {held for held in moment.gained if held.lasts in lasting}
    return sorted(gained, key=lambda held: (held.status, held.seat, held.other or 0))


def _change_roles(turn: Turn, new_roles: Mapping[int, str]) -> None:
    for seat, role in sorted(new_roles.items()):
        state = turn.state
        if seat in state.alive and role != state.roles[seat]:
            others = {other: state.roles[other] for other in state.alive if other != seat}
            partners = {s: held for s, held in others.items() if ROLES[role].knows(ROLES[held])}
            turn.emit(e.Dealt(seat, role, partners))
            if partners:
                turn.emit(e.Joined(seat, role, tuple(partners)))
            take_up_roles(turn, [seat])


def take_up_roles(turn: Turn, seats: Iterable[int]) -> None:
    """Give these whatever comes with the roles that they have just been given."""
    moment = resolution.moment_in(turn.state, turn.rng)
    for seat in seats:
        for effect in ROLES[turn.state.roles[seat]].effects:
            if effect.on_taking:
                effect.on_taking(moment, seat)
    turn.emit(*_gained(moment, _LASTING))
    _change_roles(turn, moment.new_roles)


def end_if_decided(turn: Turn) -> None:
    state = turn.state
    winner = victory.winner(state)
    if _is_deserted(state):
        end(turn, Winner.DRAW, "deserted")
    elif winner == Winner.DRAW:
        end(turn, winner, "deserted" if state.deaths[-1].cause is Cause.LEFT else "all_dead")
    elif winner:
        end(turn, winner, "won")
    elif state.aborts and len(state.aborts) >= state.aborts_needed:
        end(turn, Winner.DRAW, "aborted")


def _is_deserted(state: State) -> bool:
    if any(seat not in state.computers for seat in state.alive):
        return False
    people = set(range(len(state.names))).difference(state.computers).union(state.stand_ins)
    gone = {death.seat for death in state.deaths if death.cause is Cause.LEFT} | state.forfeit
    return bool(people) and people <= gone


def end(turn: Turn, winner: str, reason: e.Ending) -> None:
    state = turn.state
    last, first = (tuple(by[seat] for seat in sorted(by)) for by in (state.roles, state.dealt))
    names = state.names if any(change.name for change in state.substitutions) else ()
    turn.emit(e.Ended(winner, last, reason, victory.winners(state, winner), first, names))


# Phases


def close_phase(turn: Turn) -> None:
    if turn.state.is_voting and turn.state.rules.ballots == "secret":
        turn.emit(e.Tallied(turn.state.tally))
    _CLOSERS[turn.state.phase](turn)


def settle(turn: Turn) -> None:
    """End the phase if it is decided, or nobody has anything left to do."""
    state = turn.state
    if not state.accused and state.phase in _ON_TRIAL:
        _spare(turn, "accused_left")
    elif state.phase in BALLOTS:
        if state.voted.issuperset(state.voters):
            close_phase(turn)
    elif state.skips.issuperset(state.skippers) or (state.is_voting and _has_majority(state)):
        close_phase(turn)


def leaders(tally: Mapping[int, int]) -> tuple[int, ...]:
    """Everyone tied for most votes."""
    most = max(tally.values(), default=0)
    return tuple(sorted(seat for seat, count in tally.items() if count == most))


def _abstaining(state: State) -> int:
    return state.weight(*(voter for voter, target in state.votes.items() if target is None))


def _has_majority(state: State) -> bool:
    return max([_abstaining(state), *state.tally.values()]) >= state.yes_needed


def _begin(turn: Turn, phase: Phase, accused: tuple[int, ...] = ()) -> None:
    turn.emit(e.PhaseBegan(phase, turn.state.day + (phase is Phase.DAY), accused))


def _spare(turn: Turn, reason: str) -> None:
    turn.emit(e.Spared(reason))
    _begin(turn, Phase.NIGHT)


def _execute(turn: Turn, seat: int) -> None:
    spec = ROLES[turn.state.roles[seat]]
    if spec.pardon:
        turn.emit(e.Revealed(seat, spec.id, spec.id, "pardon", spec.pardon))
        _spare(turn, spec.id)
        return
    moment = resolution.resolve(turn.state, turn.rng, deaths={seat: Cause.EXECUTED})
    if spec.goal is Goal.BE_EXECUTED:
        moment.reveals.add(e.Revealed(seat, spec.id, spec.id, "goal"))
    carry_out(turn, moment)
    if not turn.state.winner:
        _begin(turn, Phase.NIGHT)


def _decision(state: State) -> Phase:
    return Phase.VERDICT if state.rules.decision == "verdict" else Phase.FINAL_VOTE


def _close_day(turn: Turn) -> None:
    state = turn.state
    if not state.rules.votes_by_day:
        _begin(turn, Phase.VOTE)
    elif _abstaining(state) >= state.yes_needed:
        _spare(turn, "abstained")
    elif state.rules.decision == "majority" and state.tally and not _has_majority(state):
        _spare(turn, "no_majority")
    else:
        _execute_the_leader(turn)


def _close_vote(turn: Turn) -> None:
    state = turn.state
    accused = leaders(state.tally)
    if not accused:
        _spare(turn, "no_votes")
    elif len(accused) > 1 and state.rules.decision == "verdict":
        _spare(turn, "tie")
    else:
        _begin(turn, Phase.DEFENSE if state.rules.defense else _decision(state), accused)


def _close_defense(turn: Turn) -> None:
    _begin(turn, _decision(turn.state), turn.state.accused)


def _execute_the_leader(turn: Turn) -> None:
    match leaders(turn.state.tally):
        case ():
            _spare(turn, "no_votes")
        case (leader,):
            _execute(turn, leader)
        case _ if turn.state.rules.tie == "nobody":
            _spare(turn, "tie")
        case tied:
            lot = turn.rng.choice(tied)
            turn.emit(e.LotDrawn(tied, lot))
            _execute(turn, lot)


def _close_verdict(turn: Turn) -> None:
    if sum(turn.state.tally.values()) >= turn.state.yes_needed:
        _execute(turn, turn.state.accused[0])
    else:
        _spare(turn, "acquitted")


def _close_night(turn: Turn) -> None:
    dusk = turn.state
    moment = resolution.night(dusk, turn.rng)
    turn.emit(resolution.record(moment))
    if dusk.attack_votes and resolution.carrier(dusk) is None:
        turn.emit(e.Disagreed(dusk.mafia))
    tell_actors(turn, moment)
    saved = resolution.saved(moment.strikes) if dusk.rules.announce_save else None
    turn.emit(e.Dawn(tuple(moment.deaths), saved))
    carry_out(turn, moment)
    if turn.state.winner:
        return
    if dusk.day - turn.state.last_eventful_day >= QUIET_ROUNDS_FOR_A_DRAW:
        end(turn, Winner.DRAW, "quiet")
    elif dusk.day >= LAST_DAY:
        end(turn, Winner.DRAW, "too_long")
    else:
        turn.emit(*(held for held in _gained(moment, _FROM_DAWN) if moment.survives(held.seat)))
        _begin(turn, Phase.DAY)


_CLOSERS: Mapping[Phase, Callable[[Turn], None]] = {
    Phase.DAY: _close_day,
    Phase.VOTE: _close_vote,
    Phase.DEFENSE: _close_defense,
    Phase.FINAL_VOTE: _execute_the_leader,
    Phase.VERDICT: _close_verdict,
    Phase.NIGHT: _close_night,
}
