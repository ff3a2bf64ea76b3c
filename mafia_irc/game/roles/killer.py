from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import Ability, Goal, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

KILLER = RoleSpec(
    "killer",
    ON_THEIR_OWN,
    name=N_("killer"),
    a_name=N_("the killer"),
    card=N_("Each night, attack someone. Attacks do not kill you."),
    icon="M21 3Q20 12 12.5 16.5L10 14zM10 14l-1-1-6 6 2 2 6-6",
    abilities=[Ability([STRIKE], command="kill")],
    traits={Trait.IMMUNE},
    goal=Goal.OUTLAST,
    aliases=("serial killer", "sk", "살인마"),
    elsewhere="킬러 연쇄살인마",
    tactics=Tactics(candor=0, cover=0),
)
