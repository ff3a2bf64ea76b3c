"""What can be asked about an account, and the answers, whichever way it was asked."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from mafia_irc import limits
from mafia_irc.store.accounts import Account
from mafia_irc.translatable import N_


class Action(Enum):
    REGISTER = auto()
    LOGIN = auto()
    LOGOUT = auto()
    PASSWORD = auto()
    UNREGISTER = auto()
    RESET = auto()


class Answer(NamedTuple):
    """A sentence of the catalogue, and the same as an event."""

    english: str
    values: Mapping[str, object]
    event: Mapping[str, object]


class AccountError(Exception):
    def __init__(self, why: Answer, **values: object) -> None:
        self.answer = why._replace(values={**why.values, **values})


def _standing(english: str, name: str | None) -> Answer:
    return Answer(english, {"nick": name}, {"type": "account", "name": name})


def registered(nick: str) -> Answer:
    english = N_("The name {nick} is yours. There is no email, so do not lose the password.")
    return _standing(english, nick)


def logged_in(account: Account) -> Answer:
    if account.logins_left is None:
        return _standing(N_("You are logged in as {nick}."), account.nick)
    english = N_("You are logged in as {nick}. That password will not work again, so change it.")
    return _standing(english, account.nick)


def password_changed(nick: str) -> Answer:
    return _standing(N_("The password is changed, and your other devices are logged out."), nick)


def password_reset(nick: str, password: str) -> Answer:
    english = N_("{nick} can log in once with this password, and should then change it: {password}")
    values = {"nick": nick, "password": password}
    return Answer(english, values, {"type": "reset", **values})


LOGGED_OUT = _standing(N_("You are logged out."), None)
UNREGISTERED = _standing(N_("Your account, name, talk and addresses are erased."), None)


def _error(code: str, english: str, **values: object) -> Answer:
    return Answer(english, values, {"type": "error", "code": code})


MISUSED = _error("bad_argument", N_("Type it like this: {usage}"))
UNQUOTED = _error("bad_argument", N_('Put a password that has spaces in quotes: "like this one".'))
NAME_IN_PASSWORD = _error(
    "bad_argument", N_("Give the password alone: it registers the name that you have.")
)
MORE_THAN_A_PASSWORD = _error(
    "bad_argument",
    N_("Is all of that the password, or only a part? Give it once and alone, or all in quotes."),
)
TOO_SHORT = _error(
    "bad_password",
    N_("That password is too short: it needs {limit} characters or more."),
    limit=limits.SHORTEST_PASSWORD,
)
TOO_LONG = _error(
    "bad_password",
    N_("That password is too long: it must fit in {limit} bytes."),
    limit=limits.PASSWORD_BYTES,
)
UNTYPABLE = _error("bad_password", N_("A password cannot hold control characters."))
WRONG_PASSWORD = _error("wrong_password", N_("That is not the password."))
SPENT_PASSWORD = _error(
    "wrong_password", N_("That password was good for one login. Ask an operator for another.")
)
WRONG_AGAIN = _error(
    "too_many_guesses", N_("That is not the password, and too many wrong ones have been tried.")
)
TOO_MANY_GUESSES = _error(
    "too_many_guesses", N_("Too many wrong guesses. Wait a minute and try again.")
)
NO_SUCH_ACCOUNT = _error("no_such_account", N_("Nobody has registered that name."))
NAME_TAKEN = _error("name_taken", N_("That name is registered already. Log in, or take another."))
ALREADY_LOGGED_IN = _error("logged_in", N_("You are already logged in as {nick}."))
NOT_LOGGED_IN = _error("not_logged_in", N_("You are not logged in."))
CLOSED = _error("registration_closed", N_("This server takes no new accounts."))
FULL = _error(
    "too_many_accounts",
    N_("This server has reached its limit of {limit} accounts."),
    limit=limits.ACCOUNTS,
)
TOO_MANY_FROM_ADDRESS = _error(
    "too_many_accounts",
    N_("Your address has registered {limit} names in a day. Try again tomorrow."),
    limit=limits.ACCOUNTS_PER_ADDRESS,
)
TOO_MANY_ERASURES = _error(
    "too_many_accounts",
    N_("Your address has erased too many accounts. Try again in a few minutes."),
)
TOO_MANY_CONNECTIONS = _error(
    "too_many_connections",
    N_("You have {limit} connections already, which is the most. Close one first."),
    limit=limits.CONNECTIONS_PER_PLAYER,
)
IN_GAME = _error("in_game", N_("You are in a game. Try again when it is over."))
ACCOUNT_IN_GAME = _error("in_game", N_("{nick} has a seat in a running game. Wait for its end."))
BANNED = _error("banned", N_("You are banned from this server."))
NOT_OPERATOR = _error("not_operator", N_("Only a server operator can do that."))
NOT_SAVED = _error("storage", N_("Accounts cannot be read or saved right now. Try again shortly."))
