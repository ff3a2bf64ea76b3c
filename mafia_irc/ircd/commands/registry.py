"""The command table: what each command needs, checked in one place."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.replies import Rejection, Reply
from mafia_irc.ircd.wire.message import Message

Handler = Callable[[Client, Message], None]


class Sender(Enum):
    ANYONE = auto()
    NEWCOMER = auto()
    REGISTERED = auto()
    OPERATOR = auto()


@dataclass(frozen=True, slots=True)
class IrcCommand:
    name: str
    syntax: tuple[str, ...]
    """What each parameter is, such as "channel", "nicks" or "text"; in brackets if optional."""
    who: Sender
    required: int
    when_missing: Reply
    run: Handler
    takes_any_encoding: bool
    """It is run even if its text is not UTF-8, which `own_words` then leaves out."""
    shown_from: int | None
    """Where the text begins that others may be shown. Talk is judged by `may_say` instead."""


COMMANDS: dict[str, IrcCommand] = {}


def command(
    usage: str,
    who: Sender = Sender.REGISTERED,
    when_missing: Reply = replies.NEED_MORE,
    *,
    takes_any_encoding: bool = False,
    is_talk: bool = False,
) -> Callable[[Handler], Handler]:
    name, *syntax = usage.split()
    required = sum(not word.startswith("[") for word in syntax)
    shown_from = len(syntax) - 1 if usage.endswith(("text", "[text]")) and not is_talk else None

    def enter(run: Handler) -> Handler:
        COMMANDS[name] = IrcCommand(
            name, tuple(syntax), who, required, when_missing, run, takes_any_encoding, shown_from
        )
        return run

    return enter


def dispatch(client: Client, message: Message) -> None:
    if not message.command:
        return
    entry = COMMANDS.get(message.command)
    if not client.is_registered and (
        entry is None or entry.who not in (Sender.ANYONE, Sender.NEWCOMER)
    ):
        raise Rejection(replies.NOT_REGISTERED)
    if entry is None:
        raise Rejection(replies.UNKNOWN_COMMAND, command=message.command)
    if entry.who is Sender.NEWCOMER and client.is_registered:
        raise Rejection(replies.ALREADY_REGISTERED)
    if entry.who is Sender.OPERATOR and not client.user.is_operator:
        raise Rejection(replies.NOT_OPERATOR)
    required = message.params[: entry.required]
    if len(required) < entry.required or "" in required:
        raise Rejection(entry.when_missing, command=entry.name)
    if message.tags or entry.shown_from is not None:
        message = _without_slips(client, message, entry.shown_from)
    entry.run(client, message)


def _without_slips(client: Client, message: Message, start: int | None) -> Message:
    """The command is still run, as if it had come without that text or tag."""
    holds_back, user = client.server.moderator.holds_back, client.user
    if start is not None and holds_back(user, " ".join(message.params[start:])):
        message = message._replace(params=message.params[:start])
    for name, value in message.tags.items():
        if name.startswith("+") and holds_back(user, value):
            return message._replace(tags={k: v for k, v in message.tags.items() if k[0] != "+"})
    return message
