from mafia_irc.game.effects.alert import ALERT, AMBUSH
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

VETERAN = RoleSpec(
    "veteran",
    TOWN,
    name=N_("veteran"),
    a_name=N_("the veteran"),
    card=N_(
        "On two nights, you may go on alert. Attacks on you fail, and you attack everyone who "
        "visits you, friend or not."
    ),
    icon=("M8 3h8v5l-4 3.5L8 8zM12 3v8M7.5 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M12 16h.1"),
    kind=Kind.KILLING,
    abilities=[Ability([ALERT, AMBUSH], count=0, uses=2)],
    aliases=("vet",),
    elsewhere="베테랑",
    tactics=Tactics(worth=0.5, candor=0.3, cover=0.8),
)
