from mafia_irc.game.effects.intercept import INTERCEPT
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

BODYGUARD = RoleSpec(
    "bodyguard",
    TOWN,
    name=N_("bodyguard"),
    a_name=N_("the bodyguard"),
    card=N_("Each night, choose someone. Attacks on them fall on you."),
    icon="M3 12a9 9 0 0 1 18 0zM12 12v6.5a2.25 2.25 0 0 1-4.5 0M8.5 12Q8.5 6 12 3q3.5 3 3.5 9",
    kind=Kind.PROTECTIVE,
    abilities=[Ability([INTERCEPT])],
    aliases=("보디가드",),
    elsewhere="bg",
    tactics=Tactics(worth=1.5),
)
