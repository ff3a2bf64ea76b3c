"""One of the town takes a role of the actor's team, if both live to dawn."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Side

_WORDS = Words(
    N_("Convert"),
    N_("Choose someone to convert"),
    N_("Type {usage} to convert one of: {targets}."),
    N_("You are converting {target}."),
    N_("{actor} preached to {target}."),
)


def convert(role: str) -> Effect:
    def win_over(moment: Moment, action: Action) -> None:
        if moment.survives(action.actor) and moment.role(action.target).side is Side.TOWN:
            moment.new_roles[action.target] = role

    return Effect("convert", Stage.CHANGE, win_over, _WORDS, pick=Pick.ALLY, gives_role=role)
