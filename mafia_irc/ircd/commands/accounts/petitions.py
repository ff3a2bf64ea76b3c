"""A request about an account as someone typed it, to the moderator or to NickServ."""

import shlex
from collections.abc import Callable

from mafia_irc.ircd.accounts import answers
from mafia_irc.ircd.accounts.answers import AccountError, Action, Answer
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.accounts import actions
from mafia_irc.ircd.interface import Person, Petition
from mafia_irc.people.names import fold_name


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
    match petition.action, text.split():
        case Action.REGISTER, [name, _, *_] if fold_name(name) == fold_name(client.user.nick):
            raise AccountError(answers.NAME_IN_PASSWORD)
        case Action.REGISTER, [_, *_]:
            return await actions.register(client, text)
        case Action.LOGIN, [name, *password] if password:
            return await actions.log_in(client, name, " ".join(password))
        case Action.LOGOUT, _:
            return actions.log_out(client)
        case Action.PASSWORD, [old, new]:
            return await actions.change_password(client, old, new)
        case Action.PASSWORD, [_, _, _, *_]:
            return await actions.change_password(client, *_quoted_pair(text))
        case Action.UNREGISTER, [_, *_]:
            return await actions.unregister(client, text)
        case Action.RESET, [name]:
            return await actions.reset(client, name)
    raise AccountError(answers.MISUSED, usage=petition.usage)


def _quoted_pair(text: str) -> tuple[str, str]:
    words = shlex.shlex(text.replace("“", '"').replace("”", '"'), posix=True)
    words.whitespace_split, words.quotes, words.commenters, words.escape = True, '"', "", ""
    try:
        old, new = words
    except ValueError:
        raise AccountError(answers.UNQUOTED) from None
    return old, new
