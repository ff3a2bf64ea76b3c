"""A person at netcat: the prompts for a name and a password, and then their lines."""

from unicodedata import normalize

from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.arrival import accepts_password, register
from mafia_irc.ircd.commands.by_hand import Entry, interpret, split_keyword
from mafia_irc.ircd.commands.nicks import propose_nick
from mafia_irc.ircd.display import as_meant
from mafia_irc.ircd.typed import Form, Kind, Typed
from mafia_irc.translatable import N_

NAME_PROMPT = N_("Type your name and press Enter.")


class PlainSession:
    __slots__ = ("_client", "_held_command")

    def __init__(self, client: Client) -> None:
        self._client = client
        self._held_command: Typed | None = None
        """Typed in place of a name, and obeyed once they are in."""

    def typed(self, line: str) -> None:
        client, text = self._client, as_meant(line)
        if client.is_registered or split_keyword(text)[0] == "/quit":
            interpret(Entry(client), text)
        elif text:
            self._answer_prompt(text)

    def _answer_prompt(self, text: str) -> None:
        client, user = self._client, self._client.user
        if user.nick:
            if accepts_password(client, text):
                register(client, self._held_command)
        elif (nick := self._name_in(text)) is None:
            client.tell(N_("Commands work once you have a name."))
        elif propose_nick(client, normalize("NFC", nick)) and not client.server.settings.password:
            register(client, self._held_command)
        if not client.is_registered:
            client.tell(N_("Type the server's password.") if user.nick else NAME_PROMPT)
        else:
            self._held_command = None

    def _name_in(self, text: str) -> str | None:
        """None for a command that cannot be obeyed yet. No error may quote its password."""
        self._held_command = None
        keyword, rest = split_keyword(text)
        if keyword == "/nick":
            return rest
        order = self._client.server.moderator.recognise(None, text)
        if order and order.admits and order.arguments:
            self._held_command = Typed(Kind.COMMAND, None, text, order)
            return self._client.server.guest_name(self._client.user)
        return None if order and order.form is not Form.BARE else text
