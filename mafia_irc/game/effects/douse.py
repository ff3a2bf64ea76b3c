"""They are doused without being told, until the doused are all set on fire."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

DOUSED = Status("flammable", Lasts.GAME)
# The actor is told whom they named, or a swap would show.
DOUSER = Status("doused", Lasts.GAME, Told.HOLDER, N_("You have doused {other}."))


def _douse(moment: Moment, action: Action) -> None:
    moment.give(DOUSED, action.target)
    moment.give(DOUSER, action.actor, action.named[0])


def _ignite(moment: Moment, action: Action) -> None:
    for seat in moment.alive:
        if moment.has(DOUSED, seat):
            moment.kill(action.actor, action.power, seat)


DOUSE = Effect(
    "douse",
    Stage.PREPARE,
    _douse,
    Words(
        N_("Douse"),
        N_("Choose someone to douse"),
        N_("Type {usage} to douse one of: {targets}."),
        N_("You are dousing {target}."),
        N_("{actor} doused {target}."),
    ),
    pick=Pick.PREY,
)
IGNITE = Effect(
    "ignite",
    Stage.ATTACK,
    _ignite,
    Words(
        N_("Ignite"),
        N_("Set fire to everyone who is doused"),
        N_("Or type {usage} to set fire to everyone who is doused."),
        N_("You are setting fire to the doused tonight."),
        N_("{actor} lit the fire."),
        strike=N_("The fire of {actor} burned {target}."),
    ),
    kills="anyone",
    recalls=DOUSER,
)
