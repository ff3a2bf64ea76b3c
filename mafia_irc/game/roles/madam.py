from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

MADAM = RoleSpec(
    "madam",
    Side.MAFIA,
    name=N_("madam"),
    a_name=N_("the madam"),
    card=N_(
        "Each night, block someone. Whatever they chose that night comes to nothing, unless it "
        "is a block."
    ),
    icon="M4 5h16l-8 8.5zM12 13.5V21M8 21h8M12.5 8.5 17 2",
    power=Power(Effect.BLOCK),
    tactics=Tactics(pick=Pick.THREAT, candor=0, cover=0),
)
