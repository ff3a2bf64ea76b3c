from mafia_irc.game.effects.poison import POISON
from mafia_irc.game.spec import Ability, Goal, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

POISONER = RoleSpec(
    "poisoner",
    ON_THEIR_OWN,
    name=N_("poisoner"),
    a_name=N_("the poisoner"),
    card=N_(
        "Each night, poison someone. They are told at dawn, and die at the next, unless they are "
        "guarded on either night."
    ),
    icon=("M9 3h6M10 3v6l-5.5 9.5Q3.5 21 6 21h12q2.5 0 1.5-2.5L14 9V3M10 14l4 4M14 14l-4 4"),
    abilities=[Ability([POISON])],
    goal=Goal.OUTLAST,
    tactics=Tactics(candor=0, cover=0),
)
