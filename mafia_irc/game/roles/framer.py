from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

FRAMER = RoleSpec(
    "framer",
    Side.MAFIA,
    name=N_("framer"),
    a_name=N_("the framer"),
    card=N_("Each night, frame someone. That night, they look like mafia to the police."),
    icon="M4 3h16v18H4zM8 7h8v10H8zM4 3l4 4M20 3l-4 4M4 21l4-4M20 21l-4-4",
    power=Power(Effect.FRAME),
    tactics=Tactics(pick=Pick.SCAPEGOAT, candor=0, cover=0),
)
