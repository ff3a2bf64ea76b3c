"""Who has won."""

from collections.abc import Collection, Mapping

from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal, Side
from mafia_irc.game.terms import Cause, Winner


def winner_among(living: Collection[str]) -> str | None:
    """A `Winner`, the id of a role that wins alone, or None while the game goes on."""
    if not living:
        return Winner.DRAW
    mafia = 0
    for role in living:
        spec = ROLES[role]
        if spec.goal is Goal.OUTLAST:
            return role if len(living) <= 2 else None
        mafia += spec.side is Side.MAFIA
    if not mafia:
        return Winner.TOWN
    return Winner.MAFIA if 2 * mafia >= len(living) else None


def winners(winner: str, roles: Collection[str], dead: Mapping[int, Cause]) -> tuple[int, ...]:
    """The seats that share in it. `roles` are in seat order."""

    def wins(role: str, fate: Cause | None) -> bool:
        match ROLES[role].goal:
            case Goal.BE_EXECUTED:
                return fate is Cause.EXECUTED
            case Goal.SURVIVE:
                return fate is None
            case Goal.OUTLAST:
                return winner == role
        return winner == ROLES[role].side and fate is not Cause.LEFT

    if winner == Winner.DRAW:
        return ()
    return tuple(seat for seat, role in enumerate(roles) if wins(role, dead.get(seat)))
