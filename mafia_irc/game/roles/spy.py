from mafia_irc.game.effects.identify import IDENTIFY
from mafia_irc.game.spec import Ability, Pick, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

SPY = RoleSpec(
    "spy",
    MAFIA_TEAM,
    name=N_("spy"),
    a_name=N_("the spy"),
    card=N_("Each night, choose someone. You learn their role at dawn."),
    icon=(
        "M2 12h20M3.5 12v2.5a3.5 3.5 0 0 0 7 0V12M13.5 12v2.5a3.5 3.5 0 0 0 7 0V12M3 "
        "12l2-6h2.5M21 12l-2-6h-2.5"
    ),
    abilities=[Ability([IDENTIFY])],
    elsewhere="consigliere 간첩",
    tactics=Tactics(pick=Pick.THREAT, candor=0, cover=0),
)
