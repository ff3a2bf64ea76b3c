from mafia_irc.game.effects.block import BLOCK
from mafia_irc.game.effects.guard import GUARD
from mafia_irc.game.spec import Ability, Kind, RoleSpec, Tactics, Words
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

JAILER = RoleSpec(
    "jailer",
    TOWN,
    name=N_("jailer"),
    a_name=N_("the jailer"),
    card=N_(
        "Each night, jail someone. They are safe from attacks, and what they chose comes to "
        "nothing."
    ),
    icon=("M4 4h16v16H4zM8 4v16M12 4v16M16 4v16M4 13h16"),
    kind=Kind.PROTECTIVE,
    abilities=[
        Ability(
            [BLOCK, GUARD],
            wording=Words(
                N_("Jail"),
                N_("Choose someone to jail"),
                N_("Type {usage} to jail one of: {targets}."),
                N_("You are jailing {target}."),
                N_("{actor} jailed {target}."),
            ),
        )
    ],
    aliases=("jailkeeper", "jailor"),
    elsewhere="jk 간수",
    tactics=Tactics(worth=2.5, cover=0.7),
)
