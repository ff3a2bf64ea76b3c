"""The holder takes a role when someone who has it dies."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect


def succeed(role: str) -> Effect:
    def step_up(moment: Moment, action: Action) -> None:
        if any(moment.roles[seat] == role for seat in moment.deaths):
            moment.inherit(action.actor, role)

    return Effect("succeed", Stage.CHANGE, step_up, gives_role=role)
