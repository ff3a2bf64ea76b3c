from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

BLOCKER = RoleSpec(
    "blocker",
    Side.TOWN,
    name=N_("blocker"),
    a_name=N_("the blocker"),
    card=N_(
        "Each night, block someone. Whatever they chose that night comes to nothing, unless it "
        "is a block."
    ),
    icon="M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 1 0-17 0M6 6l12 12",
    power=Power(Effect.BLOCK),
    aliases=("roleblocker",),
    tactics=Tactics(pick=Pick.SUSPECT, worth=1.5, candor=0.3, cover=0.8),
)
