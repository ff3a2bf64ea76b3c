from mafia_irc.game.effects.intimidate import INTIMIDATE
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

THUG = RoleSpec(
    "thug",
    TOWN,
    name=N_("thug"),
    a_name=N_("the thug"),
    card=N_("Each night, threaten someone. They have no ballot next day, and dawn announces it."),
    icon=(
        "M5 12V7a2 2 0 0 1 3.5 0 2 2 0 0 1 3.5 0 2 2 0 0 1 3.5 0A2 2 0 0 1 19 7v7l-3 "
        "4v3H8v-3l-3-3v-3h6v3M8.5 7v5M12 7v3M15.5 7v3"
    ),
    kind=Kind.SUPPORT,
    abilities=[Ability([INTIMIDATE])],
    elsewhere="voteblocker 깡패",
    tactics=Tactics(cover=0.2),
)
