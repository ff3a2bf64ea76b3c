from mafia_irc.game.effects.vouch import VOUCH
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

NEIGHBOUR = RoleSpec(
    "neighbour",
    TOWN,
    name=N_("neighbour"),
    a_name=N_("the neighbour"),
    card=N_("Each night, visit someone. They learn at dawn that you are with the town."),
    icon=("M2 12l5-5 5 5 5-5 5 5M4 11v9h16v-9M12 12v8M7 20v-4M17 20v-4"),
    kind=Kind.SUPPORT,
    abilities=[Ability([VOUCH])],
    aliases=("neighbor",),
    elsewhere="friendly-neighbour friendly-neighbor",
    tactics=Tactics(worth=1.5, cover=0.2),
)
