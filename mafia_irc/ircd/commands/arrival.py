"""How a connection becomes a person: a newcomer, one who is here already, or one who has been."""

import hmac
from unicodedata import normalize

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import nicks
from mafia_irc.ircd.commands.about import send_welcome
from mafia_irc.ircd.commands.catching_up import catch_up
from mafia_irc.ircd.commands.channels import join_channel, refusal_of_modes
from mafia_irc.ircd.gate import BANNED
from mafia_irc.ircd.interface import Closing
from mafia_irc.ircd.model import User
from mafia_irc.ircd.replies import N_
from mafia_irc.ircd.typed import Typed

COMMON_USER_NAME = "user"
NO_ROOM = "*"
_BAD_KEY = N_("That session has ended, or the key is wrong.")


def accepts_password(client: Client, offered: str) -> bool:
    """If not, they are told why; an address that has guessed too often is disconnected."""
    gate, password = client.server.gate, client.server.settings.password
    if not password:
        return True
    if not gate.may_guess(client.address):
        client.close(replies.TRY_AGAIN.english, Closing.PASSWORD)
        return False
    if hmac.compare_digest(_comparable(offered), _comparable(password)):
        return True
    if offered:
        gate.guessed_wrong(client.address)
    client.reply(replies.WRONG_PASSWORD)
    return False


def _comparable(password: str) -> bytes:
    return normalize("NFC", " ".join(password.split())).encode()


def register(client: Client, first_command: Typed | None = None) -> None:
    """Let them in, unless they have been banned or lost their name since they proposed it.

    `first_command` was typed in place of a name, and may settle where they go.
    """
    server, user = client.server, client.user
    if _is_banned(client):
        return
    if user.account is not None and (person := server.sessions.person_of(user.account)):
        _take_over(client, person)
        return
    nick, user.nick = user.nick, ""
    if not nicks.is_available(client, nick):
        return
    _enter(client, nick)
    if not (first_command and client.is_plain):
        send_welcome(client)
    catch_up(client)
    if first_command:
        server.moderator.obey(user, first_command)
        # A login takes a while, and no lobby should see the guest who waits for it.
        client.when_not_held(lambda: _arrive(client) if client.user is user else None)
    elif user.account is None or not server.moderator.returned(user, ""):
        _arrive(client)


def resume(client: Client) -> None:
    """Make them the person whose key they gave, or say that it is no key."""
    server, user, application = client.server, client.user, client.application
    ticket = server.sessions.find(application.key)
    if ticket is None:
        application.key = ""
        client.send("FAIL", "RESUME", "BAD_KEY", client.translate(_BAD_KEY))
        return
    if application.is_negotiating or _is_banned(client):
        return
    person = server.sessions.holder_of(ticket)
    if person and (delay := person.budget.delay(server.clock.seconds())):
        server.clock.callLater(delay, client.hold(), lambda: resume(client))
        return
    ticket.key, client.ticket = application.key, ticket
    if person:
        _take_over(client, person, application.last_seen)
        return
    user.session, user.account, user.nick = ticket.session, ticket.account, ""
    user.language, user.room = application.language or ticket.language, ticket.room
    _enter(client, nicks.nearest_free(client, ticket.nick))
    send_welcome(client)
    catch_up(client, application.last_seen, has_lost_lines=True)
    channel = server.channel_for(user, user.room)
    is_shut_out = channel is not None and refusal_of_modes(user, channel, "") is not None
    if not server.moderator.returned(user, "" if is_shut_out else user.room):
        _arrive(client)


def log_in(client: Client, account: int, nick: str) -> None:
    """For someone who has been welcomed already. The name is the account's."""
    server, user = client.server, client.user
    person = server.sessions.person_of(account)
    if person is None:
        server.set_account(user, account)
        old_nick = user.nick
        if nick != old_nick and nicks.objection(client, nick) is None:
            server.rename(user, nick)
            server.moderator.renamed(user, old_nick)
        server.moderator.returned(user, "")
    elif person is not user:
        _take_over(client, person)


def _is_banned(client: Client) -> bool:
    if client.server.gate.is_banned(client.address):
        client.close(BANNED, Closing.BANNED)
    return client.is_closed


def _enter(client: Client, nick: str) -> None:
    server, user = client.server, client.user
    if server.is_moderated or not user.user_name:
        user.user_name = COMMON_USER_NAME  # it is in every prefix, and could spell a message
    user.real_name = user.real_name or nick
    server.users.enter(user, nick)
    server.set_account(user, user.account)
    client.registered()


def _arrive(client: Client) -> None:
    user, application = client.user, client.application
    client.server.moderator.arrived(user, not application.room)
    if application.room not in ("", NO_ROOM):
        with client.answering_rejections():
            join_channel(client, application.room, application.room_key)
    if application.reservation and user.channels:
        # Their client has turned to this window, away from the one that showed it.
        client.send("NOTICE", next(iter(user.channels.values())).name, application.reservation)


def _take_over(client: Client, person: User, last_seen: int | None = None) -> None:
    """Nobody else sees any of it, but for the going of the guest that they may have been."""
    server, guest, was_away = client.server, client.user, person.is_away
    if client.is_registered:
        for channel in guest.channels.values():
            client.show(server.line(guest, "PART", channel.name))
        client.show(server.line(guest, "NICK", person.nick))
    server.transfer(client, person)
    person.charge(limits.LINES_PER_RETURN)
    if not client.is_registered:
        person.language = client.application.language or person.language
        client.registered()
        send_welcome(client)
    for channel in person.channels.values():
        client.show(server.line(person, "JOIN", channel.name))
        client.describe(channel)
    is_up_to_date = catch_up(client, last_seen)
    client.flush_free()  # or a page that reloads would wait many seconds to be heard
    server.drop(guest, "Logged in")
    server.moderator.came_back(person, was_away, is_up_to_date)
