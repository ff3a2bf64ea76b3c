"""The actor takes their role and side."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_


def _remember(moment: Moment, action: Action) -> None:
    role = moment.roles[action.target]
    if action.target in moment.concealed:
        moment.find(action, None)
    elif role == moment.roles[action.actor]:  # nothing changes, so they are told why
        moment.find(action, role)
    else:
        moment.new_roles[action.actor] = role


REMEMBER = Effect(
    "remember",
    Stage.CHANGE,
    _remember,
    Words(
        N_("Remember"),
        N_("Choose a dead player whose role to take"),
        N_("Type {usage} to take the role and side of one of: {targets}."),
        N_("You will try to take the role of {target}."),
        N_("{actor} chose to take the role of {target}."),
    ),
    pick=Pick.LEGACY,
)
