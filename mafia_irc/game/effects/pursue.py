"""The holder is given one of the town to have executed, or else takes another role."""

from mafia_irc.game.moment import Action, Moment, RoleFacts, Stage, Status
from mafia_irc.game.spec import Effect
from mafia_irc.game.terms import N_, Cause, Lasts, Side, Told

QUARRY = Status("quarry", Lasts.UNTIL_REPLACED, Told.HOLDER, N_("Your target is {other}."))


def can_be_quarry(role: RoleFacts) -> bool:
    return role.side is Side.TOWN and not role.pardon


def pursue(otherwise: str) -> Effect:
    def assign(moment: Moment, seat: int) -> None:
        if town := [other for other in moment.alive if can_be_quarry(moment.role(other))]:
            moment.give(QUARRY, seat, moment.rng.choice(town))
        else:
            moment.new_roles[seat] = otherwise

    def give_up(moment: Moment, action: Action) -> None:
        quarry = {held.other for held in moment.having(QUARRY) if held.seat == action.actor}
        if any(seat in quarry and how is not Cause.EXECUTED for seat, how in moment.deaths.items()):
            moment.new_roles[action.actor] = otherwise

    return Effect(
        "pursue", Stage.CHANGE, give_up, gives_role=otherwise, needs_target=True, on_taking=assign
    )
