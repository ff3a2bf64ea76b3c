from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

MASON = RoleSpec(
    "mason",
    TOWN,
    name=N_("mason"),
    a_name=N_("a mason"),
    card=N_("You know the other masons and they know you, so you can trust each other."),
    icon="M3 5h18v14H3zM3 9.7h18M3 14.3h18M12 5v4.7M8 9.7v4.6M16 9.7v4.6M12 14.3V19",
    kind=Kind.SUPPORT,
    traits={Trait.KNOWS_OWN_KIND},
    aliases=("프리메이슨",),
    elsewhere="freemason",
    tactics=Tactics(worth=1.5, cover=0.7, accuracy=1),
)
