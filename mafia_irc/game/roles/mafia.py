from mafia_irc.game.spec import N_, RoleSpec, Side
from mafia_irc.game.tactics import Tactics
from mafia_irc.game.terms import Role

MAFIA = RoleSpec(
    Role.MAFIA,
    Side.MAFIA,
    name=N_("mafia"),
    a_name=N_("mafia"),
    card=N_("Each night, the mafia choose someone to attack."),
    icon=(
        "M6.5 13 8 6q1.5-1.5 4 0 2.5-1.5 4 0l1.5 7M2 14q0 4 10 4t10-4q-2-1-4.5-1-5.5 2.5-11 "
        "0-2.5 0-4.5 1"
    ),
    aliases=("mafioso",),
    tactics=Tactics(candor=0, cover=0),
)
