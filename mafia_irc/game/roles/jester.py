from mafia_irc.game.spec import Goal, Manner, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

JESTER = RoleSpec(
    "jester",
    ON_THEIR_OWN,
    name=N_("jester"),
    a_name=N_("the jester"),
    card=N_(
        "Look guilty enough to be voted out. Then everyone learns your role, and the game goes on."
    ),
    icon=(
        "M6 17q0-6-4-6 3-5 7.5 0Q10 6 12 4q2 2 2.5 7 4.5-5 7.5 0-4 0-4 6zM6 20.5h12M2 14v.1M22 "
        "14v.1"
    ),
    goal=Goal.BE_EXECUTED,
    elsewhere="fool",
    tactics=Tactics(manner=Manner.PROVOKING, candor=0, cover=0),
)
