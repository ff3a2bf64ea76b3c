"""Coming and going: CAP, PASS, NICK, USER, RESUME and the like, PING, PONG and QUIT."""

import re
from unicodedata import normalize

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import nicks
from mafia_irc.ircd.commands.arrival import (
    NO_ROOM,
    accepts_password,
    give_key,
    leave,
    register,
    resume,
)
from mafia_irc.ircd.commands.registry import Sender, command
from mafia_irc.ircd.commands.sasl import MECHANISM, call_off_sasl
from mafia_irc.ircd.model import COMMON_USER_NAME, RESUME, Arrival, Closing
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.typed import Kind, Typed
from mafia_irc.ircd.wire.message import Message, own_words, whole_number
from mafia_irc.translatable import N_

CAPABILITIES = (
    "away-notify",
    "cap-notify",
    "draft/account-registration",
    "echo-message",
    "mafia-irc/legal",
    "mafia-irc/view",
    RESUME,
    "message-tags",
    "multi-prefix",
    "sasl",
    "server-time",
    "userhost-in-names",
)
_VALUES = {"sasl": f"={MECHANISM}"}
_NOT_IN_USER_NAMES = re.compile(r"[^A-Za-z0-9_.-]")


@command("CAP subcommand [capabilities]", Sender.ANYONE)
def cap(client: Client, message: Message) -> None:
    match message.params[0].upper():
        case "LS":
            client.application.is_negotiating = True
            if (whole_number(message.optional(1)) or 0) >= 302:
                client.knows_cap_302 = True
                client.enable(client.capabilities | {"cap-notify"})
            values = _VALUES if client.knows_cap_302 else {}
            client.numeric("CAP", "LS", " ".join(c + values.get(c, "") for c in CAPABILITIES))
        case "LIST":
            client.numeric("CAP", "LIST", " ".join(sorted(client.capabilities)))
        case "REQ":
            client.application.is_negotiating = True
            _request(client, message.optional(1))
        case "END":
            client.application.is_negotiating = False
            register_if_ready(client)
        case _:
            raise Rejection(replies.UNKNOWN_CAP_COMMAND, command=message.params[0])


def _request(client: Client, request: str) -> None:
    wanted = {word.removeprefix("-"): not word.startswith("-") for word in request.split()}
    drops_implied = client.knows_cap_302 and wanted.get("cap-notify") is False
    if drops_implied or not wanted.keys() <= set(CAPABILITIES):
        client.numeric("CAP", "NAK", request)
        return
    client.numeric("CAP", "ACK", request)
    client.enable(frozenset(c for c in CAPABILITIES if wanted.get(c, c in client.capabilities)))
    if client.is_registered and wanted.get(RESUME) and client.key is None:
        give_key(client, Arrival())
        client.catch_up()


@command("PASS password", Sender.NEWCOMER)
def pass_(client: Client, message: Message) -> None:
    client.application.password = " ".join(message.params)  # some clients leave the colon out


@command("USER word word word text", Sender.NEWCOMER, takes_any_encoding=True)
def user_(client: Client, message: Message) -> None:
    user_name = _NOT_IN_USER_NAMES.sub("", message.params[0])[: limits.USER_NAME_CHARACTERS]
    client.user.user_name = user_name or COMMON_USER_NAME
    client.user.real_name = own_words(message.optional(3))
    client.application.is_real_name_left_out = not client.user.real_name  # USER always has one
    register_if_ready(client)


@command("NICK nick", Sender.ANYONE, when_missing=replies.NO_NICK)
def nick_(client: Client, message: Message) -> None:
    server, user = client.server, client.user
    nick = normalize("NFC", message.params[0])
    if not client.is_registered:
        nicks.propose_nick(client, nick)
        register_if_ready(client)
    elif nick != user.nick:
        if not server.moderator.may_rename(user):
            raise Rejection(replies.NICK_DENIED)
        if nicks.is_available(client, nick):
            old_nick = user.nick
            server.rename(user, nick)
            server.moderator.renamed(user, old_nick)


@command("RESUME word [word]", Sender.NEWCOMER)
def resume_(client: Client, message: Message) -> None:
    last_seen = whole_number(message.optional(1))
    if message.optional(1) and last_seen is None:
        text = client.translate(N_("After the key comes the number of the last line seen."))
        client.send("FAIL", "RESUME", "BAD_NUMBER", text)
        return
    client.application.key, client.application.last_seen = message.params[0], last_seen
    resume(client)


@command("REJOIN word", Sender.NEWCOMER)
def rejoin(client: Client, message: Message) -> None:
    """In place of NICK and USER, for someone whose name only the moderator knows."""
    text = f"!rejoin {' '.join(message.params)}"
    order = client.server.moderator.recognise(None, text)
    if order is None:
        raise Rejection(replies.UNKNOWN_COMMAND, command=message.command)
    client.user.nick, client.user.user_name = (
        client.server.guest_name(client.user),
        COMMON_USER_NAME,
    )
    client.application.first_command = Typed(Kind.COMMAND, None, text, order)
    client.application.room = NO_ROOM
    register_if_ready(client)


@command("ROOM channel [word]", Sender.NEWCOMER)
def room(client: Client, message: Message) -> None:
    client.application.room, client.application.room_key = message.params[0], message.optional(1)


@command("LANGUAGE word", Sender.NEWCOMER)
def language(client: Client, message: Message) -> None:
    known = client.server.languages
    asked = message.params[0].lower().replace("-", "_")
    code = next((code for code in known if code.lower() == asked), None)
    if code is None:
        text = client.translate(N_("The languages are: {codes}"), codes=", ".join(known))
        client.send("FAIL", "LANGUAGE", "UNKNOWN_LANGUAGE", text)
    else:
        client.user.language = client.application.language = code


def register_if_ready(client: Client) -> None:
    user, application = client.user, client.application
    if client.is_registered or application.is_negotiating:
        return
    if application.key:
        resume(client)
    elif user.nick and user.user_name:
        call_off_sasl(client)
        if accepts_password(client, application.password):
            register(client, application.first_command)
        else:
            client.close(N_("This server needs the right password."), Closing.PASSWORD)


@command("PING word", Sender.ANYONE, when_missing=replies.NO_ORIGIN)
def ping(client: Client, message: Message) -> None:
    client.send("PONG", client.server.settings.name, message.params[0])


@command("PONG [word]", Sender.ANYONE)
def pong(client: Client, message: Message) -> None:
    """Any line shows that the client is alive."""


@command("QUIT [text]", Sender.ANYONE, takes_any_encoding=True)
def quit_(client: Client, message: Message) -> None:
    if client.key:
        client.server.sessions.quit(client.key, client.user)
    client.hang_up(client.translate(N_("Goodbye.")), Closing.QUIT)
    leave(client, client.user, "Quit", own_words(message.optional(0)))
