"""How a connection becomes a person: a newcomer, one who is here already, or one who has been."""

import hmac
from contextlib import suppress

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.accounts import answers
from mafia_irc.ircd.accounts.answers import AccountError
from mafia_irc.ircd.accounts.storage import Account
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import nicks
from mafia_irc.ircd.commands.about import send_welcome
from mafia_irc.ircd.commands.catching_up import catch_up
from mafia_irc.ircd.commands.channels import join_channel, refusal_of_modes
from mafia_irc.ircd.interface import Closing
from mafia_irc.ircd.model import User
from mafia_irc.ircd.replies import BANNED, N_
from mafia_irc.ircd.typed import Typed
from mafia_irc.people.typed_passwords import read_password

COMMON_USER_NAME = "user"
NO_ROOM = "*"
_BAD_KEY = N_("That session has ended, or the key is wrong.")


def accepts_password(client: Client, offered: str) -> bool:
    """If not, they are told why; an address that has guessed too often is disconnected."""
    address_limits, password = client.server.address_limits, client.server.settings.password
    if not password:
        return True
    if not address_limits.may_guess(client.address):
        client.close(replies.TRY_AGAIN.english, Closing.PASSWORD)
        return False
    if hmac.compare_digest(read_password(offered).encode(), read_password(password).encode()):
        return True
    if offered:
        address_limits.guessed_wrong(client.address)
    client.reply(replies.WRONG_PASSWORD)
    return False


def register(client: Client, first_command: Typed | None = None) -> None:
    """Let them in, unless they have been banned or lost their name since they proposed it.

    `first_command` was typed in place of a name, and may settle where they go.
    """
    server, user = client.server, client.user
    if _is_banned(client):
        return
    nick, user.nick = user.nick, ""
    if client.application.account:
        _register_as(client, client.application.account)
        return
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
    else:
        _arrive(client)


def _register_as(client: Client, account: Account) -> None:
    """They proved it while connecting. They get its name, whichever they asked for."""
    server, user = client.server, client.user
    try:
        server.accounts.admit(client, account)
    except AccountError as error:
        client.hang_up(client.word(error.answer), Closing.PASSWORD)
        return
    if person := _make_way_for(client, account):
        _take_over(client, person)
        return
    user.account = account.id
    _enter(client, nicks.nearest_free(client, account.nick))
    send_welcome(client)
    catch_up(client)
    if not server.moderator.returned(user, ""):
        _arrive(client)
    _confirm_account(client)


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
    _confirm_account(client)
    channel = server.channel_for(user, user.room)
    is_shut_out = channel is not None and refusal_of_modes(user, channel, "") is not None
    if not server.moderator.returned(user, "" if is_shut_out else user.room):
        _arrive(client)


def log_in(client: Client, account: Account) -> None:
    """For someone who has been welcomed already, and is logged in to no account."""
    server, user = client.server, client.user
    if person := _make_way_for(client, account):
        _take_over(client, person)
        return
    server.set_account(user, account.id)
    old_nick = user.nick
    may_rename = account.nick != old_nick and not server.moderator.has_seat(user)
    if may_rename and nicks.objection(client, account.nick) is None:
        server.rename(user, account.nick)
        server.moderator.renamed(user, old_nick)
    server.moderator.returned(user, "")


def _make_way_for(client: Client, account: Account) -> User | None:
    """Recall its language and free its name. Returns its person, if they are on the server."""
    server, application = client.server, client.application
    person = server.sessions.person_of(account.id)
    if account.language in server.languages:
        (person or client.user).language = application.language or account.language
    holder = server.find(account.nick)
    if holder is not None and holder is not client.user:
        server.reclaim_name(holder)
    application.reservation = ""
    return person


def _confirm_account(client: Client) -> None:
    with suppress(AccountError):
        account = client.server.accounts.get(client.user.account)
        client.inform(answers.logged_in(account))


def _is_banned(client: Client) -> bool:
    if client.server.address_limits.is_banned(client.address):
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
    is_newcomer = not client.is_registered
    if not is_newcomer:
        for channel in guest.channels.values():
            client.show(server.line(guest, "PART", channel.name))
        client.show(server.line(guest, "NICK", person.nick))
    server.transfer(client, person)
    person.charge(limits.LINES_PER_RETURN)
    if is_newcomer:
        person.language = client.application.language or person.language
        client.registered()
        send_welcome(client)
    for channel in person.channels.values():
        client.show(server.line(person, "JOIN", channel.name))
        client.describe(channel)
    is_up_to_date = catch_up(client, last_seen)
    if is_newcomer:
        _confirm_account(client)
    client.flush_free()  # or a page that reloads would wait many seconds to be heard
    server.drop(guest, "Logged in")
    server.moderator.came_back(person, was_away, is_up_to_date)
