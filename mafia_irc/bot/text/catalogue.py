"""Sentences that are put into each reader's language at the last moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po

from mafia_irc.bot.settings import MARK

LOCALE = Path(__file__).parent / "locale"
LANGUAGES = ("en", *sorted(path.stem for path in LOCALE.glob("*.po")))

_FIRST_SYLLABLE, _LAST_SYLLABLE = "가", "힣"
_FINALS = 28
_FINAL_RIEUL = 8


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Translations by their English text."""
    if language == "en":
        return {}
    with (LOCALE / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def with_particle(word: str, forms: str) -> str:
    """Add the Korean particle that suits `word`; `forms` is "이/가", after a consonant first."""
    after_consonant, after_vowel = forms.split("/")
    if word.endswith(MARK):  # read as 봇
        return word + after_consonant
    if not _FIRST_SYLLABLE <= word[-1:] <= _LAST_SYLLABLE:
        if after_consonant.endswith(after_vowel):
            return f"{word}({after_consonant.removesuffix(after_vowel)}){after_vowel}"
        return f"{word}{after_consonant}({after_vowel})"
    final = (ord(word[-1]) - ord(_FIRST_SYLLABLE)) % _FINALS
    if final == 0 or (final == _FINAL_RIEUL and after_consonant == "으로"):
        return word + after_vowel
    return word + after_consonant


@cache
def _template(language: str, english: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(catalogue(language).get(english) or english))


def render(language: str, english: str, /, **values: object) -> str:
    """Translate, and fill in `{name}` and `{name:이/가}`."""
    pieces = []
    for literal, field, particle, _conversion in _template(language, english):
        pieces.append(literal)
        if field:
            value = _in_language(values[field], language)
            pieces.append(with_particle(value, particle) if particle else value)
    return "".join(pieces)


@dataclass(frozen=True, slots=True)
class _Sentence:
    english: str
    values: Mapping[str, object]

    def render(self, language: str) -> str:
        return render(language, self.english, **self.values)


@dataclass(frozen=True, slots=True)
class _Series:
    separator: str
    parts: tuple[object, ...]

    def render(self, language: str) -> str:
        return self.separator.join(_in_language(part, language) for part in self.parts)


Text = _Sentence | _Series


def _in_language(value: object, language: str) -> str:
    return value.render(language) if isinstance(value, Text) else str(value)


def _(english: str, /, **values: object) -> Text:
    """A sentence of the catalogue. Its values may be sentences too."""
    return _Sentence(english, values)


def N_(english: str) -> str:
    """Marks a sentence for the catalogue, to be given to `_` later."""
    return english


def join(separator: str, parts: Iterable[object]) -> Text:
    """Sentences or plain values in a row, leaving out None."""
    return _Series(separator, tuple(part for part in parts if part is not None))


def sentences(*parts: object) -> Text:
    return join(" ", parts)


def lines(*parts: object) -> Text:
    return join("\n", parts)


def listing(parts: Iterable[object]) -> Text:
    return join(", ", parts)
