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
    sets_its_text: bool
    """Without the text it means something else, so it is not run if that is held back."""


COMMANDS: dict[str, IrcCommand] = {}


def command(
    usage: str,
    who: Sender = Sender.REGISTERED,
    when_missing: Reply = replies.NEED_MORE,
    *,
    takes_any_encoding: bool = False,
    is_talk: bool = False,
    sets_its_text: bool = False,
) -> Callable[[Handler], Handler]:
    name, *syntax = usage.split()
    required = sum(not word.startswith("[") for word in syntax)
    shown_from = len(syntax) - 1 if usage.endswith(("text", "[text]")) and not is_talk else None

    def enter(run: Handler) -> Handler:
        COMMANDS[name] = IrcCommand(
            name,
            tuple(syntax),
            who,
            required,
            when_missing,
            run,
            takes_any_encoding,
            shown_from,
            sets_its_text,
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
    start, holds_back = entry.shown_from, client.server.moderator.holds_back
    if start is not None and holds_back(client.user, " ".join(message.params[start:])):
        if entry.sets_its_text:
            return
        message = message._replace(params=message.params[:start])
    entry.run(client, _without_slips_in_tags(client, message) if message.tags else message)


def _without_slips_in_tags(client: Client, message: Message) -> Message:
    holds_back, user = client.server.moderator.holds_back, client.user
    for name, value in message.tags.items():
        if name.startswith("+") and holds_back(user, value):
            return message._replace(tags={k: v for k, v in message.tags.items() if k[0] != "+"})
    return message
