from mafia_irc.game.spec import Goal, Manner, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

SURVIVOR = RoleSpec(
    "survivor",
    ON_THEIR_OWN,
    name=N_("survivor"),
    a_name=N_("the survivor"),
    card=N_("You have no power and no side. Stay alive, whoever wins."),
    icon=(
        "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5.6 5.6l3.6 "
        "3.6M18.4 5.6l-3.6 3.6M5.6 18.4l3.6-3.6M18.4 18.4l-3.6-3.6"
    ),
    goal=Goal.SURVIVE,
    tactics=Tactics(manner=Manner.PLIANT, worth=0.5, candor=0.3, cover=0.8),
)
