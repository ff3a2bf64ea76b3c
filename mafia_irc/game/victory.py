"""Who has won."""

from collections.abc import Iterator

from mafia_irc.game.effects.love import LOVER, MATCHMAKER
from mafia_irc.game.effects.pursue import QUARRY
from mafia_irc.game.moment import Status, Trait
from mafia_irc.game.roles import ROLES, side
from mafia_irc.game.spec import Ability, Goal
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Winner


def winner(state: State) -> str | None:
    """A `Winner`, the role of a lone killer, or None while the game goes on."""
    alive, specs = state.alive, {seat: ROLES[state.roles[seat]] for seat in state.alive}
    if not alive:
        return Winner.DRAW
    lovers = len(alive) == 2 and alive[1] in _others(state, LOVER, alive[0])
    if lovers and side(state.roles[alive[0]]) != side(state.roles[alive[1]]):
        return Winner.LOVERS
    if killers := [seat for seat in alive if specs[seat].goal is Goal.OUTLAST]:
        if len(killers) > 1 or len(alive) > 2:
            return None
        stopped = any(_can_stop(state, seat, killers[0]) for seat in alive if seat not in killers)
        return None if stopped else state.roles[killers[0]]
    teams = {spec.team for spec in specs.values() if spec.team.channel}
    if len(teams) != 1:
        return None if teams else Winner.TOWN
    (team,) = teams
    rest = [seat for seat in alive if specs[seat].team is not team]
    against = sum(_greatest_weight(state, seat) for seat in rest)
    holds = state.weight(*(seat for seat in alive if seat not in rest)) >= against
    return Winner(team.id) if holds and not any(any(_shots(state, s)) for s in rest) else None


def _others(state: State, status: Status, seat: int) -> set[int | None]:
    return {held.other for held in state.statuses if (held.status, held.seat) == (status.id, seat)}


def _greatest_weight(state: State, seat: int) -> int:
    """Counting what they can make it whenever they like."""
    return max([state.weight(seat), *(one.weight for one in ROLES[state.roles[seat]].effects)])


def _shots(state: State, seat: int) -> Iterator[Ability]:
    """Their ways left of killing a player whom they name."""
    for held in state.abilities(seat):
        if held.kills and held.count and state.uses_left(seat, held.id) != 0:
            yield held


def _can_stop(state: State, seat: int, killer: int) -> bool:
    immune = Trait.IMMUNE in ROLES[state.roles[killer]].traits
    outvotes = _greatest_weight(state, seat) > state.weight(killer)
    return outvotes or any(not immune or s.effect.kills == "anyone" for s in _shots(state, seat))


def winners(state: State, winner: str) -> tuple[int, ...]:
    """The seats that share in it, or have reached goals of their own."""
    fates: dict[int | None, Cause] = {death.seat: death.cause for death in state.deaths}

    def wins(seat: int) -> bool:
        role = state.roles[seat]
        if winner == Winner.LOVERS and (
            seat in state.alive or _others(state, MATCHMAKER, seat) >= {*state.alive}
        ):
            return True
        match ROLES[role].goal:
            case Goal.BE_EXECUTED:
                return fates.get(seat) is Cause.EXECUTED
            case Goal.EXECUTE_TARGET:
                return Cause.EXECUTED in map(fates.get, _others(state, QUARRY, seat))
            case Goal.SURVIVE:
                return seat in state.alive and winner != Winner.DRAW
            case Goal.OUTLAST:
                return seat in state.alive and winner == role
        return winner == side(role)

    return tuple(s for s in sorted(state.roles) if fates.get(s) is not Cause.LEFT and wins(s))
