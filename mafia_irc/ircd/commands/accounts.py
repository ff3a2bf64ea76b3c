"""What each request about an account does, whichever way it came. Refusals are `AccountError`.

The game goes on while a password is hashed, so what was checked before is checked again after.
"""

from mafia_irc.faults import log
from mafia_irc.ircd.backlog import Backlog
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import arrival, forgetting
from mafia_irc.ircd.model import Arrival
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError, Answer
from mafia_irc.people.player import Identity
from mafia_irc.people.registrar import one_time_password
from mafia_irc.store.accounts import Account
from mafia_irc.store.errors import StorageError


async def register(client: Client, password: str) -> Answer:
    server, user = client.server, client.user
    check_logged_out(client)
    if not server.settings.registration:
        raise AccountError(answers.CLOSED)
    account = await server.accounts.create(client, user, password)
    server.sessions.remember(user)
    user.backlog = user.backlog or Backlog()
    user.wait_for_disk()
    say_logged_in(client, account)
    server.moderator.registered(user)
    return answers.registered(account.nick)


def check_logged_out(client: Client) -> None:
    if account := client.application.account:
        raise AccountError(answers.ALREADY_LOGGED_IN, nick=account.nick)
    if client.user.has_account:
        raise AccountError(
            answers.ALREADY_LOGGED_IN, nick=client.server.accounts.of(client.user).nick
        )


async def prove(client: Client, name: str, password: str) -> Account:
    """The first half of a login. `enter` must follow at once, if they have been welcomed."""
    accounts = client.server.accounts
    check_logged_out(client)
    account = accounts.named(name)
    _check_free_to_become(client, account)
    account = await accounts.verify(client, account, password)
    _check_free_to_become(client, account)
    accounts.check_admissible(account)
    arrival.check_may_come_back(client, account.id)
    return account


def enter(client: Client, account: Account) -> Answer:
    server = client.server
    try:
        server.sessions.log_in(client.user, client.key, account.id)
    except StorageError:
        raise AccountError(answers.NOT_SAVED) from None
    server.accounts.admit(client, account)
    client.wait_for_disk()
    arrival.come_back(client, account.id, Arrival(), account)
    return answers.logged_in(account)


async def log_in(client: Client, name: str, password: str) -> Answer:
    account = await prove(client, name, password)
    answer = enter(client, account)
    say_logged_in(client, account)
    return answer


def _check_free_to_become(client: Client, account: Account) -> None:
    if client.is_registered and not client.server.moderator.may_log_in(client.user, account.id):
        raise AccountError(answers.IN_GAME)


def log_out(client: Client) -> Answer:
    server, user = client.server, client.user
    server.accounts.of(user)
    if server.moderator.is_sequestered(user):
        raise AccountError(answers.IN_GAME)
    if client.key:
        try:
            server.sessions.end(client.key, user)
        except StorageError:
            raise AccountError(answers.NOT_SAVED) from None
    client.wait_for_disk()
    client.numeric("901", user.prefix, client.word(answers.LOGGED_OUT))
    arrival.start_afresh(client)
    return answers.LOGGED_OUT


async def change_password(client: Client, old: str, new: str) -> Answer:
    server, accounts, user = client.server, client.server.accounts, client.user
    account = await accounts.verify(client, accounts.of(user), old)
    accounts.set_password(account, await accounts.hash(client, new), client.key)
    server.end_sessions(account.id, but=client)
    server.moderator.password_changed(user)
    return answers.password_changed(account.nick)


async def unregister(client: Client, password: str) -> Answer:
    """They are erased, and this connection goes on as a new guest's."""
    server, accounts, user = client.server, client.server.accounts, client.user
    account = await accounts.verify(client, accounts.of(user), password)
    if server.moderator.keeps_seat_for(account.id):
        raise AccountError(answers.IN_GAME)
    accounts.unchanged(account)
    if not server.address_limits.allows_erasure(client.address):
        raise AccountError(answers.TOO_MANY_ERASURES)

    def step_aside() -> None:
        if client in user.devices:
            client.numeric("901", user.prefix, client.word(answers.LOGGED_OUT))
            arrival.start_afresh(client)

    await forgetting.forget(server, Identity(account.id, account.nick), step_aside)
    return answers.UNREGISTERED


async def reset(client: Client, name: str) -> Answer:
    """Never with a seat in a game, or an operator could read the role that it was dealt."""
    server, accounts = client.server, client.server.accounts
    if not client.user.is_operator:
        raise AccountError(answers.NOT_OPERATOR)
    account, password = accounts.named(name), one_time_password()
    hashed = await accounts.hash(client, password)
    if server.moderator.keeps_seat_for(account.id):
        raise AccountError(answers.ACCOUNT_IN_GAME, nick=account.nick)
    accounts.set_password(account, hashed, client.key, logins=1)
    server.end_sessions(account.id, but=client)
    server.sessions.forget_room(account.id)
    server.moderator.was_reset(account.id)
    client.user.wait_for_disk()
    log.info("{nick} reset the password of {name}", nick=client.user.nick, name=account.nick)
    return answers.password_reset(account.nick, password)


def say_logged_in(client: Client, account: Account) -> None:
    text = client.word(answers.logged_in(account))
    client.numeric("900", client.user.prefix or "*", account.nick, text)
