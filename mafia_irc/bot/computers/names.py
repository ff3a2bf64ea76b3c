"""Names for computer players: marked, free on the server, and each with its own first letter."""

from collections.abc import Collection
from itertools import count

from mafia_irc.bot.settings import MARK
from mafia_irc.bot.tables.services import House

NAMES = ("Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gia", "Hugo", "Iris", "Juno", "Kai", "Lola")


def free_name(house: House, at_table: Collection[str]) -> str:
    initials = {nick[0].upper() for nick in at_table}
    name = house.rng.choice([name for name in NAMES if name[0] not in initials] or NAMES)
    nicks = (f"{name}{number if number > 1 else ''}{MARK}" for number in count(1))
    return next(n for n in nicks if not house.network.find(n) and not house.registry.is_reserved(n))
