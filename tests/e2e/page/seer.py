from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

SEER = RoleSpec(
    "seer",
    Side.TOWN,
    name=N_("seer"),
    a_name=N_("the seer"),
    card=N_("Once a game, choose someone. At dawn you learn their role."),
    icon="M2 12q10-12 20 0-10 12-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    power=Power(Effect.IDENTIFY, once=True),
    tactics=Tactics(pick=Pick.SUSPECT, worth=2, accuracy=1),
)
