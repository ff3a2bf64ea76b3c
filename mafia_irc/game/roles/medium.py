from mafia_irc.game.effects.identify import IDENTIFY
from mafia_irc.game.spec import Ability, Aim, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

MEDIUM = RoleSpec(
    "medium",
    TOWN,
    name=N_("medium"),
    a_name=N_("the medium"),
    card=N_("Each night, choose a dead player. You learn their role at dawn."),
    icon="M8 16.5a7 7 0 1 1 8 0M6 21l1.5-4.5h9L18 21zM8.5 10.5A3.5 3.5 0 0 1 12 7",
    kind=Kind.INVESTIGATIVE,
    abilities=[Ability([IDENTIFY], Aim.DEAD)],
    tactics=Tactics(worth=1.5, cover=0.7, accuracy=1),
)
