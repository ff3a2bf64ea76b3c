from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_, Role

GODFATHER = RoleSpec(
    "godfather",
    MAFIA_TEAM,
    name=N_("godfather"),
    a_name=N_("the godfather"),
    card=N_("To the police you look like a citizen."),
    icon="M5 16 3 6l5.5 4L12 4l3.5 6L21 6l-2 10zM5 20h14",
    looks_like=Role.CITIZEN,
    elsewhere="gf don boss 보스",
    tactics=Tactics(candor=0, cover=0),
)
