from mafia_irc.game.effects.block import BLOCK
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

BLOCKER = RoleSpec(
    "blocker",
    TOWN,
    name=N_("blocker"),
    a_name=N_("the blocker"),
    card=N_(
        "Each night, block someone. Whatever they chose that night comes to nothing, unless it "
        "is a block."
    ),
    icon="M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 1 0-17 0M6 6l12 12",
    kind=Kind.SUPPORT,
    abilities=[Ability([BLOCK])],
    aliases=("roleblocker",),
    elsewhere="escort rb",
    tactics=Tactics(worth=1.5, candor=0.3, cover=0.8),
)
