"""What a setting may hold, and how a wrong one is explained."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from mafia_irc.words.reading.numbers import read_number
from mafia_irc.words.reading.rules import read_switch
from mafia_irc.words.reading.text import bare, tidy
from mafia_irc.words.refusals import Denied

_T = TypeVar("_T")

# What an editor shows as a space, or not at all. Joiners are left out: emoji and Persian need them.
_UNSEEN = re.compile(r"[^\S ]|[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class Mistake(Exception):
    """Something for the host to put right. The message is one line that says what."""


class Kind(NamedTuple):
    """What a key may hold. `read` returns the value to keep, or raises ValueError or `Denied`."""

    expected: str
    types: tuple[type, ...]
    read: Callable[[Any], Any] = lambda value: value
    is_secret: bool = False


@dataclass(frozen=True)
class Source:
    """Where values come from: what to call it in an error, and what its paths are relative to."""

    label: str
    directory: Path
    sections: Mapping[str, Collection[str]]
    """Each one's keys, for telling where a misplaced key belongs."""

    def mistake(self, key: str, reason: str) -> Mistake:
        return Mistake(f"{self.label}{key}: {reason}")

    def value(self, key: str, given: object, kind: Kind) -> Any:
        if type(given) in kind.types:  # not isinstance: true is no number
            try:
                value = kind.read(given)
            except Denied as denial:
                raise self.mistake(key, denial.news.text.render("en")) from None
            except ValueError:
                pass
            else:
                return self.directory / value if isinstance(value, Path) else value
        shown = "" if kind.is_secret else f", not {_as_typed(given)}"
        raise self.mistake(key, f"expected {kind.expected}{shown}{_unseen_in(given)}")

    def table(
        self, name: str, given: object, keys: Mapping[str, Kind], named: Callable[[str], str] = str
    ) -> dict[str, Any]:
        """`named` gives the key that was meant by one as it is written."""
        values = {}
        for written, value in self.value(name, given, TABLE).items():
            key, path = named(written), f"{name}.{written}" if name else written
            if key in values:
                raise self.mistake(path, f"{key} is given twice")
            if key not in keys:
                raise self.mistake(path, f"unknown key; {self._hint(key, keys)}{_unseen_in(key)}")
            values[key] = self.value(path, value, keys[key])
        return values

    def _hint(self, key: str, known: Collection[str]) -> str:
        for section, keys in self.sections.items():
            if key in keys:
                return f"expected it under [{section}]"
        nearest = get_close_matches(key.casefold(), known, n=1)
        return f"did you mean {nearest[0]}?" if nearest else f"expected one of {', '.join(known)}"


def _as_typed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def character_name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def _unseen_in(value: object) -> str:
    found = _UNSEEN.search(_as_typed(value))
    return f"; it holds {character_name(found[0])}" if found else ""


def only(value: _T, if_: object) -> _T:
    if not if_:
        raise ValueError(value)
    return value


def matching(pattern: str) -> Callable[[str], str]:
    return lambda text: only(text.strip(), if_=re.fullmatch(pattern, text.strip()))


def visible(text: str) -> str:
    return only(text, if_=not _UNSEEN.search(text))


def lowered(word: str) -> str:
    return normalize("NFKC", word).strip().lower()


def one_of(words: Collection[str]) -> Kind:
    choices = " or ".join(map(_as_typed, words))
    known = {lowered(word): word for word in words}

    def read(typed: str) -> str:
        word = bare(lowered(typed))
        return known[only(word, if_=word in known)]

    return Kind(choices, (str,), read)


def number(
    what: str,
    least: float,
    most: float,
    types: tuple[type, ...] = (int, float),
    in_words: Callable[[str], float | None] = read_number,
) -> Kind:
    def read(given: Any) -> Any:
        value: Any = in_words(tidy(given).strip()) if isinstance(given, str) else given
        return only(value, if_=type(value) in types and least <= value <= most)

    return Kind(f"{what} from {least} to {most}", (*types, str), read)


def _yes_or_no(given: bool | str) -> bool | None:
    value = read_switch(given) if isinstance(given, str) else given
    return only(value, if_=value is not None)


def list_of(what: str, read: Callable[[str], object]) -> Kind:
    def read_all(items: list[Any]) -> tuple[object, ...]:
        return tuple(read(only(item, if_=isinstance(item, str)).strip()) for item in items)

    return Kind(f"a list of {what}", (list,), read_all)


TABLE = Kind("a table", (dict,))
NAME = Kind("a name of one word", (str,), matching(r"\w[\w-]{0,19}"))
YES_OR_NO = Kind("true or false", (bool, str), _yes_or_no)
