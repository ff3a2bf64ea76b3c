from mafia_irc.game.effects.investigate import INVESTIGATE
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_, Role

POLICE = RoleSpec(
    Role.POLICE,
    TOWN,
    name=N_("police"),
    a_name=N_("the police"),
    card=N_("Each night, investigate someone to learn what they are."),
    icon=(
        "M12 3 4.5 6v6q0 6 7.5 9 7.5-3 7.5-9V6zM12 8l1.2 2.5 2.6.3-1.9 1.9.5 2.6L12 14l-2.4 "
        "1.3.5-2.6-1.9-1.9 2.6-.3z"
    ),
    kind=Kind.INVESTIGATIVE,
    abilities=[Ability([INVESTIGATE], command="check")],
    aliases=("cop",),
    elsewhere="detective sheriff investigator inspector policeman police-officer 형사 경찰관",
    tactics=Tactics(worth=4, candor=0.8, cover=1, accuracy=1),
)
