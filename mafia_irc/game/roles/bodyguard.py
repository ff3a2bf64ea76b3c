from mafia_irc.game.spec import N_, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics

BODYGUARD = RoleSpec(
    "bodyguard",
    Side.TOWN,
    name=N_("bodyguard"),
    a_name=N_("the bodyguard"),
    card=N_("Each night, choose someone. Attacks on them fall on you."),
    icon="M3 12a9 9 0 0 1 18 0zM12 12v6.5a2.25 2.25 0 0 1-4.5 0M8.5 12Q8.5 6 12 3q3.5 3 3.5 9",
    power=Power(Effect.INTERCEPT),
    aliases=("보디가드",),
    tactics=Tactics(pick=Pick.WARD, worth=1.5),
)
