from mafia_irc.game.effects.frame import FRAME
from mafia_irc.game.spec import Ability, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

FRAMER = RoleSpec(
    "framer",
    MAFIA_TEAM,
    name=N_("framer"),
    a_name=N_("the framer"),
    card=N_("Each night, frame someone. That night, they look like mafia to the police."),
    icon="M4 3h16v18H4zM8 7h8v10H8zM4 3l4 4M20 3l-4 4M4 21l4-4M20 21l-4-4",
    abilities=[Ability([FRAME])],
    tactics=Tactics(candor=0, cover=0),
)
