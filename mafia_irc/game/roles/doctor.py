from mafia_irc.game.effects.guard import GUARD
from mafia_irc.game.spec import Ability, Aim, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_, Role

DOCTOR = RoleSpec(
    Role.DOCTOR,
    TOWN,
    name=N_("doctor"),
    a_name=N_("the doctor"),
    card=N_("Each night, guard someone. They survive that night's attacks."),
    icon="M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
    kind=Kind.PROTECTIVE,
    abilities=[Ability([GUARD], Aim.PATIENT, command="heal")],
    aliases=("doc",),
    elsewhere="dr medic healer 닥터",
    tactics=Tactics(worth=2.5, cover=0.7),
)
