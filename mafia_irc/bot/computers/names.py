"""Names for computer players: marked, free on the server, and each with its own first letter."""

from collections.abc import Collection
from itertools import count

from mafia_irc.bot.settings import MARK
from mafia_irc.bot.tables.services import Services

NAMES = ("Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gia", "Hugo", "Iris", "Juno", "Kai", "Lola")


def free_name(services: Services, at_table: Collection[str]) -> str:
    initials = {nick[0].upper() for nick in at_table}
    name = services.rng.choice([name for name in NAMES if name[0] not in initials] or NAMES)
    nicks = (f"{name}{number if number > 1 else ''}{MARK}" for number in count(1))
    return next(
        n for n in nicks if not services.network.find(n) and not services.registry.is_reserved(n)
    )
