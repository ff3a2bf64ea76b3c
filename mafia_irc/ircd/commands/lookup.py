"""From a command's parameters to people and channels, or else to the usual refusal."""

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.model import Channel, User
from mafia_irc.ircd.replies import Rejection
from mafia_irc.people.names import fold_name


def targets(client: Client, listing: str, limit: int = limits.TARGETS) -> list[str]:
    """The names in a list with commas, each once. Each costs what a line of its own would."""
    if "," not in listing:
        return [listing]
    names = list({fold_name(name): name for name in listing.split(",") if name}.values())
    if len(names) > limit:
        raise Rejection(replies.TOO_MANY_TARGETS, target=names[limit], limit=limit)
    client.user.charge(max(0, len(names) - 1))
    return names or [listing]


def user_named(client: Client, nick: str) -> User:
    user = client.server.find(nick)
    if user is None:
        raise Rejection(replies.NO_SUCH_NICK, nick=nick)
    return user


def member_named(client: Client, channel: Channel, nick: str) -> User:
    user = user_named(client, nick)
    if user not in channel.members:
        raise Rejection(replies.THEY_ARE_NOT_THERE, nick=user.nick, channel=channel.name)
    return user


def channel_named(client: Client, name: str) -> Channel:
    channel = client.server.channel_for(client.user, name)
    if channel is None:
        raise Rejection(replies.NO_SUCH_CHANNEL, channel=name)
    return channel


def own_channel(client: Client, name: str) -> Channel:
    channel = channel_named(client, name)
    if client.user not in channel.members:
        raise Rejection(replies.YOU_ARE_NOT_THERE, channel=channel.name)
    return channel


def check_may_manage(client: Client, channel: Channel, *, needs_operator: bool) -> None:
    moderator, user = client.server.moderator, client.user
    if user in channel.members and not moderator.may_manage(user, channel):
        raise Rejection(replies.CHANGE_DENIED, channel=channel.name)
    if channel.is_hidden or (needs_operator and not channel.is_run_by(user)):
        raise Rejection(replies.NOT_CHANNEL_OPERATOR, channel=channel.name)
    if moderator.is_sequestered(user):
        raise Rejection(replies.SEQUESTERED, channel=channel.name)
