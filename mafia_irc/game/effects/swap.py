"""Whatever is aimed at one of two reaches the other."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

SWAPPED = Status("swapped", Lasts.DAY, Told.HOLDER, N_("You were swapped with someone last night."))


def _swap(moment: Moment, action: Action) -> None:
    one, other = action.reached
    opposite = {one: other, other: one}
    for moved in moment.actions:
        if moved.stage > Stage.CONTROL:
            moved.reached = tuple(opposite.get(seat, seat) for seat in moved.reached)
    for seat in opposite:
        moment.give(SWAPPED, seat)


SWAP = Effect(
    "swap",
    Stage.SWAP,
    _swap,
    Words(
        N_("Swap"),
        N_("Choose two to swap"),
        N_("Type {usage} to swap two of: {targets}."),
        N_("You are swapping {target} and {second}."),
        N_("{actor} swapped {target} and {second}."),
    ),
    pick=Pick.WARD,
    second=Pick.SUSPECT,
    misleads=True,
)
