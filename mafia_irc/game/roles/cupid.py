from mafia_irc.game.effects.love import LOVE
from mafia_irc.game.spec import Ability, Aim, Kind, RoleSpec, When
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

CUPID = RoleSpec(
    "cupid",
    TOWN,
    name=N_("cupid"),
    a_name=N_("the cupid"),
    card=N_(
        "On the first night, name two lovers, yourself if you like. They learn each other's "
        "names. When one is executed or killed, the other dies."
    ),
    icon=(
        "M12 20Q4 14.5 4 9.5a4 4 0 0 1 8-1 4 4 0 0 1 8 1q0 5-8 10.5zM3 21l4-4M12 12l9-9M18 3h3v3"
    ),
    kind=Kind.SUPPORT,
    abilities=[Ability([LOVE], Aim.ANYONE, count=2, when=When.FIRST_NIGHT)],
    elsewhere="matchmaker 큐피트",
)
