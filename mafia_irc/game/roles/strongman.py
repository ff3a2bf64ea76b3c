from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

STRONGMAN = RoleSpec(
    "strongman",
    MAFIA_TEAM,
    name=N_("strongman"),
    a_name=N_("the strongman"),
    card=N_(
        "When you carry out the mafia's attack, no guard or armour stops it. Name the victim "
        "yourself to carry it out."
    ),
    icon=("M2 12h2M20 12h2M4 8.5h2v7H4zM18 8.5h2v7h-2zM6 6h2.5v12H6zM15.5 6H18v12h-2.5zM8.5 12h7"),
    traits={Trait.PIERCING},
    elsewhere="juggernaut",
    tactics=Tactics(candor=0, cover=0),
)
