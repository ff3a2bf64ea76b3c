"""Attacks on them fail."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_

GUARDED = Status("guarded")


def _guard(moment: Moment, action: Action) -> None:
    moment.give(GUARDED, action.target)


GUARD = Effect(
    "guard",
    Stage.PREPARE,
    _guard,
    Words(
        N_("Guard"),
        N_("Choose someone to guard"),
        N_("Type {usage} to guard one of: {targets}."),
        N_("You are guarding {target}."),
        N_("{actor} guarded {target}."),
    ),
    pick=Pick.WARD,
    protects=True,
)
