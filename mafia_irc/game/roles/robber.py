from mafia_irc.game.effects.rob import ROB
from mafia_irc.game.spec import Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

ROBBER = RoleSpec(
    "robber",
    TOWN,
    name=N_("robber"),
    a_name=N_("the robber"),
    card=N_(
        "You take the role of the first player whom the mafia's attack kills. If it is not the "
        "town's, you become a citizen."
    ),
    icon=("M9 3h6M12 3v9M7.5 12h9v4q0 4-4.5 5.5Q7.5 20 7.5 16z"),
    kind=Kind.SUPPORT,
    passives=[ROB],
    aliases=("grave robber",),
    elsewhere="ghoul",
    tactics=Tactics(cover=0.8),
)
