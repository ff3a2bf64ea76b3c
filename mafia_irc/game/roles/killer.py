from mafia_irc.game.spec import N_, Defence, Effect, Goal, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

KILLER = RoleSpec(
    "killer",
    Side.OWN,
    name=N_("killer"),
    a_name=N_("the killer"),
    card=N_("Each night, attack someone. Attacks do not kill you."),
    icon="M21 3Q20 12 12.5 16.5L10 14zM10 14l-1-1-6 6 2 2 6-6",
    power=Power(Effect.ATTACK, command="kill"),
    defence=Defence.IMMUNE,
    goal=Goal.OUTLAST,
    aliases=("serial killer", "sk", "살인마"),
    tactics=Tactics(pick=Pick.THREAT, candor=0, cover=0),
)
