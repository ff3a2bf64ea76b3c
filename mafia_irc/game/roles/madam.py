from mafia_irc.game.effects.block import BLOCK
from mafia_irc.game.spec import Ability, Pick, RoleSpec, Tactics
from mafia_irc.game.teams import MAFIA_TEAM
from mafia_irc.game.terms import N_

MADAM = RoleSpec(
    "madam",
    MAFIA_TEAM,
    name=N_("madam"),
    a_name=N_("the madam"),
    card=N_(
        "Each night, block someone. Whatever they chose that night comes to nothing, unless it "
        "is a block."
    ),
    icon="M4 5h16l-8 8.5zM12 13.5V21M8 21h8M12.5 8.5 17 2",
    abilities=[Ability([BLOCK])],
    elsewhere="madame consort mafia-roleblocker",
    tactics=Tactics(pick=Pick.THREAT, candor=0, cover=0),
)
