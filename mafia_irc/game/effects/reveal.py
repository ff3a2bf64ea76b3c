"""Everyone learns their role at dawn, if the actor lives. The news names whom it reached."""

from mafia_irc.game import events as e
from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Words
from mafia_irc.game.terms import N_


def _reveal(moment: Moment, action: Action) -> None:
    if not moment.survives(action.actor):
        action.outcome = "died"
    else:
        role, why = moment.roles[action.target], moment.roles[action.actor]
        moment.reveals.add(e.Revealed(action.target, role, why, "report"))


REVEAL = Effect(
    "reveal",
    Stage.FIND,
    _reveal,
    Words(
        N_("Reveal"),
        N_("Choose someone to reveal at dawn"),
        N_("Type {usage} to reveal one of: {targets}."),
        N_("You are revealing {target}."),
        N_("{actor} chose to reveal {target}."),
    ),
)
