"""If they die tonight, the actor alone learns their role, and their will is lost."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts

CLEANED = Status("cleaned", Lasts.GAME, conceals=True)


def _clean(moment: Moment, action: Action) -> None:
    if action.target in moment.deaths:
        moment.give(CLEANED, action.target)
        moment.find(action, moment.roles[action.target])


CLEAN = Effect(
    "clean",
    Stage.CONCEAL,
    _clean,
    Words(
        N_("Clean up"),
        N_("Choose whose role to hide if they die tonight"),
        N_("Type {usage} to clean up after one of: {targets}."),
        N_("You will clean up after {target}, if they die tonight."),
        N_("{actor} came to clean up after {target}."),
    ),
    pick=Pick.VICTIM,
    misleads=True,
)
