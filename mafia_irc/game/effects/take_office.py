"""The actor is revealed, and their ballot weighs more."""

from mafia_irc.game import events as e
from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Words
from mafia_irc.game.terms import N_

WEIGHT = 3


def _take_office(moment: Moment, action: Action) -> None:
    role = moment.roles[action.actor]
    moment.reveals.add(e.Revealed(action.actor, role, role, "office", WEIGHT))


TAKE_OFFICE = Effect(
    "take_office",
    Stage.FIND,
    _take_office,
    Words(
        N_("Reveal myself"),
        N_("Reveal yourself, and your vote counts as three"),
        N_("Type {usage} to reveal yourself, and your vote counts as three."),
        N_("You reveal yourself."),
        N_("{actor} revealed themselves."),
    ),
    weight=WEIGHT,
)
