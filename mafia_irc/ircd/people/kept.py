"""Holding kept lines to their limits, for each address and in all."""

from collections.abc import Collection, Iterable

from mafia_irc import limits
from mafia_irc.ircd.model import Backlog, User


def trim_backlogs(users: Iterable[User]) -> None:
    everyone: list[Backlog] = []
    by_origin: dict[str, list[Backlog]] = {}
    for user in users:
        if user.backlog is not None:
            everyone.append(user.backlog)
            if not user.is_exempt:
                by_origin.setdefault(user.origin, []).append(user.backlog)
    for backlogs in by_origin.values():
        _share(backlogs, limits.KEPT_BYTES_PER_ADDRESS)
    _share(everyone, limits.KEPT_BYTES)


def _share(backlogs: Collection[Backlog], size: int) -> None:
    """Equally, whatever each holds: or one's own gap would show how much a neighbour was told."""
    share = size // max(1, len(backlogs))
    for backlog in backlogs:
        if backlog.size > share:
            backlog.trim(share)
