from mafia_irc.game.spec import RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_, Role

MILLER = RoleSpec(
    "miller",
    TOWN,
    name=N_("miller"),
    a_name=N_("the miller"),
    card=N_("You are innocent, but to the police you look like mafia."),
    icon="M12 9 7 3 4.5 5.5zl6-5 2.5 2.5zl5 6 2.5-2.5zl-6 5-2.5-2.5zM10 14.5 9 21h6l-.7-4.5",
    looks_like=Role.MAFIA,
    aliases=("밀러",),
    tactics=Tactics(candor=0.9, volunteers=0.5, cover=1),
)
