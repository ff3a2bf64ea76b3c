"""They learn that the actor is with the town."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

BEFRIENDED = Status(
    "befriended", Lasts.GAME, Told.HOLDER, N_("{other} visited you, and proved to be of the town.")
)


def _vouch(moment: Moment, action: Action) -> None:
    if action.target != action.actor:
        moment.give(BEFRIENDED, action.target, action.actor)


VOUCH = Effect(
    "vouch",
    Stage.FIND,
    _vouch,
    Words(
        N_("Visit"),
        N_("Choose who learns that you are town"),
        N_("Type {usage} to show that you are town to one of: {targets}."),
        N_("You are visiting {target}."),
        N_("{actor} showed {target} that they were town."),
    ),
    pick=Pick.ALLY,
)
