from mafia_irc.game.effects.identify import IDENTIFY
from mafia_irc.game.spec import Ability, Pick, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

SEER = RoleSpec(
    "seer",
    TOWN,
    name=N_("seer"),
    a_name=N_("the seer"),
    card=N_("Once a game, choose someone. At dawn you learn their role."),
    icon="M2 12q10-12 20 0-10 12-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    abilities=[Ability([IDENTIFY], uses=1)],
    tactics=Tactics(pick=Pick.SUSPECT, worth=2, accuracy=1),
)
