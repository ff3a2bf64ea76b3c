"""What the moderator has to tell."""

from collections.abc import Mapping
from typing import NamedTuple

from mafia_irc.words.catalogue import Text


class News(NamedTuple):
    """Words for people and, if programs need it too, the same as an event."""

    text: Text
    event: Mapping[str, object] | None = None


def news(text: Text, kind: str, /, **fields: object) -> News:
    return News(text, {"type": kind, **fields})
