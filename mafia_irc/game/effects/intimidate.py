"""They have no ballot next day."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

INTIMIDATED = Status(
    "intimidated",
    Lasts.DAY,
    Told.EVERYONE,
    N_("{nick} was threatened, and has no ballot today."),
    badge=N_("no ballot"),
    takes_ballot=True,
)


def _intimidate(moment: Moment, action: Action) -> None:
    moment.give(INTIMIDATED, action.target)


INTIMIDATE = Effect(
    "intimidate",
    Stage.BIND,
    _intimidate,
    Words(
        N_("Threaten"),
        N_("Choose who has no ballot tomorrow"),
        N_("Type {usage} to take tomorrow's ballot from one of: {targets}."),
        N_("You are threatening {target}."),
        N_("{actor} threatened {target}."),
    ),
    pick=Pick.SUSPECT,
)
