from mafia_irc.game.effects.reveal import REVEAL
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

REPORTER = RoleSpec(
    "reporter",
    TOWN,
    name=N_("reporter"),
    a_name=N_("the reporter"),
    card=N_(
        "Once a game, from night 2, choose someone. If you live to see dawn, everyone learns "
        "their role."
    ),
    icon="M3 8h4l2-3h6l2 3h4v11H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
    kind=Kind.INVESTIGATIVE,
    abilities=[Ability([REVEAL], uses=1, from_day=2)],
    aliases=("journalist",),
    tactics=Tactics(worth=2, candor=0.3, cover=0.6),
)
