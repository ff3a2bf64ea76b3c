"""Line editing, for a terminal that sends its keys and leaves that to the server."""

import re

from mafia_irc.ircd.display import only_text

_ERASING_KEY = re.compile("([\b\x7f\x15\x17])")


def as_meant(keys: str) -> str:
    """The text that is left after Backspace, Ctrl-W and Ctrl-U."""
    text = ""
    for piece in _ERASING_KEY.split(keys):
        match piece:
            case "\b" | "\x7f":
                text = text[:-1]
            case "\x17":
                text = text.rstrip()
                text = text[: text.rfind(" ") + 1]
            case "\x15":
                text = ""
            case _:
                text += only_text(piece)
    return text.strip()
