"""They are told at dawn, and die at the next, unless they are guarded on either night."""

from mafia_irc.game import events as e
from mafia_irc.game.effects.guard import GUARDED
from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

# This one knows who gave it, and is not given to someone who is guarded. So it is never told.
ENVENOMED = Status("envenomed", Lasts.ROUND)


def _is_cured(moment: Moment, poisoner: int, seat: int) -> bool:
    if is_guarded := moment.has(GUARDED, seat):
        moment.strikes.append(e.Strike(poisoner, moment.roles[poisoner], seat, seat, "guarded"))
    return is_guarded


def _take_effect(moment: Moment, told: e.StatusGained) -> None:
    doses = (held for held in moment.held if (held.status, held.seat) == (ENVENOMED.id, told.seat))
    for poisoner in (dose.other for dose in doses if told.seat in moment.alive):
        if poisoner is not None and not _is_cured(moment, poisoner, told.seat):
            moment.kill(poisoner, moment.roles[poisoner], told.seat)


POISONED = Status(
    "poisoned",
    Lasts.ROUND,
    Told.HOLDER,
    N_(
        "You were poisoned. You die at the next dawn, unless you are guarded on one of the two "
        "nights."
    ),
    each_night=_take_effect,
)


def _poison(moment: Moment, action: Action) -> None:
    moment.give(POISONED, action.target)
    if not _is_cured(moment, action.actor, action.target):
        moment.give(ENVENOMED, action.target, action.actor)


POISON = Effect(
    "poison",
    Stage.ATTACK,
    _poison,
    Words(
        N_("Poison"),
        N_("Choose someone to poison"),
        N_("Type {usage} to poison one of: {targets}."),
        N_("You are poisoning {target}."),
        N_("{actor} poisoned {target}."),
        strike=N_("The poison of {actor} took hold of {target}."),
    ),
    pick=Pick.PREY,
    kills="anyone",
)
