from mafia_irc.game.effects.mark import MARK
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

HUNTER = RoleSpec(
    "hunter",
    TOWN,
    name=N_("hunter"),
    a_name=N_("the hunter"),
    card=N_(
        "At night, mark someone. The mark stands until you choose another. If you are executed "
        "or killed, they die too, whatever protects them."
    ),
    icon=(
        "M4 14.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15 10l2.5-2.5M19 5.5V3M19.5 8H22M21 "
        "4.5l.5-.5M7.5 14.5a3 3 0 0 1 3-3"
    ),
    kind=Kind.KILLING,
    abilities=[Ability([MARK])],
    aliases=("terrorist",),
    tactics=Tactics(certainty=0.3, worth=0.5, cover=0.6),
)
