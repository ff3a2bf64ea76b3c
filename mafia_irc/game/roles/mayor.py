from mafia_irc.game.effects.take_office import TAKE_OFFICE
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics, When
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

MAYOR = RoleSpec(
    "mayor",
    TOWN,
    name=N_("mayor"),
    a_name=N_("the mayor"),
    card=N_("Once, by day, you may reveal yourself. From then on your vote counts as three."),
    icon=("M3 9l9-5 9 5zM5 12v6M9.7 12v6M14.3 12v6M19 12v6M3 21h18"),
    kind=Kind.SUPPORT,
    abilities=[Ability([TAKE_OFFICE], count=0, when=When.DAY, uses=1)],
    tactics=Tactics(worth=2, candor=0.1, cover=0.1),
)
