from mafia_irc.game.spec import N_, RoleSpec, Side
from mafia_irc.game.tactics import Tactics
from mafia_irc.game.terms import Role

GODFATHER = RoleSpec(
    "godfather",
    Side.MAFIA,
    name=N_("godfather"),
    a_name=N_("the godfather"),
    card=N_("To the police you look like a citizen."),
    icon="M5 16 3 6l5.5 4L12 4l3.5 6L21 6l-2 10zM5 20h14",
    looks_like=Role.CITIZEN,
    tactics=Tactics(candor=0, cover=0),
)
