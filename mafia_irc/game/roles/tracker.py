from mafia_irc.game.effects.track import TRACK
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

TRACKER = RoleSpec(
    "tracker",
    TOWN,
    name=N_("tracker"),
    a_name=N_("the tracker"),
    card=N_(
        "Each night, follow someone. At dawn you learn whom they visited, that is, used a power on."
    ),
    icon=(
        "M5 13Q2.5 3 7 3t2 10zM5.2 16h3.6a1.8 2.5 0 0 1-3.6 0M15 16q-2.5-10 2-10t2 10zM15.2 "
        "19h3.6a1.8 2.5 0 0 1-3.6 0"
    ),
    kind=Kind.INVESTIGATIVE,
    abilities=[Ability([TRACK])],
    aliases=("탐정",),
    tactics=Tactics(worth=2, accuracy=0.9),
)
