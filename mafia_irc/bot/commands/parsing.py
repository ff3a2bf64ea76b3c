"""Words as people really type them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

from mafia_irc.words.catalogue import Text, _, listing
from mafia_irc.words.refusals import Code, Denied

# Colours, the other IRC formatting codes, and invisible characters that come with pasted text.
_UNSEEN = (
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f\u200b-\u200f\u2060\ufeff]"
)
_FORMATTING = re.compile(_UNSEEN)
_PUNCTUATION = "@,.:;!?'\"<>()~“”‘’。、"


def unformatted(text: str) -> str:
    return text if text.isprintable() else _FORMATTING.sub("", text)


def tidy(text: str) -> str:
    return text.lower() if text.isascii() else normalize("NFKC", text).casefold()


def bare(word: str) -> str:
    return word.strip(_PUNCTUATION)


def nearest(word: str, known: Iterable[str], cutoff: float, most: int = 1) -> list[str]:
    """Hangul is compared letter by letter, not syllable by syllable."""
    spelled = {normalize("NFD", tidy(option)): option for option in known}
    found = get_close_matches(normalize("NFD", word), spelled, most, cutoff)
    return [spelled[match] for match in found]


def did_you_mean(lead: str, options: Iterable[str]) -> Text:
    return _("Did you mean {options}?", options=listing(lead + option for option in options))


def unknown_command(word: str, known: Iterable[str], lead: str) -> Denied:
    closest = nearest(word, known, cutoff=0.7) or ["help"]
    return Denied(Code.UNKNOWN_COMMAND, _("There is no such command."), did_you_mean(lead, closest))


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() else None
