"""The actor learns whom they visited."""

from mafia_irc.game.moment import Action, Moment, Stage, Trait
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_


def _track(moment: Moment, action: Action) -> None:
    unseen = Trait.UNSEEN in moment.role(action.target).traits
    visited = {seat for visitor, seat in moment.visits() if visitor == action.target}
    moment.find(action, None, () if unseen else visited)


TRACK = Effect(
    "track",
    Stage.FIND,
    _track,
    Words(
        N_("Follow"),
        N_("Choose someone to follow"),
        N_("Type {usage} to follow one of: {targets}."),
        N_("You are following {target}."),
        N_("{actor} followed {target}."),
        seen=(N_("{target} visited {names}."), N_("{target} visited nobody.")),
    ),
    pick=Pick.SUSPECT,
    finds="players",
)
