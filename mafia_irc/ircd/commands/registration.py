"""Coming and going: CAP, PASS, NICK, USER, PING, PONG and QUIT."""

import hmac
import re
from unicodedata import normalize

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.about import send_welcome
from mafia_irc.ircd.commands.table import Who, command
from mafia_irc.ircd.gate import BANNED
from mafia_irc.ircd.message import Message, cut
from mafia_irc.ircd.model import WITH_TAGS, WITH_TIME
from mafia_irc.ircd.names import is_nick
from mafia_irc.ircd.replies import N_, Rejection
from mafia_irc.ircd.typed import Typed

CAPABILITIES = (
    "away-notify",
    "echo-message",
    "mafia-irc/legal",
    "message-tags",
    "multi-prefix",
    "server-time",
    "userhost-in-names",
)
_COMMON_USER_NAME = "user"
_NOT_IN_USER_NAMES = re.compile(r"[^A-Za-z0-9_.-]")


@command("CAP subcommand [capabilities]", Who.ANYONE)
def cap(client: Client, message: Message) -> None:
    match message.params[0].upper():
        case "LS":
            client.is_negotiating = True
            client.numeric("CAP", "LS", " ".join(CAPABILITIES))
        case "LIST":
            client.numeric("CAP", "LIST", " ".join(sorted(client.capabilities)))
        case "REQ":
            client.is_negotiating = True
            _request(client, message.optional(1))
        case "END":
            client.is_negotiating = False
            _register_if_ready(client)
        case _:
            raise Rejection(replies.UNKNOWN_CAP_COMMAND, command=message.params[0])


def _request(client: Client, request: str) -> None:
    wanted = {word.removeprefix("-"): not word.startswith("-") for word in request.split()}
    if not wanted.keys() <= set(CAPABILITIES):
        client.numeric("CAP", "NAK", request)
        return
    client.numeric("CAP", "ACK", request)
    enabled = frozenset(c for c in CAPABILITIES if wanted.get(c, c in client.capabilities))
    client.capabilities = enabled
    client.variant = WITH_TAGS * bool({"message-tags", "mafia-irc/legal"} & enabled) | WITH_TIME * (
        "server-time" in enabled
    )


@command("PASS password", Who.NEWCOMER)
def pass_(client: Client, message: Message) -> None:
    client.password = message.params[0]


@command("USER word word word text", Who.NEWCOMER)
def user_(client: Client, message: Message) -> None:
    user_name = _NOT_IN_USER_NAMES.sub("", message.params[0])[: limits.USER_NAME_CHARACTERS]
    client.user.user_name = user_name or _COMMON_USER_NAME
    client.user.real_name = cut(message.params[3], limits.TEXT_BYTES)
    _register_if_ready(client)


@command("NICK nick", Who.ANYONE, when_missing=replies.NO_NICK)
def nick_(client: Client, message: Message) -> None:
    server, user = client.server, client.user
    nick = normalize("NFC", message.params[0])
    if not client.is_registered:
        propose_nick(client, nick)
        _register_if_ready(client)
    elif nick != user.nick:
        if not server.moderator.may_rename(user):
            raise Rejection(replies.NICK_DENIED)
        if _is_available(client, nick):
            old_nick = user.nick
            server.rename(user, nick)
            server.moderator.renamed(user, old_nick)


def propose_nick(client: Client, nick: str) -> bool:
    """Note the name that a newcomer wants. It is not theirs until they register."""
    client.nick_attempts += 1
    if client.nick_attempts > limits.NICK_ATTEMPTS:
        client.close(N_("You have tried too many names."))
        return False
    client.user.nick = ""
    if _is_available(client, nick):
        client.user.nick = nick
    return bool(client.user.nick)


def _is_available(client: Client, nick: str) -> bool:
    """If not, they are told why."""
    server, user = client.server, client.user
    if not is_nick(nick):
        client.reply(replies.BAD_NICK, nick=nick, limit=limits.NICK_CHARACTERS)
        return False
    asker = user if client.is_registered else None
    reservation = server.moderator.reservation(asker, nick, user.language)
    if reservation is not None:
        client.notice(reservation)  # most clients try another name without showing the numeric
        client.numeric("433", nick, reservation)
        client.reservation = reservation
        return False
    if not server.users.is_free(nick, user):
        client.reply(replies.NICK_IN_USE, nick=nick)
        return False
    return True


def _register_if_ready(client: Client) -> None:
    user = client.user
    if client.is_registered or client.is_negotiating or not (user.nick and user.user_name):
        return
    if accepts_password(client, client.password):
        register(client)
    else:
        client.close(N_("This server needs the right password."))


def accepts_password(client: Client, offered: str) -> bool:
    """If not, they are told why; an address that has guessed too often is disconnected."""
    gate, password = client.server.gate, client.server.settings.password
    if not password:
        return True
    if not gate.may_guess(client.address):
        client.close(replies.TRY_AGAIN.english)
        return False
    if hmac.compare_digest(_comparable(offered), _comparable(password)):
        return True
    if offered:
        gate.guessed_wrong(client.address)
    client.reply(replies.WRONG_PASSWORD)
    return False


def _comparable(password: str) -> bytes:
    return normalize("NFC", password.strip()).encode()


def register(client: Client, first_command: Typed | None = None) -> None:
    """Let them in, unless they have been banned or lost their name since they proposed it.

    `first_command` was typed in place of a name, and may settle where they go.
    """
    server, user = client.server, client.user
    if server.gate.is_banned(client.address):
        client.close(BANNED)
        return
    nick, user.nick = user.nick, ""
    if not _is_available(client, nick):
        return
    if server.is_moderated or not user.user_name:
        user.user_name = _COMMON_USER_NAME  # it is in every prefix, and could spell a message
    user.real_name = user.real_name or nick
    server.users.enter(user, nick)
    client.registered()
    if first_command:
        server.moderator.obey(user, first_command)
    else:
        send_welcome(client)
    server.moderator.arrived(user)
    if client.reservation and user.channels:
        # Their client has turned to this window, away from the one that showed it.
        client.send("NOTICE", next(iter(user.channels.values())).name, client.reservation)


@command("PING word", Who.ANYONE, when_missing=replies.NO_ORIGIN)
def ping(client: Client, message: Message) -> None:
    client.send("PONG", client.server.settings.name, message.params[0])


@command("PONG [word]", Who.ANYONE)
def pong(client: Client, message: Message) -> None:
    """Any line shows that the client is alive."""


@command("QUIT [text]", Who.ANYONE)
def quit_(client: Client, message: Message) -> None:
    client.hang_up(client.translate(N_("Goodbye.")))
    client.server.drop(client.user, "Quit", cut(message.optional(0), limits.TEXT_BYTES))
