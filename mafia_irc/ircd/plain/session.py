"""What a person at netcat types."""

import secrets
from collections.abc import Callable
from unicodedata import normalize

from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import dispatch, lookup
from mafia_irc.ircd.commands.queries import listed_channels
from mafia_irc.ircd.commands.registration import accepts_password, propose_nick, register
from mafia_irc.ircd.links.display import ACTION, only_text
from mafia_irc.ircd.message import Message, room_for_text, wrap
from mafia_irc.ircd.names import fold_channel
from mafia_irc.ircd.replies import N_, Rejection

NAME_PROMPT = N_("Type your name and press Enter.")
_NOWHERE = N_("You are not in a channel. Type /list to see them, and /join #NAME to enter one.")
_REJOIN = {mark + word for mark in "!/" for word in ("rejoin", "복귀", "재접속")}


def _split(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first, "".join(rest)


def _keyword(word: str) -> str:
    return normalize("NFKC", word).lower()


class PlainSession:
    __slots__ = ("_client", "_held_command")

    def __init__(self, client: Client) -> None:
        self._client = client
        self._held_command = ""
        """Typed in place of a name, and obeyed once they are in."""

    def typed(self, line: str) -> None:
        client = self._client
        text = only_text(line).strip()
        if not text:
            return
        word, rest = _split(text)
        keyword = _keyword(word)
        if not client.is_registered and keyword != "/quit":
            self._answer_prompt(text, keyword, rest)
        elif keyword in _SLASH_COMMANDS:
            _SLASH_COMMANDS[keyword](client, rest)
        elif keyword.startswith("/"):
            client.server.moderator.obey(client.user, None, "/" + text[1:])
        else:
            _say(client, text)

    def _answer_prompt(self, text: str, keyword: str, rest: str) -> None:
        client, user = self._client, self._client.user
        if user.nick:
            if accepts_password(client, text):
                register(client, self._held_command)
        else:
            nick = rest if keyword == "/nick" else text
            self._held_command = ""
            if keyword in _REJOIN and rest and client.server.is_moderated:
                nick, self._held_command = self._guest_name(), f"/rejoin {rest}"
            if propose_nick(client, normalize("NFC", nick)) and not client.server.settings.password:
                register(client, self._held_command)
        if not client.is_registered:
            client.tell(N_("Type the server's password.") if user.nick else NAME_PROMPT)
        else:
            self._held_command = ""

    def _guest_name(self) -> str:
        while self._client.server.find(nick := f"Guest{secrets.randbelow(1_000_000)}"):
            pass
        return nick


def _home(client: Client) -> str | None:
    """Where bare text goes."""
    home = client.server.moderator.home_channel(client.user)
    return _last_joined(client) if home is None else home.name


def _last_joined(client: Client) -> str | None:
    """Never a hidden channel: nobody should speak in or leave one without naming it."""
    channels = reversed(client.user.channels.values())
    return next((channel.name for channel in channels if not channel.is_hidden), None)


def _channel_name(word: str) -> str:
    return "#" + (word[1:] if word.startswith(("#", "＃")) else word)


def _say(client: Client, text: str) -> None:
    home, moderator = _home(client), client.server.moderator
    if home is not None:
        dispatch(client, Message("PRIVMSG", [home, text]))
    elif moderator.is_command("", text):
        moderator.obey(client.user, None, text)
    else:
        client.tell(_NOWHERE)


def _usage(client: Client, usage: str) -> None:
    client.tell(N_("Type it like this: {usage}"), usage=client.translate(usage))


def _nick(client: Client, rest: str) -> None:
    if rest:
        dispatch(client, Message("NICK", [rest]))
    else:
        _usage(client, N_("/nick NAME"))


def _join(client: Client, rest: str) -> None:
    word, key = _split(rest)
    name = _channel_name(word)
    if not word and client.server.is_moderated:
        client.server.moderator.obey(client.user, None, "/join")  # it has a command of that name
    elif not word:
        _usage(client, N_("/join #CHANNEL"))
    elif (channel := client.user.channels.get(fold_channel(name))) and channel.is_hidden:
        text = N_("That does not change where your lines go. Type /msg {channel} TEXT.")
        client.tell(text, channel=channel.name)
    elif channel:
        channels = client.user.channels
        channels[fold_channel(name)] = channels.pop(fold_channel(name))  # now the last joined
        client.tell(N_("You are already in {channel}."), channel=name)
    else:
        dispatch(client, Message("JOIN", [name, key]))


def _part(client: Client, rest: str) -> None:
    word, reason = _split(rest)
    if word.startswith(("#", "＃")):
        dispatch(client, Message("PART", [_channel_name(word), reason]))
    elif name := _last_joined(client):
        dispatch(client, Message("PART", [name, rest]))
    else:
        client.tell(_NOWHERE)


def _msg(client: Client, rest: str) -> None:
    target, text = _split(rest)
    if text:
        dispatch(client, Message("PRIVMSG", [target, text]))
    else:
        _usage(client, N_("/msg NAME TEXT"))


def _me(client: Client, rest: str) -> None:
    home = _home(client)
    if not rest:
        _usage(client, N_("/me TEXT"))
    elif home is None or client.server.moderator.is_command(home, rest):
        _say(client, rest)
    else:
        room = room_for_text(client.user.prefix, "PRIVMSG", home) - len(f"{ACTION}\x01")
        for piece in wrap(rest, room):
            dispatch(client, Message("PRIVMSG", [home, f"{ACTION}{piece}\x01"]))


def _who(client: Client, rest: str) -> None:
    name = _channel_name(rest) if rest else _last_joined(client)
    if name is None:
        client.tell(_NOWHERE)
        return
    channel = lookup.channel_named(client, name)
    if not channel.is_visible_to(client.user):
        raise Rejection(replies.NO_SUCH_CHANNEL, channel=name)
    names = ", ".join(member.nick for member in channel.members_seen_by(client.user))
    client.tell(N_("In {channel}: {names}"), channel=channel.name, names=names)


def _list(client: Client, rest: str) -> None:
    is_empty = True
    for channel in listed_channels(client, lookup.targets(rest) if rest else []):
        topic, is_empty = client.server.topic_seen_by(client.user, channel), False
        client.notice(
            f"{channel.name} ({len(channel.members)}) {topic.text if topic else ''}".strip()
        )
    if is_empty:
        client.tell(N_("There are no channels to show."))


def _quit(client: Client, rest: str) -> None:
    dispatch(client, Message("QUIT", [rest]))


_SLASH_COMMANDS: dict[str, Callable[[Client, str], None]] = {
    "/nick": _nick,
    "/join": _join,
    "/part": _part,
    "/msg": _msg,
    "/me": _me,
    "/who": _who,
    "/list": _list,
    "/quit": _quit,
}
