"""Passwords as people type them, whichever way they come."""

import re
from unicodedata import category, normalize

_STRAIGHTENED = str.maketrans("“”„«»「」‘’", '"""""""\'\'')
# A quote inside a word, as in 'don't stop', does not close it.
_QUOTED = re.compile(r"""(["'])((?:(?!\1\s).)+)\1(?!\S)""")
_PIECE = re.compile(rf"{_QUOTED.pattern}|\S+")


def evened(text: str) -> str:
    """The same from every keyboard: width, composition, spacing and invisible marks aside."""
    visible = "".join(letter for letter in text if category(letter) != "Cf")
    return " ".join(normalize("NFKC", visible).split())


def read_password(typed: str) -> str:
    """Quotes around a password are no part of it."""
    text = evened(typed).translate(_STRAIGHTENED)
    quoted = _QUOTED.fullmatch(text)
    return quoted[2].strip() if quoted else text


def pieces(line: str) -> list[str]:
    """Its words, with those in quotes as one. The quotes stay, for `read_password`."""
    text = evened(line)
    return [text[slice(*found.span())] for found in _PIECE.finditer(text.translate(_STRAIGHTENED))]


def is_quoted(word: str) -> bool:
    return bool(_QUOTED.fullmatch(word.translate(_STRAIGHTENED)))
