from mafia_irc.game.effects.pursue import pursue
from mafia_irc.game.spec import Goal, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

EXECUTIONER = RoleSpec(
    "executioner",
    ON_THEIR_OWN,
    name=N_("executioner"),
    a_name=N_("the executioner"),
    card=N_(
        "You are given a target in the town. Have them executed, and the game goes on. If they "
        "die another way, you become a jester."
    ),
    icon=("M4 21h10M7 21V3h10v5M7 8l5-5M14.5 11a2.5 3 0 1 0 5 0 2.5 3 0 1 0-5 0"),
    passives=[pursue(otherwise="jester")],
    goal=Goal.EXECUTE_TARGET,
    aliases=("exe",),
    elsewhere="lyncher 처형자",
    tactics=Tactics(candor=0, cover=0),
)
