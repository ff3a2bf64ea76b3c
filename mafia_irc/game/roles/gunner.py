from mafia_irc.game.effects.shoot import SHOOT
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics, When
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

GUNNER = RoleSpec(
    "gunner",
    TOWN,
    name=N_("gunner"),
    a_name=N_("the gunner"),
    card=N_(
        "Once, by day from day 2, you may shoot someone. Nothing protects them, and everyone "
        "learns your role."
    ),
    icon=("M3 7h18v4H11l-1 3H8l-1 5H3l2-8H3zM19 7V5M11 11v3h3v-3"),
    kind=Kind.KILLING,
    abilities=[Ability([SHOOT], when=When.DAY, from_day=2, uses=1)],
    elsewhere="dayvig gunslinger",
    tactics=Tactics(certainty=0.55, worth=1.5, cover=0.3),
)
