"""A request about an account as someone typed it, to the moderator or to NickServ.

NickServ is for those who have the habit. It is nobody: what is sent to it goes no further.
"""

from collections.abc import Callable
from unicodedata import normalize

from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import accounts
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.display import only_text
from mafia_irc.ircd.wire.message import Message
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError, Action, Answer
from mafia_irc.people.names import fold_name
from mafia_irc.people.new_passwords import new_password
from mafia_irc.people.safeguards import NICKSERV
from mafia_irc.people.typed_passwords import pieces
from mafia_irc.translatable import N_

_AROUND_A_NAME = "@,:\"'“”‘’"
_WORDS_IN_A_NAME = 3
_USAGES = {
    Action.REGISTER: N_("REGISTER PASSWORD"),
    Action.LOGIN: N_("IDENTIFY [NAME] PASSWORD"),
    Action.LOGOUT: "LOGOUT",
    Action.PASSWORD: N_("PASSWORD OLD NEW"),
    Action.UNREGISTER: N_("UNREGISTER PASSWORD"),
    Action.RESET: N_("RESET NAME"),
}
_ACTIONS = {action.name: action for action in Action} | {
    "IDENTIFY": Action.LOGIN,
    "ID": Action.LOGIN,
}


@command("NICKSERV [text]", is_talk=True)
@command("NS [text]", is_talk=True)
def nickserv(client: Client, message: Message) -> None:
    obey(client, " ".join(message.params))


def obey(client: Client, text: str) -> None:
    action, arguments = _read(text)
    if action is None:
        usages = ", ".join(map(client.translate, _USAGES.values()))
        _say(client, client.translate(N_("Type it like this: {usage}"), usage=usages))
        return

    def tell(answer: Answer) -> None:
        _say(client, client.word(answer))
        if answer.event["type"] == "account":
            client.inform(answer)

    usage = f"/msg {NICKSERV} {client.translate(_USAGES[action])}"
    ask(client, action, arguments, usage, tell)


def echo_of(text: str) -> str:
    """What its writer may be shown of it."""
    action, _arguments = _read(text)
    return f"{text.split()[0]} …" if action else "…"


def _read(text: str) -> tuple[Action | None, str]:
    word, arguments, *_none = *only_text(text).split(maxsplit=1), "", ""
    return _ACTIONS.get(normalize("NFKC", word).upper()), arguments.strip()


def _say(client: Client, text: str) -> None:
    server = client.server
    client.show(server.line(server.stand_in(NICKSERV), "NOTICE", client.user.nick, text))


def ask(
    client: Client, action: Action, text: str, usage: str, tell: Callable[[Answer], None]
) -> None:
    """`usage` is how it should have been typed. The client's later lines wait for `tell`."""

    async def settle() -> None:
        try:
            answer = await _carry_out(client, action, text, usage)
        except AccountError as error:
            answer = error.answer
        tell(answer)

    client.wait_for(settle())


async def _carry_out(client: Client, action: Action, text: str, usage: str) -> Answer:
    match action, pieces(text):
        case Action.REGISTER, [_, *_]:
            return await accounts.register(client, new_password(text, client.user.nick))
        case Action.LOGIN, words if logins := _logins(client, words):
            return await _log_in_by_any(client, logins)
        case Action.LOGOUT, _:
            return accounts.log_out(client)
        case Action.PASSWORD, [old, new]:
            return await accounts.change_password(client, old, new)
        case Action.PASSWORD, [_, _, _, *_]:
            raise AccountError(answers.UNQUOTED)
        case Action.UNREGISTER, [_, *_]:
            return await accounts.unregister(client, text)
        case Action.RESET, [name]:
            return await accounts.reset(client, _name([name]))
    raise AccountError(answers.MISUSED, usage=usage)


def _logins(client: Client, words: list[str]) -> list[tuple[str, str]]:
    """Each name and password that the words could be.

    The name may be left out if it is their own, or the one that they were refused. That comes
    first, since anyone can register the first word of someone else's password. It may be typed
    with spaces, as it was on the page, which made underscores of them.
    """
    if not words:
        return []
    find, own = client.server.accounts.find, client.application.account_name or client.user.nick
    named = [
        (_name(words[:count]), " ".join(words[count:]))
        for count in range(1, min(len(words), _WORDS_IN_A_NAME + 1))
    ]
    logins = [login for login in named if find(login[0])]
    if fold_name(_name(words[:1])) != fold_name(own) and find(own):
        logins.insert(0, (own, " ".join(words)))
    return logins or named[:1]


def _name(words: list[str]) -> str:
    return "_".join(" ".join(words).strip(_AROUND_A_NAME).split())


async def _log_in_by_any(client: Client, logins: list[tuple[str, str]]) -> Answer:
    """Of several refusals, a wrong password says least."""
    refusals = []
    for name, password in logins:
        try:
            return await accounts.log_in(client, name, password)
        except AccountError as error:
            refusals.append(error.answer)
    raise AccountError(min(refusals, key=lambda answer: answer == answers.WRONG_PASSWORD))
