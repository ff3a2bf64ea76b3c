"""What a person at netcat reads.

How a line starts shows who wrote it, and a person's text never comes first:

    <Bob> a person       * Bob waves       Moderator: a bot       -- the server
"""

import re
from collections.abc import Callable

from mafia_irc.ircd.model import Line, User
from mafia_irc.ircd.replies import TOPIC_IS
from mafia_irc.ircd.typed import ACTION
from mafia_irc.ircd.wire.message import wrap
from mafia_irc.limits import LINE_BYTES
from mafia_irc.people.names import fold_channel
from mafia_irc.translatable import N_

_FORMATTING = r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?)?"
_ESCAPE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]"
_CONTROL = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]"
_NOT_TEXT = re.compile(f"{_FORMATTING}|{_ESCAPE_SEQUENCE}|{_CONTROL}")
_ERASING_KEY = re.compile("([\b\x7f\x15\x17])")
_GAP = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")


def only_text(text: str) -> str:
    """Without formatting codes, or anything that a terminal would act on."""
    return _NOT_TEXT.sub("", text.replace("\t", " "))


def announcement(text: str) -> bytes:
    return _rows("-- ", closed_up(text))


def closed_up(text: str) -> str:
    """A run of blanks could push what follows to the start of the terminal's next row."""
    return _GAP.sub(" ", only_text(text))


def _rows(lead: str, text: str) -> bytes:
    pieces = wrap(text, LINE_BYTES - len(lead.encode()))
    return "".join(f"{lead}{piece}\r\n" for piece in pieces).encode()


def display(line: Line, reader: User, translate: Callable[..., str]) -> bytes:
    """Empty for what is not worth a line."""
    if line.command in ("PRIVMSG", "NOTICE"):
        return _speech(line, _place(reader, line.params[0], translate))
    sentence = _sentence(reader, line)
    if sentence is None:
        return b""
    english, values = sentence
    return announcement(translate(english, nick=line.nick, **values))


def _speech(line: Line, place: str) -> bytes:
    text = line.params[1]
    if text.startswith(ACTION):
        return _rows(f"{place}* {line.nick} ", closed_up(text.removeprefix(ACTION)))
    if text.startswith("\x01"):
        return b""  # a question for the client program, and there is none
    if line.source.is_bot:
        return _rows(f"{place}{line.nick}: ", only_text(text))
    return _rows(f"{place}<{line.nick}> ", closed_up(text))


def _place(reader: User, target: str, translate: Callable[..., str]) -> str:
    """Where it was said, unless that is the only public channel that the reader is in."""
    if not target.startswith("#"):
        return f"[{translate(N_('private'))}] "
    public = [channel.name for channel in reader.channels.values() if not channel.is_hidden]
    return "" if public == [target] else f"[{target}] "


def _sentence(reader: User, line: Line) -> tuple[str, dict[str, str]] | None:
    is_own = line.source is reader
    match line.command, line.params:
        case "JOIN", [channel] if is_own and _is_hidden(reader, channel):
            return N_("You can now read {channel}."), {"channel": channel}
        case "JOIN", [channel]:
            english = N_("You are in {channel}.") if is_own else N_("{nick} has joined {channel}.")
            return english, {"channel": channel}
        case "PART", [channel, *_]:
            english = N_("You have left {channel}.") if is_own else N_("{nick} has left {channel}.")
            return english, {"channel": channel}
        case "KICK", [channel, target, reason]:
            return _kick(reader, line, channel, target, reason)
        case "QUIT", _:
            return N_("{nick} has disconnected."), {}
        case "NICK", [name]:
            english = N_("Your name is now {name}.") if is_own else N_("{nick} is now {name}.")
            return english, {"name": name}
        case "TOPIC", [channel, topic] if topic:
            return TOPIC_IS, {"channel": channel, "topic": topic}
        case "INVITE", [_, channel]:
            return N_("{nick} invites you: /join {channel}"), {"channel": channel}
    return None


def _is_hidden(reader: User, name: str) -> bool:
    channel = reader.channels.get(fold_channel(name))
    return channel is not None and channel.is_hidden


def _kick(
    reader: User, line: Line, channel: str, target: str, reason: str
) -> tuple[str, dict[str, str]] | None:
    values = {"channel": channel, "target": target, "reason": reason}
    if not line.source.is_bot:
        return N_("{nick} has removed {target} from {channel} ({reason})."), values
    if target == reader.nick:
        return N_("You have left {channel}."), values
    if _is_hidden(reader, channel):
        return None  # it is being closed, and a line for each member would be noise
    return N_("{target} has left {channel}."), values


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
