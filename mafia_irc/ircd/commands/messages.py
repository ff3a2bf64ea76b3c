"""Talk: PRIVMSG, NOTICE, TAGMSG and AWAY."""

import re
import secrets
from collections.abc import Collection, Mapping, Sequence

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.accounts.safeguards import NICKSERV, is_nickserv
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.accounts import nickserv
from mafia_irc.ircd.commands.table import command
from mafia_irc.ircd.interface import Ruling
from mafia_irc.ircd.message import Message, cut, room_for_text, wrap
from mafia_irc.ircd.model import WITH_TAGS, Line, User
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.typed import ACTION, TURN_TAG, Kind, Typed, classify

_LABEL = r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)"
_CLIENT_TAG = re.compile(rf"\+(?:{_LABEL}(?:\.{_LABEL})*/)?[A-Za-z0-9-]+")


@command("PRIVMSG targets [text]", when_missing=replies.NO_RECIPIENT)
def privmsg(client: Client, message: Message) -> None:
    if not message.optional(1):
        raise Rejection(replies.NO_TEXT)
    _say(client, message, message.params[1])


@command("NOTICE [targets] [text]")
def notice(client: Client, message: Message) -> None:
    if message.optional(1):
        _say(client, message, message.params[1])


@command("TAGMSG targets", when_missing=replies.NO_RECIPIENT)
def tagmsg(client: Client, message: Message) -> None:
    _say(client, message, "")


def _say(client: Client, message: Message, text: str) -> None:
    targets = lookup.targets(client, message.params[0])
    turn, recognise = message.tags.get(TURN_TAG), client.server.moderator.recognise
    act_on(client, message, targets, classify(message.command, targets, text, turn, recognise))


def act_on(client: Client, message: Message, targets: Sequence[str], typed: Typed) -> None:
    """Obey the line or relay it. `message` is how it came: TYPED, if by hand."""
    if typed.order is None and any(map(is_nickserv, targets)):
        _pass_to_nickserv(client, message, typed)
    elif typed.order is None:
        for target in targets:
            try:
                _relay(client, message, target, typed)
            except Rejection as rejection:
                if typed.kind is not Kind.NOTICE:
                    client.reply(rejection.reply, **rejection.values)
    elif typed.kind is Kind.COMMAND:
        if "echo-message" in client.capabilities:
            client.user.show(_line(client, message, typed.target or "*", typed.order.echo))
        client.server.moderator.obey(client.user, typed)


def _pass_to_nickserv(client: Client, message: Message, typed: Typed) -> None:
    """No other target reads it."""
    if typed.kind is Kind.CHAT:
        text = " ".join([typed.text, *message.params[2:]])  # some scripts leave the colon out
        if "echo-message" in client.capabilities:
            client.user.show(_line(client, message, NICKSERV, nickserv.echo_of(text)))
        nickserv.obey(client, text)


def _relay(client: Client, message: Message, target: str, typed: Typed) -> None:
    server, user, text = client.server, client.user, typed.text
    ruling = server.moderator.may_say(user, target, typed)
    if ruling is Ruling.DENY:
        if typed.kind is Kind.TAGS and message.tags.keys() != {"+typing"}:
            raise Rejection(replies.CANNOT_SEND, target=target)
    elif target.startswith("#"):
        channel = lookup.channel_named(client, target)
        if ruling is Ruling.DEFER and not channel.lets_speak(user):
            raise Rejection(replies.CANNOT_SEND, target=channel.name)
        _deliver(client, message, channel.name, text, channel.members, but=user)
        if typed.kind is Kind.CHAT:
            server.moderator.said(user, channel, text)
    else:
        reader = lookup.user_named(client, target)
        _deliver(client, message, reader.nick, text, [reader], but=None)
        if reader.away and typed.kind in (Kind.CHAT, Kind.CTCP):
            client.numeric("301", reader.nick, server.away_text(reader, user))


def _deliver(
    client: Client,
    message: Message,
    target: str,
    text: str,
    readers: Collection[User],
    but: User | None,
) -> None:
    pieces = [text]
    if message.command == "TYPED":  # an IRC client splits its own long messages
        message = message._replace(command="PRIVMSG")
        pieces = _wrapped(text, room_for_text(client.user.prefix, message.command, target))
    if not text:
        readers = [r for r in readers if r.connection and r.connection.variant & WITH_TAGS]
    for piece in pieces:
        line = _line(client, message, target, piece)
        line.show_to(readers, but)
        if "echo-message" in client.capabilities and (text or client.variant & WITH_TAGS):
            client.user.show(line)


def _wrapped(text: str, room: int) -> list[str]:
    if not text.startswith(ACTION):
        return wrap(text, room)
    pieces = wrap(text.removeprefix(ACTION).removesuffix("\x01"), room - len(f"{ACTION}\x01"))
    return [f"{ACTION}{piece}\x01" for piece in pieces]


def _line(client: Client, message: Message, target: str, text: str) -> Line:
    server = client.server
    tags: Mapping[str, str] = message.tags
    if tags:
        tags = {key: value for key, value in tags.items() if _CLIENT_TAG.fullmatch(key)}
    if not server.is_moderated:
        tags = {"msgid": secrets.token_hex(12), **tags}
    params = (target, text) if text else (target,)
    return Line(server.wall_clock(), client.user, message.command, params, tags)


@command("AWAY [text]")
def away(client: Client, message: Message) -> None:
    user, text = client.user, cut(message.optional(0), limits.TEXT_BYTES)
    client.reply(replies.NOW_AWAY if text else replies.BACK)
    if text != user.away:
        user.away = text
        client.server.announce_away(user, user.neighbours())
