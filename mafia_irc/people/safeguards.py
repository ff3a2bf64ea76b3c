"""Keeping logins from other people: the names that would be trusted with one."""

from difflib import get_close_matches
from functools import lru_cache

from mafia_irc.people.names import appearance, fold_name

NICKSERV = "NickServ"

_TYPO = 0.88  # one letter in eight
_DIGITS_FOR_LETTERS = str.maketrans("013457l|", "oieastii")


@lru_cache(maxsize=1024)  # a name is checked when it is proposed, and again at the welcome
def passes_for(nick: str, trusted: str) -> bool:
    """The name with something added, with a typo, or with a digit for a letter."""
    outlines, wanted = {_outline(fold_name(nick)), _outline(appearance(nick))}, _outline(trusted)
    is_within = any(wanted in outline for outline in outlines)
    return is_within or bool(get_close_matches(wanted, outlines, cutoff=_TYPO))


@lru_cache(maxsize=1024)
def _outline(name: str) -> str:
    letters = fold_name(name).translate(_DIGITS_FOR_LETTERS).replace("rn", "m")
    return "".join(filter(str.isalpha, letters))


def is_nickserv(target: str) -> bool:
    """Some clients write `NickServ@services.example`."""
    return fold_name(target.partition("@")[0]) == "nickserv"
