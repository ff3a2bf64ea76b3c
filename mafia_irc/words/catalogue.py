"""Sentences that are put into each reader's language at the last moment."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages.pofile import read_po
from msgspec import Struct

from mafia_irc.translatable import N_

LOCALE = Path(__file__).parent / "locale"
LANGUAGES = ("en", *sorted(path.stem for path in LOCALE.glob("*.po")))

_FIRST_SYLLABLE, _LAST_SYLLABLE = "가", "힣"
_FINALS = 28
_FINAL_RIEUL = 8
# How letters and digits are most likely read: Ann is 앤, Jack 잭, Ada[bot] 에이다봇, and 7 칠.
_READ_WITH_A_FINAL = re.compile(r"(?:[lmn]e?|ng|ck|[aeiou][bkpt]t?|[013678ㄱ-ㅎ])$")
_READ_WITH_RIEUL = re.compile(r"(?:le?|[178ㄹ])$")


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Translations by their English text. A fuzzy one is a tool's guess, and is left out."""
    if language == "en":
        return {}
    with (LOCALE / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and not entry.fuzzy]
    return {str(entry.id): str(entry.string) for entry in entries}


def find_language(typed: str) -> str | None:
    """By its code, in any case and with - or _; by its own name; or else by its first part."""
    wanted = typed.strip().casefold().replace("-", "_")
    for code in LANGUAGES:
        if wanted in (code.casefold(), render(code, N_("English")).casefold()):
            return code
    return next((code for code in LANGUAGES if code.split("_")[0] == wanted.split("_")[0]), None)


def with_particle(word: str, forms: str) -> str:
    """Add the Korean particle that suits `word`; `forms` is "이/가", after a consonant first."""
    after_consonant, after_vowel = forms.split("/")
    spoken = "".join(filter(str.isalnum, word)).lower()
    if _FIRST_SYLLABLE <= spoken[-1:] <= _LAST_SYLLABLE:
        final = (ord(spoken[-1]) - ord(_FIRST_SYLLABLE)) % _FINALS
        has_final, has_rieul = final != 0, final == _FINAL_RIEUL
    else:
        has_final = bool(_READ_WITH_A_FINAL.search(spoken))
        has_rieul = bool(_READ_WITH_RIEUL.search(spoken))
    is_open = not has_final or (has_rieul and after_consonant == "으로")
    return word + (after_vowel if is_open else after_consonant)


@cache
def _template(language: str, english: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(catalogue(language).get(english) or english))


def render(language: str, english: str, /, **values: object) -> str:
    """Translate, and fill in `{name}` and `{name:이/가}`."""
    return _Sentence(english, values).render(language)


class _Sentence(Struct, frozen=True, gc=False):
    english: str
    values: Mapping[str, object]

    def render(self, language: str) -> str:
        text = ""
        for literal, field, particle, _conversion in _template(language, self.english):
            text += literal
            if field:
                value = self.values[field]
                words = value.render(language) if isinstance(value, Text) else str(value)
                text += with_particle(words, particle) if particle else words
        return text


class _Series(Struct, frozen=True, gc=False):
    separator: str
    parts: tuple[object, ...]

    def render(self, language: str) -> str:
        return self.separator.join(
            [part.render(language) if isinstance(part, Text) else str(part) for part in self.parts]
        )


Text = _Sentence | _Series


def _(english: str, /, **values: object) -> Text:
    """A sentence of the catalogue. Its values may be sentences too."""
    return _Sentence(english, values)


def text_from(stored: Any) -> Any:
    """The `Text` whose fields these are, as JSON has them."""
    if not isinstance(stored, dict):
        return stored
    if "parts" in stored:
        return _Series(stored["separator"], tuple(map(text_from, stored["parts"])))
    return _Sentence(stored["english"], {k: text_from(v) for k, v in stored["values"].items()})


def join(separator: str, parts: Iterable[object]) -> Text:
    """Sentences or plain values in a row, leaving out None."""
    return _Series(separator, tuple([part for part in parts if part is not None]))


def sentences(*parts: object) -> Text:
    return join(" ", parts)


def lines(*parts: object) -> Text:
    return join("\n", parts)


def listing(parts: Iterable[object]) -> Text:
    return join(", ", parts)
