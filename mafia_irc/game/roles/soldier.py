from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

SOLDIER = RoleSpec(
    "soldier",
    TOWN,
    name=N_("soldier"),
    a_name=N_("the soldier"),
    card=N_(
        "You survive the first night on which attacks would kill you, and everyone learns your "
        "role at that dawn."
    ),
    icon="M4.5 14a7.5 8.5 0 0 1 15 0M2.5 14h19M7 14q0 6 5 6.5 5-.5 5-6.5M10 10.5l2-2 2 2",
    kind=Kind.SUPPORT,
    traits={Trait.ARMOURED},
    tactics=Tactics(worth=0.5, candor=0.3, cover=0.5),
)
