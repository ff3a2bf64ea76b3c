from mafia_irc.game.effects.control import CONTROL
from mafia_irc.game.spec import Ability, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

WITCH = RoleSpec(
    "witch",
    MAFIA_TEAM,
    name=N_("witch"),
    a_name=N_("the witch"),
    card=N_("Each night, name two. Whatever the first chose reaches the second."),
    icon=("M6.5 16 12 3l5 3-3 .5L17.5 16M2 18q10-4 20 0-10 4-20 0zM8 13h8.3"),
    abilities=[Ability([CONTROL], count=2)],
    tactics=Tactics(candor=0, cover=0),
)
