"""The actor learns their true role."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Words
from mafia_irc.game.terms import N_


def _identify(moment: Moment, action: Action) -> None:
    moment.find(action, None if action.target in moment.concealed else moment.roles[action.target])


IDENTIFY = Effect(
    "identify",
    Stage.FIND,
    _identify,
    Words(
        N_("Identify"),
        N_("Choose whose role to learn"),
        N_("Type {usage} to learn the role of one of: {targets}."),
        N_("You are asking after the role of {target}."),
        N_("{actor} asked after the role of {target}."),
    ),
    finds="role",
)
