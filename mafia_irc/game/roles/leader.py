from mafia_irc.game.effects.convert import convert
from mafia_irc.game.spec import Ability, RoleSpec, Tactics, When
from mafia_irc.game.teams import CULT
from mafia_irc.game.terms import N_

LEADER = RoleSpec(
    "leader",
    CULT,
    name=N_("leader"),
    a_name=N_("the leader"),
    card=N_(
        "On odd nights, choose someone. If they are of the town and you both live to dawn, they "
        "become a cultist."
    ),
    icon=("M12 3l10 17H2zM7.5 15q4.5-5 9 0-4.5 4-9 0zM12 14.8h.1"),
    abilities=[Ability([convert("cultist")], when=When.ODD_NIGHT)],
    aliases=("cult leader",),
    tactics=Tactics(candor=0, cover=0),
)
