from mafia_irc.game.spec import N_, RoleSpec, Side
from mafia_irc.game.tactics import Tactics
from mafia_irc.game.terms import Role

CITIZEN = RoleSpec(
    Role.CITIZEN,
    Side.TOWN,
    name=N_("citizen"),
    a_name=N_("a citizen"),
    card=N_("You have nothing to do at night. Your voice and your vote are your power."),
    icon="M3 11.5 12 4l9 7.5M5.5 10v10h13V10M10 20v-6h4v6",
    aliases=("town", "villager"),
    tactics=Tactics(candor=0, cover=0),
)
