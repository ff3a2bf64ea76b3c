"""Names for computer players: marked, free on the server, and each with its own first letter."""

import re
from collections.abc import Callable, Collection
from itertools import count
from random import Random

from mafia_irc.people.names import appearance, fold_name
from mafia_irc.words.catalogue import _

# A catalogue gives its own language's names: at least 16, with different first letters.
NAMES = _("Ada Bram Cleo Dov Esme Finn Gia Hugo Iris Juno Kai Lola Milo Nell Otto Pia Remy Suki")

MARK = "[bot]"  # ends a computer player's name
_LIKE_THE_MARK = re.compile(r"[\[{](?:b[o0]t|봇)[\]}]")


def free_name(
    rng: Random, at_table: Collection[str], is_taken: Callable[[str], bool], language: str
) -> str:
    names, initials = NAMES.render(language).split(), {nick[0].upper() for nick in at_table}
    name = rng.choice([name for name in names if name[0] not in initials] or names)
    nicks = (f"{name}{number if number > 1 else ''}{MARK}" for number in count(1))
    return next(nick for nick in nicks if not is_taken(nick))


def passes_for_a_computer(nick: str) -> bool:
    return any(map(_LIKE_THE_MARK.search, (fold_name(nick), appearance(nick))))
