"""Which names a person may have."""

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.replies import Rejection
from mafia_irc.people.names import is_nick
from mafia_irc.people.safeguards import NICKSERV, passes_for
from mafia_irc.translatable import N_

_REGISTERED = N_(
    "The name {nick} belongs to an account. If it is yours, log in: type !login {nick} PASSWORD, "
    "under another name if need be."
)
_REGISTERED_UNMODERATED = N_(
    "The name {nick} belongs to an account. If it is yours, take another name and log in: "
    "/msg NickServ IDENTIFY {nick} PASSWORD"
)


def objection(client: Client, nick: str) -> Rejection | str | None:
    """Why they cannot have it. Text is the reason for which it is being kept."""
    server, user = client.server, client.user
    if not is_nick(nick):
        return Rejection(replies.BAD_NICK, nick=nick, limit=limits.NICK_CHARACTERS)
    if passes_for(nick, NICKSERV):
        return client.translate(N_("That name could be taken for {name}."), name=NICKSERV)
    if _needs_login(client, nick):
        english = _REGISTERED if server.is_moderated else _REGISTERED_UNMODERATED
        return client.translate(english, nick=nick)
    if (reservation := server.moderator.reservation(user, nick)) is not None:
        return reservation
    if not server.users.is_free(nick, user):
        return Rejection(replies.NICK_IN_USE, nick=nick)
    return None


def _needs_login(client: Client, nick: str) -> bool:
    return is_nick(nick) and client.server.accounts.is_reserved(nick, but=client.user.id)


def is_available(client: Client, nick: str) -> bool:
    """If not, they are told why."""
    why = objection(client, nick)
    if isinstance(why, Rejection):
        client.reply(why.reply, **why.values)
    elif why is not None:
        if _needs_login(client, nick):
            client.application.account_name = nick
            client.send("FAIL", "NICK", "NICKNAME_RESERVED", nick, why)
        client.notice(why)  # most clients try another name without showing the numeric
        client.numeric("433", nick, why)
        client.application.reservation = why
    return why is None


def propose_nick(client: Client, nick: str) -> bool:
    """Note the name that a newcomer wants. It is not theirs until they register."""
    application = client.application
    application.nick_attempts += 1
    if application.nick_attempts > limits.NICK_ATTEMPTS:
        client.close(N_("You have tried too many names."))
        return False
    client.user.nick = ""
    # Clients send their name before their SASL login, so an account's is judged at the welcome.
    may_log_in = application.is_negotiating or application.account is not None
    if (may_log_in and _needs_login(client, nick)) or is_available(client, nick):
        client.user.nick = nick
    return bool(client.user.nick)


def nearest_free(client: Client, nick: str) -> str:
    """That name, or failing it the same with a number, or failing that a guest's."""
    numbers = ("", *map(str, range(2, 10)))
    names = (nick[: limits.NICK_CHARACTERS - len(number)] + number for number in numbers)
    free = (name for name in names if objection(client, name) is None)
    return next(free, "") or client.server.guest_name(client.user)
