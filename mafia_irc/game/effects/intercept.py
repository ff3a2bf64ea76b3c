"""Attacks on them fall on the actor."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_

SHIELDING = Status("shielding")


def _intercept(moment: Moment, action: Action) -> None:
    moment.give(SHIELDING, action.actor, action.target)


INTERCEPT = Effect(
    "intercept",
    Stage.PREPARE,
    _intercept,
    Words(
        N_("Shield"),
        N_("Choose someone to shield with your life"),
        N_("Type {usage} to shield one of: {targets}."),
        N_("You are shielding {target}."),
        N_("{actor} shielded {target}."),
    ),
    pick=Pick.WARD,
    protects=True,
)
