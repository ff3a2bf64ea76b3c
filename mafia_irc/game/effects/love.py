"""Two become lovers: they learn each other's names, and one dies when the other does."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Cause, Lasts, Told

LOVER = Status(
    "lover",
    Lasts.GAME,
    Told.HOLDER,
    N_(
        "You and {other} are lovers. If one of you is executed or killed, the other dies. If you "
        "are of different sides and the last two alive, you win together."
    ),
    takes_along=Cause.GRIEF,
)
MATCHMAKER = Status("matchmaker", Lasts.GAME)


def _match(moment: Moment, action: Action) -> None:
    one, other = action.reached
    if one != other:
        for seat, lover in ((one, other), (other, one)):
            moment.give(LOVER, seat, lover)
            moment.give(MATCHMAKER, action.actor, seat)


LOVE = Effect(
    "love",
    Stage.PREPARE,
    _match,
    Words(
        N_("Match"),
        N_("Choose two to be lovers"),
        N_("Type {usage} to make lovers of two of: {targets}."),
        N_("You are making lovers of {target} and {second}."),
        N_("{actor} made lovers of {target} and {second}."),
    ),
    pick=Pick.SUSPECT,  # then a mistaken execution may still take an enemy along
)
