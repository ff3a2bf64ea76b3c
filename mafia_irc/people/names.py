"""Which names are allowed, and which are the same name."""

import re
from functools import lru_cache
from unicodedata import normalize

from confusable_homoglyphs.confusables import confusables_data
from precis_i18n import get_profile

from mafia_irc.limits import CHANNEL_BYTES, NICK_CHARACTERS

_IDENTIFIER = get_profile("UsernameCasePreserved")
_NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}\x80-\U0010ffff-]+")
_LONE_JAMO = re.compile("[ㄱ-ㅣ]")
_JAMO = re.compile("[\u1100-\u11ff]")
# Unicode calls these printable, yet they draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


@lru_cache(maxsize=1024)
def is_nick(name: str) -> bool:
    """An RFC 8265 user name, of letters, marks, digits and the punctuation that IRC allows."""
    if not 0 < len(name) <= NICK_CHARACTERS or not _is_visible(name):
        return False
    try:
        # The RFC has no place for names such as ㅇㅇ, which are common in Korean.
        narrow = _IDENTIFIER.enforce(_LONE_JAMO.sub("가", name))
    except UnicodeError:
        return False
    starts_well = narrow[0].isascii() or narrow[0].isalpha()
    return starts_well and _NICK.fullmatch(narrow) is not None


def is_channel(name: str) -> bool:
    return (
        name.startswith("#")
        and _is_visible(name)
        and 1 < len(name.encode()) <= CHANNEL_BYTES
        and not {" ", ","} & set(fold_channel(name))
    )


def _is_visible(name: str) -> bool:
    return name.isprintable() and not _BLANK.search(name)


def fold_name(name: str) -> str:
    """The same for names that differ in case, width, composition or look-alike letters.

    It works letter by letter, so a prefix folds to a prefix. ASCII is only put in lower case.
    """
    if name.isascii():
        return name.lower()
    return _fold_short(name) if len(name) <= CHANNEL_BYTES else _fold_unicode(name)


@lru_cache(maxsize=4096)
def _fold_short(name: str) -> str:
    return _fold_unicode(name)


def _fold_unicode(name: str) -> str:
    letters = normalize("NFKD", normalize("NFKD", name).casefold())
    return normalize("NFC", "".join(map(_fold_letter, letters)))


fold_channel = fold_name
"""Channels are told apart as people are."""


def appearance(name: str) -> str:
    """The fold of what a name looks like as it is written.

    It differs from `fold_name` for the few letters whose two cases pass for different Latin ones:
    Greek Ν looks like N, but is the same letter as ν, which looks like v.
    """
    if name.isascii():
        return name.lower()
    return fold_name("".join(map(_look_alike, normalize("NFKD", name))))


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    twin, capital_twin = _look_alike(letter), _look_alike(letter.upper())
    return (capital_twin if capital_twin.isascii() and not twin.isascii() else twin).casefold()


def _look_alike(letter: str) -> str:
    """One letter to stand for all that Unicode's confusables data says look like this one."""
    if letter.isascii() or not letter.isalnum() or _JAMO.match(letter):
        return letter
    twins = _confusables(letter)
    if len(twins) != 1:
        return min([letter, *twins])
    if twins == ["l"] and letter.isupper():
        return "I"  # the data has one class for l and I, which are different letters here
    return twins[0] if twins[0].isascii() else min([letter, *twins, *_confusables(twins[0])])


def _confusables(letter: str) -> list[str]:
    glyphs = (entry["c"].strip("\u200e") for entry in confusables_data.get(letter, ()))
    return [glyph for glyph in glyphs if len(glyph) == 1 and glyph.isalnum()]


def matches(mask: str, text: str) -> bool:
    """Compare folded, with `*` for any run of characters and `?` for any one."""
    return Mask(mask).fits(fold_name(text))


class Mask:
    """Follows every way of matching at once, so no mask is slow to prepare or to try.

    Bit N of a state means that the first N characters of the mask, stars aside, can be matched.
    """

    __slots__ = ("_end", "_stars", "_steps")

    def __init__(self, mask: str) -> None:
        self._steps: dict[str, int] = {}
        self._stars, self._end = 0, 1
        for character in fold_name(mask):
            if character == "*":
                self._stars |= self._end
            else:
                self._steps[character] = self._steps.get(character, 0) | self._end
                self._end <<= 1

    def fits(self, folded: str) -> bool:
        steps, stars, wild, state = self._steps, self._stars, self._steps.get("?", 0), 1
        for character in folded:
            state = (state & (steps.get(character, 0) | wild)) << 1 | state & stars
            if not state:
                return False
        return bool(state & self._end)
