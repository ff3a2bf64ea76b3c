from mafia_irc.game.effects.douse import DOUSE, IGNITE
from mafia_irc.game.moment import Trait
from mafia_irc.game.spec import Ability, Goal, RoleSpec, Tactics
from mafia_irc.game.teams import ON_THEIR_OWN
from mafia_irc.game.terms import N_

ARSONIST = RoleSpec(
    "arsonist",
    ON_THEIR_OWN,
    name=N_("arsonist"),
    a_name=N_("the arsonist"),
    card=N_(
        "Each night, douse someone, who is not told; or ignite, and all the doused die, whatever "
        "protects them. Attacks do not kill you."
    ),
    icon=(
        "M12 2q1 5 5 8.5a6.5 6.5 0 1 1-10.5.5Q7 13 9 13q-1-7 3-11zM12 21.5a3 3 0 0 1-1.5-5L12 15"
    ),
    abilities=[Ability([DOUSE]), Ability([IGNITE], count=0, command="ignite", id="ignite")],
    traits={Trait.IMMUNE},
    goal=Goal.OUTLAST,
    aliases=("arso",),
    tactics=Tactics(candor=0, cover=0),
)
