"""A decoy: it visits nobody and does nothing. The story tells who guessed best."""

from mafia_irc.game.moment import Stage
from mafia_irc.game.spec import Ability, Effect, Pick, Words
from mafia_irc.game.terms import GUESS, N_

SUSPECT = Effect(
    GUESS,
    Stage.BIND,
    lambda moment, action: None,
    Words(
        N_("Suspect"),
        N_("Choose whom you suspect"),
        N_("Whom do you suspect? Type {usage} with one of: {targets}."),
        N_("You suspect {target}."),
        N_("{actor} suspected {target}."),
    ),
    pick=Pick.SUSPECT,
)
DECOY = Ability([SUSPECT], id=GUESS)
