"""Roles by any of their names, in any language."""

import re
from collections.abc import Collection, Iterable

from mafia_irc.game.roles import ROLES
from mafia_irc.words.catalogue import _, listing
from mafia_irc.words.reading.text import MOST_QUOTED, bare, nearest, spellings, squeezed
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

_ROLES = {
    **{squeezed(name): role for role, spec in ROLES.items() for name in spec.elsewhere.split()},
    **{squeezed(alias): spec.id for spec in ROLES.values() for alias in spec.aliases},
    **spellings({spec.id: spec.name for spec in ROLES.values()}),
}
_SIDES = {"town": "town", **dict.fromkeys(spellings({"mafia": "mafia"}), "mafia")}
_ENDINGS = {
    "s": "",
    "es": "",
    "ies": "y",
    "men": "man",
    "들?(?:이?란|이?요|입니다|[은는이가을를])?": "",
}
_ARTICLES = frozenset({"a", "an", "the"})
_HINTS = 3


def role_named(word: str) -> str | None:
    word = squeezed(bare(word))
    stems = (re.sub(f"{ending}$", stem, word, count=1) for ending, stem in _ENDINGS.items())
    return next((_ROLES[name] for name in (word, *stems) if name in _ROLES), None)


def role_words(words: Iterable[str]) -> list[str]:
    """A role's name of two words becomes one."""
    joined: list[str] = []
    for word in words:
        if joined and role_named(joined[-1] + word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def is_side_of(word: str, following: str) -> bool:
    """As in "mafia godfather" and "town cop", which are each one role to many players."""
    role = role_named(following)
    return bool(role and role != role_named(word) and ROLES[role].side == _SIDES.get(word))


def read_role(words: Iterable[str]) -> str:
    """The one that these tidied words begin by naming. Raises `Denied`."""
    first, second, *_rest = *role_words(word for word in words if word not in _ARTICLES), "", ""
    return find_role(second if is_side_of(first, second) else first)


def find_role(word: str) -> str:
    """Raises `Denied`, with the roles that it is close to, or all of them."""
    if role := role_named(word):
        return role
    start = squeezed(bare(word))
    begun = [name for name in _ROLES if start and name.startswith(start)]
    close = dict.fromkeys(_ROLES[name] for name in begun)
    close = close or dict.fromkeys(_ROLES[name] for name in nearest(start, _ROLES, cutoff=0.7))
    hint = _("Roles: {roles}.", roles=listing(ROLE.values()))
    if 0 < len(close) <= _HINTS:
        hint = _("Did you mean {options}?", options=listing(ROLE[role] for role in close))
    unknown = _("There is no role called {word}.", word=word[:MOST_QUOTED])
    raise Denied(Code.BAD_ARGUMENT, unknown, hint)


def find_claimable(word: str, in_play: Collection[str]) -> str:
    """Any role at all: the refusal lists those `in_play`."""
    if role := role_named(word):
        return role
    names = listing(ROLE[role] for role in in_play)
    raise Denied(Code.BAD_ARGUMENT, _("A claim takes role words only: {roles}.", roles=names))
