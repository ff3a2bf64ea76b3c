from mafia_irc.game.effects.succeed import succeed
from mafia_irc.game.spec import Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_, Role

NURSE = RoleSpec(
    "nurse",
    TOWN,
    name=N_("nurse"),
    a_name=N_("the nurse"),
    card=N_("When a doctor dies, you become a doctor."),
    icon=("M3 9q9-6 18 0l-2.5 10h-13zM12 9.5v6M9 12.5h6"),
    kind=Kind.PROTECTIVE,
    passives=[succeed(Role.DOCTOR)],
    elsewhere="backup-doctor",
    tactics=Tactics(cover=0.8),
)
