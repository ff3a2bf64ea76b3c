"""Voids their choices, other than those that block or come sooner."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_


def _block(moment: Moment, action: Action) -> None:
    for other in moment.actions:
        if other.actor == action.target and other.stage > Stage.BLOCK:
            other.outcome = "blocked"


BLOCK = Effect(
    "block",
    Stage.BLOCK,
    _block,
    Words(
        N_("Block"),
        N_("Choose someone to block"),
        N_("Type {usage} to block one of: {targets}."),
        N_("You are blocking {target}."),
        N_("{actor} blocked {target}."),
    ),
    pick=Pick.SUSPECT,
    misleads=True,
)
