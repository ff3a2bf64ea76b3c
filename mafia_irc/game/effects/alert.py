"""Attacks on the actor fail, and the actor attacks every visitor."""

from mafia_irc.game.effects.attack import IMMUNE, strike
from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect, Words
from mafia_irc.game.terms import N_


def _brace(moment: Moment, action: Action) -> None:
    moment.give(IMMUNE, action.actor)


def _ambush(moment: Moment, action: Action) -> None:
    for visitor in sorted({visitor for visitor, seat in moment.visits() if seat == action.actor}):
        strike(moment, action, visitor)


ALERT = Effect(
    "alert",
    Stage.PREPARE,
    _brace,
    Words(
        N_("Go on alert"),
        N_("Go on alert, and attack every visitor"),
        N_("Type {usage} to go on alert tonight."),
        N_("You are on alert tonight."),
        N_("{actor} was on alert."),
        strike=N_("{actor} attacked their visitor {target}."),
    ),
)
AMBUSH = Effect("ambush", Stage.ATTACK, _ambush, kills="attack")
