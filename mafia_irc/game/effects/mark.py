"""They die with the actor, until another is marked."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Cause, Lasts, Told

AVENGER = Status("avenger", Lasts.UNTIL_REPLACED, takes_along=Cause.REVENGE)
# The actor is told whom they named, or a swap would show.
MARKED = Status("marked", Lasts.UNTIL_REPLACED, Told.HOLDER, N_("Your mark is on {other}."))


def _mark(moment: Moment, action: Action) -> None:
    moment.give(AVENGER, action.actor, action.target)
    moment.give(MARKED, action.actor, action.named[0])


MARK = Effect(
    "mark",
    Stage.PREPARE,
    _mark,
    Words(
        N_("Mark"),
        N_("Choose someone to die with you"),
        N_("Type {usage} to mark one of: {targets}."),
        N_("You are marking {target}."),
        N_("{actor} marked {target}."),
    ),
    pick=Pick.SUSPECT,
    recalls=MARKED,
)
