"""The actor learns how they look."""

from collections.abc import Mapping

from mafia_irc.game.effects.frame import FRAMED
from mafia_irc.game.moment import Action, Moment, RoleFacts, Stage
from mafia_irc.game.rules import Rules
from mafia_irc.game.spec import Effect, Words
from mafia_irc.game.terms import N_, Role, Side


def appearance(rules: Rules, registry: Mapping[str, RoleFacts], role: str) -> str:
    look = registry[role].looks_like or role
    if rules.police_learns == "role":
        return look
    return Role.MAFIA if registry[look].side is Side.MAFIA else Role.CITIZEN


def _investigate(moment: Moment, action: Action) -> None:
    if action.target in moment.concealed and moment.rules.police_learns == "role":
        moment.find(action, None)
    elif moment.has(FRAMED, action.target):
        moment.find(action, Role.MAFIA)
    else:
        moment.find(action, appearance(moment.rules, moment.registry, moment.roles[action.target]))


INVESTIGATE = Effect(
    "investigate",
    Stage.FIND,
    _investigate,
    Words(
        N_("Investigate"),
        N_("Choose someone to investigate"),
        N_("Type {usage} to investigate one of: {targets}."),
        N_("You investigate {target}."),
        N_("{actor} checked {target}."),
    ),
    finds="look",
)
