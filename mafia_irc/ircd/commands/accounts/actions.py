"""What each request about an account does, whichever way it came. Refusals are `AccountError`.

The game goes on while a password is hashed, so what was checked before is checked again after.
"""

from mafia_irc.faults import log
from mafia_irc.ircd.accounts import answers
from mafia_irc.ircd.accounts.answers import AccountError, Answer
from mafia_irc.ircd.accounts.registrar import one_time_password
from mafia_irc.ircd.accounts.storage import Account
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import arrival
from mafia_irc.people.names import fold_name


async def register(client: Client, password: str) -> Answer:
    server, user = client.server, client.user
    check_logged_out(client)
    if not server.settings.registration:
        raise AccountError(answers.CLOSED)
    account = await server.accounts.create(client, user.nick, password, user.language)
    server.set_account(user, account.id)
    _say_logged_in(client, account)
    return answers.registered(account.nick)


def check_logged_out(client: Client) -> None:
    if account := client.application.account:
        raise AccountError(answers.ALREADY_LOGGED_IN, nick=account.nick)
    if client.user.account is not None:
        nick = client.server.accounts.get(client.user.account).nick
        raise AccountError(answers.ALREADY_LOGGED_IN, nick=nick)


async def prove(client: Client, name: str, password: str) -> Account:
    """The first half of a login. `enter` must follow at once, if they have been welcomed."""
    accounts = client.server.accounts
    check_logged_out(client)
    account = accounts.named(name)
    _check_free_to_become(client, account)
    account = await accounts.verify(client, account, password)
    _check_free_to_become(client, account)
    accounts.check_admissible(account)
    _say_logged_in(client, account)
    return account


def enter(client: Client, account: Account) -> Answer:
    client.server.accounts.admit(client, account)
    arrival.log_in(client, account)
    return answers.logged_in(account)


async def log_in(client: Client, name: str, password: str) -> Answer:
    return enter(client, await prove(client, name, password))


def _check_free_to_become(client: Client, account: Account) -> None:
    """A player stays who they are, but one who came by the seat's key may add its account."""
    server, user = client.server, client.user
    if client.is_registered and server.moderator.has_seat(user):
        is_namesake = fold_name(user.nick) == fold_name(account.nick)
        if not is_namesake or server.sessions.person_of(account.id):
            raise AccountError(answers.IN_GAME)


def log_out(client: Client) -> Answer:
    server = client.server
    server.accounts.get(client.user.account)
    if server.moderator.is_sequestered(client.user):
        raise AccountError(answers.IN_GAME)
    _leave_account(client)
    return answers.LOGGED_OUT


async def change_password(client: Client, old: str, new: str) -> Answer:
    server, accounts = client.server, client.server.accounts
    account = await accounts.verify(client, accounts.get(client.user.account), old)
    accounts.set_password(account, await accounts.hash(client, new))
    server.end_sessions(account.id, but=client)
    return answers.password_changed(account.nick)


async def unregister(client: Client, password: str) -> Answer:
    server, accounts = client.server, client.server.accounts
    account = await accounts.verify(client, accounts.get(client.user.account), password)
    if server.moderator.keeps_seat_for(account.id):
        raise AccountError(answers.IN_GAME)
    accounts.remove(account)
    server.end_sessions(account.id, but=client)
    _leave_account(client)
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
    accounts.set_password(account, hashed, logins=1)
    server.end_sessions(account.id, but=client)
    log.info("{nick} reset the password of {name}", nick=client.user.nick, name=account.nick)
    return answers.password_reset(account.nick, password)


def _leave_account(client: Client) -> None:
    client.server.set_account(client.user, None)
    client.numeric("901", client.user.prefix, client.word(answers.LOGGED_OUT))
    client.server.reclaim_name(client.user)


def _say_logged_in(client: Client, account: Account) -> None:
    text = client.word(answers.logged_in(account))
    client.numeric("900", client.user.prefix or "*", account.nick, text)
