from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

WATCHER = RoleSpec(
    "watcher",
    Side.TOWN,
    name=N_("watcher"),
    a_name=N_("the watcher"),
    card=N_(
        "Each night, watch someone. At dawn you learn who else visited them, that is, used a "
        "power on them."
    ),
    icon="M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    power=Power(Effect.WATCH),
    tactics=Tactics(pick=Pick.WARD, worth=2, accuracy=0.9),
)
