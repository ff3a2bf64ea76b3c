from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_, Role

MAFIA = RoleSpec(
    Role.MAFIA,
    MAFIA_TEAM,
    name=N_("mafia"),
    a_name=N_("mafia"),
    card=N_("Each night, the mafia choose someone to attack."),
    icon=(
        "M6.5 13 8 6q1.5-1.5 4 0 2.5-1.5 4 0l1.5 7M2 14q0 4 10 4t10-4q-2-1-4.5-1-5.5 2.5-11 "
        "0-2.5 0-4.5 1"
    ),
    aliases=("mafioso",),
    elsewhere="goon mafia-goon mafiosi mobster 맢",
    tactics=Tactics(candor=0, cover=0),
)
