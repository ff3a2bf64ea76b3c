"""The IRC line codec."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from mafia_irc.limits import LINE_BYTES, TEXT_BYTES

NO_TAGS: Mapping[str, str] = MappingProxyType({})

_ESCAPES = ("\\", r"\\"), (";", r"\:"), (" ", r"\s"), ("\r", r"\r"), ("\n", r"\n"), ("\0", "")
_UNESCAPES = {":": ";", "s": " ", "r": "\r", "n": "\n"}
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_BREAKS_TO_SPACES = bytes.maketrans(b"\0\r\n", b"   ")


class Message(NamedTuple):
    command: str
    params: Sequence[str] = ()
    tags: Mapping[str, str] = NO_TAGS

    def optional(self, index: int) -> str:
        """That parameter, or "" if there are not so many."""
        return self.params[index] if index < len(self.params) else ""


def parse(line: str) -> Message:
    """Never fails: a line with no command gives "". A source, which proves nothing, is dropped."""
    tags = NO_TAGS
    if line.startswith("@"):
        written, _, line = line.partition(" ")
        tags = _parse_tags(written[1:])
    line = line.lstrip(" ")
    if line.startswith(":"):
        line = line.partition(" ")[2]
    head, colon, trailing = line.partition(" :")
    words = head.split(" ")
    if "" in words:
        words = [word for word in words if word]
    if not words:
        return Message("", (), tags)
    if colon:
        words.append(trailing)
    return Message(words[0].upper(), words[1:], tags)


def _parse_tags(written: str) -> dict[str, str]:
    pairs = (tag.partition("=") for tag in written.split(";"))
    return {key: _ESCAPE.sub(_unescape, value) for key, _, value in pairs if key}


def _unescape(match: re.Match[str]) -> str:
    return _UNESCAPES.get(match[1], match[1])


def encode(source: str, command: str, params: Sequence[str]) -> bytes:
    """One line of at most 512 bytes, whatever the parameters hold."""
    head = f":{source} {command}" if source else command
    for param in params[:-1]:
        head += f" {param}" if param and param[0] != ":" and " " not in param else " *"
    line = (f"{head} :{params[-1]}" if params else head).encode()
    if len(line) > LINE_BYTES:
        line = line[:LINE_BYTES].decode(errors="ignore").encode()
    return line.translate(_BREAKS_TO_SPACES) + b"\r\n"


def encode_tags(tags: Mapping[str, str]) -> bytes:
    """What goes in front of a line to give it these tags."""
    pairs = []
    for key, value in tags.items():
        for character, escape in _ESCAPES:  # many times quicker than `translate`
            if character in value:
                value = value.replace(character, escape)
        pairs.append(f"{key}={value}" if value else key)
    return f"@{';'.join(pairs)} ".encode() if pairs else b""


def room_for_text(source: str, command: str, *params: str) -> int:
    """How many bytes a last parameter can hold after these."""
    return LINE_BYTES - len(f":{source} {command} {' '.join(params)} :".encode())


def cut(text: str, size: int) -> str:
    """As many whole characters as fit in `size` bytes."""
    return text.encode()[:size].decode(errors="ignore")


def own_words(text: str) -> str:
    """A real name or a reason, cut to fit. One that was not UTF-8 is left out."""
    return "" if "\ufffd" in text else cut(text, TEXT_BYTES)


def whole_number(text: str) -> int | None:
    """None unless it is digits that a JSON number can hold exactly."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else None


def wrap(text: str, size: int) -> list[str]:
    """Pieces of at most `size` bytes, broken at a space where there is one."""
    pieces = []
    while len(text.encode()) > size:
        piece = cut(text, size)
        space = text.rfind(" ", 1, len(piece) + 1)
        pieces.append(text[:space] if space > 0 else piece)
        text = text[space + 1 :] if space > 0 else text[len(piece) :]
    return [*pieces, text] if text else pieces
