"""Whatever the first chose reaches the second. Of two names, the first is moved."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_


def _control(moment: Moment, action: Action) -> None:
    puppet, victim = action.reached
    for moved in moment.actions:
        if moved.actor == puppet and moved.reached and moved.stage > Stage.CONTROL:
            moved.reached = (victim, *moved.reached[1:])


CONTROL = Effect(
    "control",
    Stage.CONTROL,
    _control,
    Words(
        N_("Bewitch"),
        N_("Choose whom to bewitch, and then whom their power reaches"),
        N_("Type {usage}, and the first one's power reaches the second. Choose from: {targets}."),
        N_("You are turning the power of {target} on {second}."),
        N_("{actor} turned the power of {target} on {second}."),
    ),
    pick=Pick.THREAT,
    second=Pick.SCAPEGOAT,
    misleads=True,
)
