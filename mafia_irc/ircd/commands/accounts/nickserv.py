"""NickServ, for those who have the habit. It is nobody: what is sent to it goes no further."""

from unicodedata import normalize

from mafia_irc.ircd.accounts.answers import Action, Answer
from mafia_irc.ircd.accounts.safeguards import NICKSERV
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.accounts import petitions
from mafia_irc.ircd.commands.table import command
from mafia_irc.ircd.display import only_text
from mafia_irc.ircd.interface import Person, Petition
from mafia_irc.ircd.message import Message
from mafia_irc.ircd.replies import N_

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


@command("NICKSERV [text]")
@command("NS [text]")
def nickserv(client: Client, message: Message) -> None:
    obey(client, " ".join(message.params))


def obey(client: Client, text: str) -> None:
    action, arguments = _read(text)
    if action is None:
        usages = ", ".join(map(client.translate, _USAGES.values()))
        _say(client, client.translate(N_("Type it like this: {usage}"), usage=usages))
        return

    def tell(person: Person, answer: Answer) -> None:
        _say(client, client.word(answer))
        if answer.event["type"] == "account":
            client.inform(answer)

    usage = f"/msg {NICKSERV} {client.translate(_USAGES[action])}"
    petitions.hear(client, Petition(action, arguments, usage), tell)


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
