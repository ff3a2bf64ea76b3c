"""Which names a person may have."""

import secrets
from itertools import count

from mafia_irc.ircd import limits, replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.names import is_nick
from mafia_irc.ircd.replies import N_, Rejection


def objection(client: Client, nick: str) -> Rejection | str | None:
    """Why they cannot have it. Text is the reason for which it is being kept."""
    server, user = client.server, client.user
    if not is_nick(nick):
        return Rejection(replies.BAD_NICK, nick=nick, limit=limits.NICK_CHARACTERS)
    if (reservation := server.moderator.reservation(user, nick, user.language)) is not None:
        return reservation
    if not server.users.is_free(nick, user):
        return Rejection(replies.NICK_IN_USE, nick=nick)
    return None


def is_available(client: Client, nick: str) -> bool:
    """If not, they are told why."""
    why = objection(client, nick)
    if isinstance(why, Rejection):
        client.reply(why.reply, **why.values)
    elif why is not None:
        client.notice(why)  # most clients try another name without showing the numeric
        client.numeric("433", nick, why)
        client.application.reservation = why
    return why is None


def propose_nick(client: Client, nick: str) -> bool:
    """Note the name that a newcomer wants. It is not theirs until they register."""
    client.application.nick_attempts += 1
    if client.application.nick_attempts > limits.NICK_ATTEMPTS:
        client.close(N_("You have tried too many names."))
        return False
    client.user.nick = ""
    if is_available(client, nick):
        client.user.nick = nick
    return bool(client.user.nick)


def nearest_free(client: Client, nick: str) -> str:
    """That name, or failing it the same with a number, or failing that a guest's."""
    numbers = ("", *map(str, range(2, 10)))
    names = (nick[: limits.NICK_CHARACTERS - len(number)] + number for number in numbers)
    return next((name for name in names if objection(client, name) is None), "") or guest(client)


def guest(client: Client) -> str:
    names = (f"Guest{secrets.randbelow(1_000_000)}" for _ in count())
    return next(name for name in names if objection(client, name) is None)
