from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import CULT
from mafia_irc.game.terms import N_

CULTIST = RoleSpec(
    "cultist",
    CULT,
    name=N_("cultist"),
    a_name=N_("a cultist"),
    card=N_("You belong to the cult, and have no power but your voice and your vote."),
    icon=("M12 2.5q3 3.5 0 6-3-2.5 0-6zM9 11h6v10H9zM6 21h12M12 11v3"),
    traits={Trait.NEVER_DEALT},
    elsewhere="광신도",
    tactics=Tactics(candor=0, cover=0),
)
