"""Talk: PRIVMSG, NOTICE, TAGMSG and AWAY."""

import re
import secrets
from collections.abc import Mapping, Sequence

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup, nickserv
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.hooks import Ruling
from mafia_irc.ircd.model import READS_TAGS, RESUME, Line
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.typed import TURN_TAG, Kind, Typed, classify, wrapped
from mafia_irc.ircd.wire.message import Message, cut, room_for_text
from mafia_irc.people.safeguards import NICKSERV, is_nickserv

_LABEL = r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)"
_CLIENT_TAG = re.compile(rf"\+(?:{_LABEL}(?:\.{_LABEL})*/)?[A-Za-z0-9-]+")


@command("PRIVMSG targets [text]", when_missing=replies.NO_RECIPIENT, is_talk=True)
def privmsg(client: Client, message: Message) -> None:
    if not message.optional(1):
        raise Rejection(replies.NO_TEXT)
    _say(client, message, message.params[1])


@command("NOTICE [targets] [text]", is_talk=True)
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
        _echo(client, message, typed.target or "*", typed.order.echo)
        client.server.moderator.obey(client.user, typed)


def _pass_to_nickserv(client: Client, message: Message, typed: Typed) -> None:
    """No other target reads it."""
    if typed.kind is Kind.CHAT:
        text = " ".join([typed.text, *message.params[2:]])  # some scripts leave the colon out
        _echo(client, message, NICKSERV, nickserv.echo_of(text))
        nickserv.obey(client, text)


def _echo(client: Client, message: Message, target: str, text: str) -> None:
    """Of a command. One that is numbered must be kept, like the answer to it."""
    if "echo-message" in client.capabilities:
        line = _line(client, message, target, text)
        line.needs = RESUME if client.key else ""
        (client.user if client.key else client).show(line)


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
        lines = _lines(client, message, channel.name, text)
        if not server.moderator.relays(user, channel, typed, lines[0].tags):
            for line in lines:
                line.say_to(channel.members, user.speaking_device)
    else:
        reader = lookup.user_named(client, target)
        for line in _lines(client, message, reader.nick, text):
            line.say_to([reader])
            if reader is not user or "echo-message" in client.capabilities:
                line.say_to([user], user.speaking_device)
        if reader.away_text and typed.kind in (Kind.CHAT, Kind.CTCP):
            client.numeric("301", reader.nick, server.away_text(reader, user))


def _lines(client: Client, message: Message, target: str, text: str) -> list[Line]:
    pieces = [text]
    if message.command == "TYPED":  # an IRC client splits its own long messages
        message = message._replace(command="PRIVMSG")
        pieces = wrapped(text, room_for_text(client.user.prefix, message.command, target))
    return [_line(client, message, target, piece) for piece in pieces]


def _line(client: Client, message: Message, target: str, text: str) -> Line:
    server = client.server
    tags: Mapping[str, str] = message.tags
    if tags:
        tags = {key: value for key, value in tags.items() if _CLIENT_TAG.fullmatch(key)}
    if not server.is_moderated:
        tags = {"msgid": secrets.token_hex(12), **tags}
    params, needs = ((target, text), "") if text else ((target,), READS_TAGS)
    return Line(server.wall_clock(), client.user, message.command, params, tags, needs)


@command("AWAY [text]", sets_its_text=True)
def away(client: Client, message: Message) -> None:
    user, text = client.user, cut(message.optional(0), limits.TEXT_BYTES)
    client.reply(replies.NOW_AWAY if text else replies.BACK)
    if text != user.away_text:
        user.away_text = text
        client.server.announce_away(user, user.neighbours())
