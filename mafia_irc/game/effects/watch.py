"""The actor learns who else visited them."""

from mafia_irc.game.moment import Action, Moment, Stage, Trait
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_


def _watch(moment: Moment, action: Action) -> None:
    visitors = {visitor for visitor, seat in moment.visits() if seat == action.target}
    seen = {seat for seat in visitors if Trait.UNSEEN not in moment.role(seat).traits}
    moment.find(action, None, seen - {action.actor})


WATCH = Effect(
    "watch",
    Stage.FIND,
    _watch,
    Words(
        N_("Keep watch"),
        N_("Choose someone to watch"),
        N_("Type {usage} to watch one of: {targets}."),
        N_("You are watching {target}."),
        N_("{actor} watched {target}."),
        seen=(N_("{target} was visited by {names}."), N_("Nobody else visited {target}.")),
    ),
    pick=Pick.WARD,
    finds="players",
)
