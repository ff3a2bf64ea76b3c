from mafia_irc.game.effects.watch import WATCH
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

WATCHER = RoleSpec(
    "watcher",
    TOWN,
    name=N_("watcher"),
    a_name=N_("the watcher"),
    card=N_(
        "Each night, watch someone. At dawn you learn who else visited them, that is, used a "
        "power on them."
    ),
    icon="M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    kind=Kind.INVESTIGATIVE,
    abilities=[Ability([WATCH])],
    elsewhere="lookout",
    tactics=Tactics(worth=2, accuracy=0.9),
)
