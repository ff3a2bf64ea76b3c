from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

NINJA = RoleSpec(
    "ninja",
    MAFIA_TEAM,
    name=N_("ninja"),
    a_name=N_("the ninja"),
    card=N_(
        "Trackers and watchers do not see your visits. Name the mafia's victim yourself, and "
        "nobody sees the attack."
    ),
    icon=("M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5zM12 12h.1"),
    traits={Trait.UNSEEN},
    tactics=Tactics(candor=0, cover=0),
)
