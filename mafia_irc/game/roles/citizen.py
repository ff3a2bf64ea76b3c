from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_, Role

CITIZEN = RoleSpec(
    Role.CITIZEN,
    TOWN,
    name=N_("citizen"),
    a_name=N_("a citizen"),
    card=N_("You have nothing to do at night. Your voice and your vote are your power."),
    icon="M3 11.5 12 4l9 7.5M5.5 10v10h13V10M10 20v-6h4v6",
    aliases=("town", "villager"),
    elsewhere="townie civilian innocent vanilla vanilla-townie vt 일반시민",
    tactics=Tactics(candor=0, cover=0),
)
