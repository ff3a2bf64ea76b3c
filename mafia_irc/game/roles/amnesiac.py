from mafia_irc.game.effects.remember import REMEMBER
from mafia_irc.game.spec import Ability, Aim, Goal, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

AMNESIAC = RoleSpec(
    "amnesiac",
    ON_THEIR_OWN,
    name=N_("amnesiac"),
    a_name=N_("the amnesiac"),
    card=N_("Once, at night, choose a dead player. At dawn you take their role and side."),
    icon=("M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9 9.5a3 3 0 1 1 4.5 2.6Q12 13 12 14.2M12 17v.1"),
    abilities=[Ability([REMEMBER], Aim.DEAD)],
    goal=Goal.NONE,
    aliases=("amne",),
    elsewhere="기억상실",
    tactics=Tactics(candor=0.3),
)
