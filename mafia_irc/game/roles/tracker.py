from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

TRACKER = RoleSpec(
    "tracker",
    Side.TOWN,
    name=N_("tracker"),
    a_name=N_("the tracker"),
    card=N_(
        "Each night, follow someone. At dawn you learn whom they visited, that is, used a power on."
    ),
    icon=(
        "M5 13Q2.5 3 7 3t2 10zM5.2 16h3.6a1.8 2.5 0 0 1-3.6 0M15 16q-2.5-10 2-10t2 10zM15.2 "
        "19h3.6a1.8 2.5 0 0 1-3.6 0"
    ),
    power=Power(Effect.TRACK),
    aliases=("탐정",),
    tactics=Tactics(pick=Pick.SUSPECT, worth=2, accuracy=0.9),
)
