from mafia_irc.game.effects.clean import CLEAN
from mafia_irc.game.spec import Ability, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

JANITOR = RoleSpec(
    "janitor",
    MAFIA_TEAM,
    name=N_("janitor"),
    a_name=N_("the janitor"),
    card=N_(
        "On two nights, choose someone. If they die that night, you learn their role, nobody else"
        " can, and their will is lost."
    ),
    icon=("M20 3l-8 9M9.5 10l5 4.5Q13 19 10 21q-5-1-7-6 3.5-1 6.5-5zM6 18.5l3-2.5"),
    abilities=[Ability([CLEAN], uses=2)],
    elsewhere="cleaner",
    tactics=Tactics(candor=0, cover=0),
)
