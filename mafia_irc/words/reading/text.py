"""Words as people really type them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from unicodedata import normalize

from mafia_irc.words.catalogue import LANGUAGES, Text, _, listing
from mafia_irc.words.refusals import Code, Denied

MOST_QUOTED = 30  # characters of what was typed, in a refusal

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


def squeezed(text: str) -> str:
    return re.sub(r"[\s_-]", "", tidy(text))


def spellings(names: Mapping[str, str]) -> dict[str, str]:
    """Each id by its own spelling, and by its name in every language, squeezed."""
    translated = {
        squeezed(_(name).render(language)): word
        for word, name in names.items()
        for language in LANGUAGES
    }
    return {**translated, **{squeezed(word): word for word in names}}


def nearest(word: str, known: Iterable[str], cutoff: float, most: int = 1) -> list[str]:
    """Hangul is compared letter by letter, not syllable by syllable."""
    spelled = {normalize("NFD", tidy(option)): option for option in known}
    found = get_close_matches(normalize("NFD", word), spelled, most, cutoff)
    return [spelled[match] for match in found]


def did_you_mean(lead: str, options: Iterable[str]) -> Text:
    return _("Did you mean {options}?", options=listing(lead + option for option in options))


def is_slip_for(word: str, meant: str) -> bool:
    """A letter left out, doubled or misplaced, which makes no other word: "kil", but not "will"."""
    word, meant = normalize("NFD", word), normalize("NFD", meant)
    return word[:1] == meant[:1] and set(word) <= set(meant) and abs(len(word) - len(meant)) <= 1


def two_ways(one: object, other: object) -> Denied:
    text = _('That could mean "{one}" or "{other}". Type the one you mean.', one=one, other=other)
    return Denied(Code.BAD_ARGUMENT, text)
