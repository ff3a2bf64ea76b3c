from mafia_irc.game.effects.swap import SWAP
from mafia_irc.game.spec import Ability, Aim, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

DRIVER = RoleSpec(
    "driver",
    TOWN,
    name=N_("driver"),
    a_name=N_("the driver"),
    card=N_(
        "Each night, name two, yourself if you like. Whatever is aimed at one reaches the other. "
        "Both are told at dawn."
    ),
    icon=("M5 4h14v14H5zM5 12h14M5 7h14M8 15h.1M16 15h.1M7.5 18v2.5M16.5 18v2.5"),
    kind=Kind.PROTECTIVE,
    abilities=[Ability([SWAP], Aim.ANYONE, count=2)],
    aliases=("bus driver",),
    elsewhere="transporter 운전기사",
    tactics=Tactics(worth=1.5, cover=0.2),
)
