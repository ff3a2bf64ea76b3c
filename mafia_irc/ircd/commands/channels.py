"""Membership and topics: JOIN, PART, KICK, INVITE and TOPIC."""

from itertools import cycle, zip_longest
from unicodedata import normalize

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.hooks import Ruling
from mafia_irc.ircd.model import Channel, Note, User
from mafia_irc.ircd.replies import Rejection, Reply
from mafia_irc.ircd.wire.message import Message, cut, own_words
from mafia_irc.people.names import fold_channel, is_channel


@command("JOIN channels [keys]")
def join(client: Client, message: Message) -> None:
    if message.params[0] == "0":
        for channel in list(client.user.channels.values()):
            if client.user in channel.members:  # leaving one may have closed another
                _part(client, channel, "")
        return
    keys = dict(zip_longest(message.params[0].split(","), message.optional(1).split(",")))
    for name in lookup.targets(client, message.params[0], limits.CHANNELS_PER_PERSON):
        with client.answering_rejections():
            join_channel(client, name, keys.get(name) or "")


def join_channel(client: Client, name: str, key: str) -> None:
    server, user, name = client.server, client.user, normalize("NFC", name)
    name = server.moderator.channel_meant(name)
    if not is_channel(name):
        raise Rejection(replies.BAD_CHANNEL, channel=name, limit=limits.CHANNEL_BYTES)
    if client.is_closed or fold_channel(name) in user.channels:
        return
    if len(user.channels) >= limits.CHANNELS_PER_PERSON:
        raise Rejection(replies.TOO_MANY_CHANNELS, channel=name, limit=limits.CHANNELS_PER_PERSON)
    ruling = server.moderator.may_join(user, name)
    if ruling is Ruling.DENY:
        raise Rejection(replies.JOIN_DENIED, channel=name)
    channel, is_founder = server.channel_for(user, name), False
    if channel is None:
        is_founder, channel = server.moderator.opening(name), server.open_channel(name)
    if ruling is Ruling.DEFER and (refusal := refusal_of_modes(user, channel, key)):
        server.moderator.turned_away(channel)
        raise Rejection(refusal, channel=channel.name)
    user.invitations = tuple(other for other in user.invitations if other is not channel)
    server.enter([user], channel, "@" if is_founder else "")
    server.moderator.joined(user, channel)


def refusal_of_modes(user: User, channel: Channel, key: str) -> Reply | None:
    is_invited = channel in user.invitations
    if channel.bans and channel.has_banned(user):
        return replies.BANNED_FROM_CHANNEL
    if "i" in channel.flags and not is_invited:
        return replies.INVITE_ONLY
    if channel.key and key != channel.key:
        return replies.WRONG_KEY
    if channel.limit and not is_invited and _people_in(channel) >= channel.limit:
        return replies.CHANNEL_FULL
    return None


def _people_in(channel: Channel) -> int:
    return sum(not member.is_bot for member in channel.members)


@command("PART channels [text]", takes_any_encoding=True)
def part(client: Client, message: Message) -> None:
    reason = own_words(message.optional(1))
    for name in lookup.targets(client, message.params[0], limits.CHANNELS_PER_PERSON):
        with client.answering_rejections():
            _part(client, lookup.own_channel(client, name), reason)


def _part(client: Client, channel: Channel, reason: str) -> None:
    server, user = client.server, client.user
    params = [channel.name, reason] if reason else [channel.name]
    server.announce(user, channel.members, "PART", params, [channel.name], channel)
    server.leave(user, channel)
    server.moderator.parted(user, channel)


@command("KICK channel nicks [text]")
def kick(client: Client, message: Message) -> None:
    reason = cut(message.optional(2), limits.TEXT_BYTES) or client.user.nick
    # RFC 2812 also allows a channel for each name.
    for name, nick in zip(
        cycle(message.params[0].split(",")), lookup.targets(client, message.params[1])
    ):
        # Checked for each, since one person's going may start a game.
        channel = lookup.own_channel(client, name)
        is_empowered = client.server.moderator.empowers(client.user, channel)
        lookup.check_may_manage(client, channel, needs_operator=not is_empowered)
        with client.answering_rejections():
            _kick(client, channel, lookup.member_named(client, channel, nick), reason)


def _kick(client: Client, channel: Channel, target: User, reason: str) -> None:
    server, user = client.server, client.user
    if target.is_bot:
        raise Rejection(replies.PROTECTED, nick=target.nick)
    if not server.moderator.may_kick(user, channel, target):
        raise Rejection(replies.CHANGE_DENIED, channel=channel.name)
    params = [channel.name, target.nick]
    server.announce(user, channel.members, "KICK", [*params, reason], [*params, user.nick], channel)
    server.leave(target, channel)
    server.moderator.parted(target, channel)


@command("INVITE [nick] [channel]")
def invite(client: Client, message: Message) -> None:
    server, user = client.server, client.user
    if not message.params:
        _list_invitations(client)
        return
    if not message.optional(1):
        raise Rejection(replies.NEED_MORE, command="INVITE")
    guest = lookup.user_named(client, message.params[0])
    channel = lookup.own_channel(client, message.params[1])
    lookup.check_may_manage(client, channel, needs_operator="i" in channel.flags)
    if guest in channel.members:
        raise Rejection(replies.ALREADY_THERE, nick=guest.nick, channel=channel.name)
    if server.moderator.is_sequestered(guest):
        raise Rejection(replies.SEQUESTERED, channel=channel.name)
    if channel not in guest.invitations:
        guest.invitations = (*guest.invitations, channel)[-limits.INVITATIONS_PER_PERSON :]
    client.numeric("341", guest.nick, channel.name)
    if guest.away_text:
        client.numeric("301", guest.nick, guest.away_text)
    if server.carries_text(user, guest):
        server.line(user, "INVITE", guest.nick, channel.name).show_to([guest])


def _list_invitations(client: Client) -> None:
    for channel in client.user.invitations:
        if channel.members:
            client.numeric("336", channel.name)
    client.numeric("337", "End of /INVITE list")


@command("TOPIC channel [text]", sets_its_text=True)
def topic(client: Client, message: Message) -> None:
    server, user = client.server, client.user
    channel = lookup.own_channel(client, message.params[0])
    if len(message.params) == 1:
        if not client.send_topic(channel):
            client.reply(replies.NO_TOPIC, channel=channel.name)
        return
    is_locked = "t" in channel.flags and not server.moderator.empowers(user, channel)
    lookup.check_may_manage(client, channel, needs_operator=is_locked)
    text = cut(message.params[1], limits.TEXT_BYTES)
    before = channel.topic
    channel.topic = Note(text, user.nick, int(server.wall_clock())) if text else None
    if not server.moderator.keeps(user, channel):
        channel.topic = before
        raise Rejection(replies.CHANGE_DENIED, channel=channel.name)
    readers = [member for member in channel.members if server.carries_text(user, member)]
    server.line(user, "TOPIC", channel.name, text).show_to(readers)


@command("SCREEN channel [word]")
def screen(client: Client, message: Message) -> None:
    client.server.moderator.wants_screen(client.user, message.params[0], message.optional(1))
