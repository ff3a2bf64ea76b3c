"""What kind of line someone has typed: decided once, here, whichever way it came."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mafia_irc.ircd.wire.message import wrap

ACTION = "\x01ACTION "
TURN_TAG = "mafia-irc/turn"


class Kind(Enum):
    CHAT = auto()  # `/me` too
    COMMAND = auto()
    CTCP = auto()  # one program's question to another
    NOTICE = auto()  # never obeyed or answered, so that two programs cannot loop
    TAGS = auto()  # a TAGMSG, which has no text


class Form(Enum):
    """How a command was written, which says how surely it was meant."""

    EXACT = auto()  # !vote
    SLASH = auto()  # /vote
    BARE = auto()  # vote, said to the moderator alone
    NEAR = auto()  # ! vote, or "Moderator: vote"


class Order(NamedTuple):
    """A command for the moderator."""

    form: Form
    name: str
    arguments: str
    echo: str
    """What its writer may be shown of it: no password or key."""
    admits: bool = False
    """It says who its writer is, so it may be typed in place of a name."""


class Typed(NamedTuple):
    kind: Kind
    target: str | None
    """As it was written. None stands for wherever they are."""
    text: str
    order: Order | None = None
    """If there is one, nobody else may read the line, whatever its kind."""
    turn: str | None = None
    """The moment in a game that it was meant for."""


Recognise = Callable[[str | None, str], Order | None]


def classify(
    verb: str, targets: Sequence[str], text: str, turn: str | None, recognise: Recognise
) -> Typed:
    """A command for any of the targets is one for all, or the others would read it."""
    kind, words = Kind.CHAT if text else Kind.TAGS, text
    if text.startswith("\x01"):
        kind = Kind.CHAT if text.startswith(ACTION) else Kind.CTCP
        words = text.removeprefix(ACTION).strip("\x01")
    if verb == "NOTICE":
        kind = Kind.NOTICE
    for target in targets if words else ():
        if order := recognise(target, words):
            return Typed(Kind.COMMAND if kind is Kind.CHAT else kind, target, text, order, turn)
    return Typed(kind, None, text, None, turn)


def wrapped(text: str, room: int) -> list[str]:
    """Pieces of at most `room` bytes, each an action if the whole is one."""
    if not text.startswith(ACTION):
        return wrap(text, room)
    pieces = wrap(text.removeprefix(ACTION).removesuffix("\x01"), room - len(f"{ACTION}\x01"))
    return [f"{ACTION}{piece}\x01" for piece in pieces]
