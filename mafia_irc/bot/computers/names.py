"""Names for computer players: marked, free on the server, and each with its own first letter."""

from collections.abc import Callable, Collection
from itertools import count
from random import Random

from mafia_irc.bot.settings import MARK

NAMES = ("Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gia", "Hugo", "Iris", "Juno", "Kai", "Lola")


def free_name(rng: Random, at_table: Collection[str], is_taken: Callable[[str], bool]) -> str:
    initials = {nick[0].upper() for nick in at_table}
    name = rng.choice([name for name in NAMES if name[0] not in initials] or NAMES)
    nicks = (f"{name}{number if number > 1 else ''}{MARK}" for number in count(1))
    return next(nick for nick in nicks if not is_taken(nick))
