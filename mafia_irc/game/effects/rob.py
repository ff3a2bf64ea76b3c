"""The holder takes the role of the first whom the mafia's attack kills, if it is the town's."""

from mafia_irc.game.moment import Action, Moment, Stage
from mafia_irc.game.spec import Effect
from mafia_irc.game.terms import ATTACK, Role, Side


def _rob(moment: Moment, action: Action) -> None:
    for hit in moment.strikes:
        if hit.power == ATTACK and hit.outcome == "killed" and hit.victim is not None:
            role, side = moment.roles[hit.victim], moment.role(hit.victim).side
            # Taking a concealed role would tell it, and taking their own would rob twice.
            is_barred = hit.victim in moment.concealed or role == moment.roles[action.actor]
            is_taken = side is Side.TOWN and not is_barred
            moment.inherit(action.actor, role if is_taken else Role.CITIZEN)


ROB = Effect("rob", Stage.CHANGE, _rob, gives_role=Role.CITIZEN)
