"""A request about an account as someone typed it, to the moderator or to NickServ."""

from collections.abc import Callable

from mafia_irc.ircd.accounts import answers
from mafia_irc.ircd.accounts.answers import AccountError, Action, Answer
from mafia_irc.ircd.accounts.new_passwords import new_password
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.accounts import actions
from mafia_irc.ircd.interface import Person, Petition
from mafia_irc.people.names import fold_name
from mafia_irc.people.typed_passwords import pieces

_AROUND_A_NAME = "@,:\"'“”‘’"


def hear(client: Client, petition: Petition, tell: Callable[[Person, Answer], None]) -> None:
    async def settle() -> None:
        try:
            answer = await _carry_out(client, petition)
        except AccountError as error:
            answer = error.answer
        tell(client.user, answer)

    client.wait_for(settle())


async def _carry_out(client: Client, petition: Petition) -> Answer:
    text = petition.arguments
    match petition.action, pieces(text):
        case Action.REGISTER, [_, *_]:
            return await actions.register(client, new_password(text, client.user.nick))
        case Action.LOGIN, words if logins := _logins(client, words):
            return await _log_in_by_any(client, logins)
        case Action.LOGOUT, _:
            return actions.log_out(client)
        case Action.PASSWORD, [old, new]:
            return await actions.change_password(client, old, new)
        case Action.PASSWORD, [_, _, _, *_]:
            raise AccountError(answers.UNQUOTED)
        case Action.UNREGISTER, [_, *_]:
            return await actions.unregister(client, text)
        case Action.RESET, [name]:
            return await actions.reset(client, name.strip(_AROUND_A_NAME))
    raise AccountError(answers.MISUSED, usage=petition.usage)


def _logins(client: Client, words: list[str]) -> list[tuple[str, str]]:
    """Each name and password that the words could be.

    The name may be left out if it is their own, or the one that they were refused. That comes
    first, since anyone can register the first word of someone else's password.
    """
    if not words:
        return []
    accounts, own = client.server.accounts, client.application.account_name or client.user.nick
    name, logins = words[0].strip(_AROUND_A_NAME), []
    if fold_name(name) != fold_name(own) and accounts.find(own):
        logins.append((own, " ".join(words)))
    if len(words) > 1 and (accounts.find(name) or not logins):
        logins.append((name, " ".join(words[1:])))
    return logins


async def _log_in_by_any(client: Client, logins: list[tuple[str, str]]) -> Answer:
    """Of several refusals, a wrong password says least."""
    refusals = []
    for name, password in logins:
        try:
            return await actions.log_in(client, name, password)
        except AccountError as error:
            refusals.append(error.answer)
    raise AccountError(min(refusals, key=lambda answer: answer == answers.WRONG_PASSWORD))
