from mafia_irc.game.spec import Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

POLITICIAN = RoleSpec(
    "politician",
    TOWN,
    name=N_("politician"),
    a_name=N_("the politician"),
    card=N_(
        "You cannot be executed: everyone learns your role instead, and from then on your vote "
        "counts twice."
    ),
    icon="M9 6.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M4 13h16l-1.5 3h-13zM8 16v5h8v-5M18 13V9.5L16.5 8",
    kind=Kind.SUPPORT,
    pardon=2,
    tactics=Tactics(worth=1.5, candor=0.1, cover=0.2),
)
