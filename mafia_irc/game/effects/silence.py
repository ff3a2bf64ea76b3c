"""They cannot talk, claim or whisper next day, except in their defense."""

from mafia_irc.game.moment import Action, Moment, Stage, Status
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Lasts, Told

SILENCED = Status(
    "silenced",
    Lasts.DAY,
    Told.EVERYONE,
    N_("{nick} was blackmailed, and cannot speak today."),
    badge=N_("silenced"),
    mutes=True,
)


def _silence(moment: Moment, action: Action) -> None:
    moment.give(SILENCED, action.target)


SILENCE = Effect(
    "silence",
    Stage.BIND,
    _silence,
    Words(
        N_("Blackmail"),
        N_("Choose who cannot speak tomorrow"),
        N_("Type {usage} to silence one of: {targets}."),
        N_("You are blackmailing {target}."),
        N_("{actor} blackmailed {target}."),
    ),
    pick=Pick.THREAT,
)
