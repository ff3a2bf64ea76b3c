"""They look like mafia tonight."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_

FRAMED = Status("framed")


def _frame(moment: Moment, action: Action) -> None:
    moment.give(FRAMED, action.target)


FRAME = Effect(
    "frame",
    Stage.PREPARE,
    _frame,
    Words(
        N_("Frame"),
        N_("Choose someone to frame"),
        N_("Type {usage} to frame one of: {targets}."),
        N_("You are framing {target}."),
        N_("{actor} framed {target}."),
    ),
    pick=Pick.SCAPEGOAT,
    misleads=True,
)
