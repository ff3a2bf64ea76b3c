"""Questions about people and channels: NAMES, LIST, WHO, WHOIS, ISON and USERHOST."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.model import Channel, User
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.wire.message import Message, cut
from mafia_irc.people.names import Mask, fold_name

T = TypeVar("T")

_COMPARISON = re.compile(r"([CT]?)([<>])([0-9]{1,9})", re.IGNORECASE)
_USERHOST_NICKS = 5


def _capped(client: Client, name: str, found: Iterable[T]) -> Iterator[T]:
    rest = iter(found)
    yield from islice(rest, limits.LISTED)
    if next(rest, None) is not None:
        client.reply(replies.TOO_MANY_MATCHES, command=name, limit=limits.LISTED)


@command("NAMES [channels]")
def names(client: Client, message: Message) -> None:
    asked = message.optional(0) or "*"
    for name in lookup.targets(client, asked):
        channel = client.server.channel_for(client.user, name)
        if channel is not None and channel.is_visible_to(client.user):
            client.user.charge_for_crowd(len(channel.members))
            client.send_members(channel)
    client.numeric("366", cut(asked, limits.TEXT_BYTES), replies.END_OF_NAMES)


@command("LIST [channels] [conditions]")
def list_(client: Client, message: Message) -> None:
    terms = [
        term for param in message.params[:2] if param for term in lookup.targets(client, param)
    ]
    client.numeric("321", "Channel", "Users  Name")
    for channel in listed_channels(client, terms):
        topic = client.server.topic_seen_by(client.user, channel)
        client.numeric("322", channel.name, str(channel.size), topic.text if topic else "")
    client.numeric("323", "End of /LIST")


def listed_channels(client: Client, terms: list[str]) -> Iterator[Channel]:
    """Those that fit any of the masks, none that start with `!`, and every comparison."""
    wanted, unwanted, comparisons = [], [], []
    for term in terms:
        if comparison := _COMPARISON.fullmatch(term):
            comparisons.append(comparison)
        elif term.startswith("!"):
            unwanted.append(Mask(term[1:]))
        else:
            wanted.append(Mask(term))
    client.user.charge_for_crowd(len(client.server.channels) * max(1, len(terms)))
    found = (
        channel
        for folded, channel in client.server.channels.items()
        if channel.is_visible_to(client.user)
        and (not wanted or any(mask.fits(folded) for mask in wanted))
        and not any(mask.fits(folded) for mask in unwanted)
        and all(_meets(client, channel, comparison) for comparison in comparisons)
    )
    return _capped(client, "LIST", found)


def _meets(client: Client, channel: Channel, comparison: re.Match[str]) -> bool:
    subject, operator, bound = comparison.groups()
    now = client.server.wall_clock()
    if not subject:
        value: float = channel.size
    elif subject.upper() == "C":
        value = (now - channel.created) / 60
    elif topic := client.server.topic_seen_by(client.user, channel):
        value = (now - topic.time) / 60
    else:
        return False
    return value < int(bound) if operator == "<" else value > int(bound)


def _real_name(client: Client, user: User) -> str:
    return user.real_name if client.server.carries_text(user, client.user) else user.nick


@command("WHO [mask]")
def who(client: Client, message: Message) -> None:
    server = client.server
    mask = cut(message.optional(0), limits.MASK_BYTES) or "*"
    channel = server.channel_for(client.user, mask)
    found = _matching(client, mask) if channel is None else channel.members_seen_by(client.user)
    for user in _capped(client, "WHO", found):
        flags = ("G" if user.away_text else "H") + "*" * ("o" in user.modes)
        flags += (client.marks(channel, user) if channel else "") + "B" * ("B" in user.modes)
        where = [channel.name if channel else "*", user.user_name, user.host, server.settings.name]
        client.numeric("352", *where, user.nick, flags, f"0 {_real_name(client, user)}")
    client.numeric("315", mask, "End of WHO list")


def _matching(client: Client, mask: str) -> list[User]:
    """Masks match names alone: matching real names would let them be read letter by letter."""
    server = client.server
    if "*" not in mask and "?" not in mask:
        return _named(client, [mask])
    client.user.charge_for_crowd(len(server.users))
    known = {client.user, *client.user.neighbours()}
    regulars, wanted = server.regulars_seen_by(client.user), Mask(mask)
    found = (user for user in server.users.matching(wanted) if fold_name(user.nick) not in regulars)
    return [
        *(user for user in found if "i" not in user.modes or user in known),
        *(user for name, user in regulars.items() if wanted.fits(name)),
    ]


def _named(client: Client, nicks: Iterable[str]) -> list[User]:
    regulars = client.server.regulars_seen_by(client.user)
    found = (regulars.get(fold_name(nick)) or client.server.find(nick) for nick in nicks)
    return list(dict.fromkeys(user for user in found if user is not None))


@command("WHOIS nick [nick]", when_missing=replies.NO_NICK)
def whois(client: Client, message: Message) -> None:
    server = client.server
    *asked_of, nick = message.params[:2]
    for name in asked_of:
        if fold_name(name) != fold_name(server.settings.name) and not _named(client, [name]):
            raise Rejection(replies.NO_SUCH_SERVER, server=name)
    with client.answering_rejections():
        _describe(client, *_named(client, [nick]) or [lookup.user_named(client, nick)])
    client.numeric("318", cut(nick, limits.MASK_BYTES), "End of /WHOIS list")


def _describe(client: Client, user: User) -> None:
    server, asker = client.server, client.user
    client.numeric("311", user.nick, user.user_name, user.host, "*", _real_name(client, user))
    if not user.is_bot:
        channels = (
            client.marks(channel, user) + channel.name
            for channel in user.channels.values()
            if not channel.is_hidden
            and channel.is_visible_to(asker)
            and ("i" not in user.modes or asker in channel.members)
        )
        client.send_words("319", [user.nick], channels)
    client.numeric("312", user.nick, server.settings.name, "mafia-irc")
    if user.away_text:
        client.numeric("301", user.nick, server.away_text(user, asker))
    if account := server.accounts.name_of(user):
        client.numeric("330", user.nick, account, "is logged in as")
    if "o" in user.modes:
        client.numeric("313", user.nick, "is an IRC operator")
    if "B" in user.modes:
        client.numeric("335", user.nick, "is a bot")


def _present(client: Client, message: Message) -> list[User]:
    return _named(client, " ".join(message.params).split())


@command("ISON nick [nick]")
def ison(client: Client, message: Message) -> None:
    client.numeric("303", " ".join(user.nick for user in _present(client, message)))


@command("USERHOST nick [nick]")
def userhost(client: Client, message: Message) -> None:
    entries = (
        f"{user.nick}{'*' * ('o' in user.modes)}={'-' if user.away_text else '+'}"
        f"{user.user_name}@{user.host}"
        for user in _present(client, message)[:_USERHOST_NICKS]
    )
    client.numeric("302", " ".join(entries))
