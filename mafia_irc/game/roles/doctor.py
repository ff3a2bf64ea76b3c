from mafia_irc.game.spec import N_, Aim, Effect, Power, RoleSpec, Side
from mafia_irc.game.tactics import Pick, Tactics
from mafia_irc.game.terms import Role

DOCTOR = RoleSpec(
    Role.DOCTOR,
    Side.TOWN,
    name=N_("doctor"),
    a_name=N_("the doctor"),
    card=N_("Each night, guard someone. They survive that night's attacks."),
    icon="M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
    power=Power(Effect.GUARD, Aim.LIVING, command="heal"),
    aliases=("doc",),
    tactics=Tactics(pick=Pick.WARD, worth=2.5, cover=0.7),
)
