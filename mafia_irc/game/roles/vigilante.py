from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.spec import Ability, Kind, Pick, RoleSpec, Tactics
from mafia_irc.game.teams import TOWN
from mafia_irc.game.terms import N_

VIGILANTE = RoleSpec(
    "vigilante",
    TOWN,
    name=N_("vigilante"),
    a_name=N_("the vigilante"),
    card=N_("On one night of the game, you may attack someone."),
    icon="M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
    kind=Kind.KILLING,
    abilities=[Ability([STRIKE], uses=1, command="kill")],
    aliases=("vig", "자경단"),
    tactics=Tactics(pick=Pick.SUSPECT, certainty=0.55, worth=1.5, cover=0.7),
)
