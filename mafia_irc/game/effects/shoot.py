"""They die in the open, whatever protects them, and the actor is revealed."""

from mafia_irc.game import events as e
from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Cause


def _shoot(moment: Moment, action: Action) -> None:
    role = moment.roles[action.actor]
    moment.deaths[action.target] = Cause.SHOT
    moment.reveals.add(e.Revealed(action.actor, role, role, "shot"))


SHOOT = Effect(
    "shoot",
    Stage.ATTACK,
    _shoot,
    Words(
        N_("Shoot"),
        N_("Choose someone to shoot now"),
        N_("Type {usage} to shoot, at once and in the open, one of: {targets}."),
        N_("You shoot {target}."),
        N_("{actor} shot {target}."),
    ),
    pick=Pick.SUSPECT,
    kills="anyone",
)
