"""A line typed by hand, at netcat or into the page: talk, a command, or a slash form."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.messages import act_on
from mafia_irc.ircd.commands.modes import modes_seen_by
from mafia_irc.ircd.commands.operators import become_operator
from mafia_irc.ircd.commands.queries import listed_channels
from mafia_irc.ircd.commands.registry import command, dispatch
from mafia_irc.ircd.display import as_meant
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.typed import ACTION, TURN_TAG, Form, Kind, Typed, classify
from mafia_irc.ircd.wire.message import NO_TAGS, Message
from mafia_irc.people.names import fold_channel
from mafia_irc.translatable import N_

_NOWHERE = N_("You are not in a channel. Type /list to see them, and /join #NAME to enter one.")


class Entry(NamedTuple):
    """Sender has typed a line, and into which channel's window if they have windows."""

    client: Client
    window: str | None = None
    tags: Mapping[str, str] = NO_TAGS

    def say(self, targets: list[str], text: str) -> None:
        recognise = self.client.server.moderator.recognise
        typed = classify("TYPED", targets, text, self.tags.get(TURN_TAG), recognise)
        act_on(self.client, Message("TYPED", (), self.tags), targets, typed)

    def say_here(self, text: str) -> None:
        if home := self.window or _home(self.client):
            self.say([home], text)
        else:
            self.order(text.removeprefix(ACTION).strip("\x01"), unless=Form.BARE)

    def order(self, text: str, unless: Form | None = None) -> None:
        order = self.client.server.moderator.recognise(None, text)
        if order is None or order.form is unless:
            self.client.tell(_NOWHERE)
        else:
            typed = Typed(Kind.COMMAND, self.window, text, order, self.tags.get(TURN_TAG))
            act_on(self.client, Message("TYPED", (), self.tags), (), typed)


@command("TYPED channel [text]", is_talk=True)
def typed_(client: Client, message: Message) -> None:
    window = message.params[0] if message.params[0].startswith("#") else None
    interpret(Entry(client, window, message.tags), as_meant(message.optional(1)))


def interpret(entry: Entry, text: str) -> None:
    keyword, rest = split_keyword(text)
    if keyword in _SLASH_COMMANDS:
        _SLASH_COMMANDS[keyword](entry, rest)
    elif keyword.startswith("/"):
        entry.order("/" + text[1:])
    elif text:
        entry.say_here(text)


def split_keyword(text: str) -> tuple[str, str]:
    word, rest = _split(text)
    return normalize("NFKC", word).lower(), rest


def _split(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first, "".join(rest)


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


def _usage(client: Client, usage: str) -> None:
    client.tell(N_("Type it like this: {usage}"), usage=client.translate(usage))


def _nick(entry: Entry, rest: str) -> None:
    client = entry.client
    if rest:
        dispatch(client, Message("NICK", [rest]))
    else:
        _usage(client, N_("/nick NAME"))


def _join(entry: Entry, rest: str) -> None:
    client = entry.client
    word, key = _split(rest)
    name = _channel_name(word)
    if not word and client.server.is_moderated:
        entry.order("/join")  # it has a command of that name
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


def _part(entry: Entry, rest: str) -> None:
    client = entry.client
    word, reason = _split(rest)
    if word.startswith(("#", "＃")):
        dispatch(client, Message("PART", [_channel_name(word), reason]))
    elif name := _last_joined(client):
        dispatch(client, Message("PART", [name, rest]))
    else:
        client.tell(_NOWHERE)


def _msg(entry: Entry, rest: str) -> None:
    client = entry.client
    target, text = _split(rest)
    if text:
        entry.say(lookup.targets(entry.client, target), text)
    else:
        _usage(client, N_("/msg NAME TEXT"))


def _me(entry: Entry, rest: str) -> None:
    if rest:
        entry.say_here(f"{ACTION}{rest}\x01")
    else:
        _usage(entry.client, N_("/me TEXT"))


def _who(entry: Entry, rest: str) -> None:
    client = entry.client
    name = _channel_name(rest) if rest else entry.window or _last_joined(client)
    if name is None:
        client.tell(_NOWHERE)
        return
    channel = lookup.channel_named(client, name)
    if not channel.is_visible_to(client.user):
        raise Rejection(replies.NO_SUCH_CHANNEL, channel=name)
    names = ", ".join(member.nick for member in channel.members_seen_by(client.user))
    client.tell(N_("In {channel}: {names}"), channel=channel.name, names=names)


def _list(entry: Entry, rest: str) -> None:
    client = entry.client
    is_empty = True
    for channel in listed_channels(client, lookup.targets(client, rest) if rest else []):
        topic, is_empty = client.server.topic_seen_by(client.user, channel), False
        client.notice(f"{channel.name} ({channel.size}) {topic.text if topic else ''}".strip())
    if is_empty:
        client.tell(N_("There are no channels to show."))


def _oper(entry: Entry, rest: str) -> None:
    client = entry.client
    name, password = _split(rest)

    async def ask() -> None:
        """In words, since the page takes 464 for the server's password and shows no 381."""
        try:
            await become_operator(client, name, password)
        except Rejection as rejection:
            client.tell(rejection.reply.english, **rejection.values)
        else:
            if not client.is_plain:
                client.tell(replies.NOW_OPERATOR.english)

    if password:
        client.wait_for(ask())
    else:
        _usage(client, N_("/oper NAME PASSWORD"))


def _mode(entry: Entry, rest: str) -> None:
    name, changes = _channel_and_rest(entry, rest)
    dispatch(entry.client, Message("MODE", [name, *changes.split()]))
    channel = lookup.channel_named(entry.client, name)
    modes = " ".join(modes_seen_by(entry.client, channel))
    entry.client.tell(N_("The modes of {channel} are {modes}."), channel=channel.name, modes=modes)


def _topic(entry: Entry, rest: str) -> None:
    name, text = _channel_and_rest(entry, rest)
    if text:
        dispatch(entry.client, Message("TOPIC", [name, text]))
    else:
        _usage(entry.client, N_("/topic TEXT"))


def _channel_and_rest(entry: Entry, text: str) -> tuple[str, str]:
    """The one that it begins by naming, or else the one that they are in."""
    word, rest = _split(text)
    if word.startswith(("#", "＃")):
        return _channel_name(word), rest
    return entry.window or _last_joined(entry.client) or "#", text


def _quit(entry: Entry, rest: str) -> None:
    dispatch(entry.client, Message("QUIT", [rest]))


_SLASH_COMMANDS: dict[str, Callable[[Entry, str], None]] = {
    "/nick": _nick,
    "/join": _join,
    "/part": _part,
    "/msg": _msg,
    "/me": _me,
    "/who": _who,
    "/list": _list,
    "/oper": _oper,
    "/mode": _mode,
    "/topic": _topic,
    "/quit": _quit,
}
