from mafia_irc.game.effects.silence import SILENCE
from mafia_irc.game.spec import Ability, Aim, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

BLACKMAILER = RoleSpec(
    "blackmailer",
    MAFIA_TEAM,
    name=N_("blackmailer"),
    a_name=N_("the blackmailer"),
    card=N_(
        "Each night, blackmail someone, but not the same player twice running. Next day they can "
        "speak only in their defense, and dawn announces it."
    ),
    icon=("M4 4h16v12h-9l-4 4v-4H4zM9.5 7.5l5 5M14.5 7.5l-5 5"),
    abilities=[Ability([SILENCE], Aim.NEW)],
    elsewhere="silencer",
    tactics=Tactics(candor=0, cover=0),
)
