"""How a connection becomes a player: a new guest, or one who comes back."""

import hmac
from functools import partial

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.backlog import Backlog
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import nicks
from mafia_irc.ircd.commands.about import send_welcome
from mafia_irc.ircd.commands.channels import join_channel
from mafia_irc.ircd.model import COMMON_USER_NAME, RESUME, Arrival, Closing, User
from mafia_irc.ircd.replies import BANNED
from mafia_irc.ircd.typed import Typed
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.people.names import fold_name
from mafia_irc.people.typed_passwords import read_password
from mafia_irc.store.accounts import Account
from mafia_irc.translatable import N_

NO_ROOM = "*"
_BAD_KEY = N_("That session has ended, or the key is wrong.")
_REPLACED = N_("You have come back on another connection.")


def accepts_password(client: Client, offered: str) -> bool:
    """If not, they are told why; an address that has guessed too often is disconnected."""
    address_limits, password = client.server.address_limits, client.server.settings.password
    if not password:
        return True
    if not address_limits.may_guess(client.address):
        client.close(replies.TRY_AGAIN.english, Closing.PASSWORD)
        return False
    if hmac.compare_digest(read_password(offered).encode(), read_password(password).encode()):
        return True
    if offered:
        address_limits.guessed_wrong(client.address)
    client.reply(replies.WRONG_PASSWORD)
    return False


def register(client: Client, first_command: Typed | None = None) -> None:
    """Let them in, unless they have been banned or lost their name since they proposed it.

    `first_command` was typed in place of a name, and may settle where they go.
    """
    server, user = client.server, client.user
    if _is_banned(client):
        return
    nick, user.nick = user.nick, ""
    if account := client.application.account:  # they get its name, whichever they asked for
        try:
            check_may_come_back(client, account.id)
            server.accounts.admit(client, account)
        except AccountError as error:
            client.hang_up(client.word(error.answer), Closing.PASSWORD)
        else:
            come_back(client, account.id, Arrival(names_account=True), account)
        return
    if not nicks.is_available(client, nick):
        return
    _enter(client, nick)
    client.registered()
    if not (first_command and client.is_plain):
        send_welcome(client)
    give_key(client, Arrival())
    client.catch_up()
    if first_command:
        server.moderator.obey(user, first_command)
        # A login takes a while, and no lobby should see the guest who waits for it.
        client.when_not_held(lambda: _arrive(client) if client.user is user else None)
    else:
        _arrive(client)


def resume(client: Client) -> None:
    """Make them the player whose key or token they gave, or say that it is neither."""
    server, application = client.server, client.application
    key = server.sessions.find(application.key)
    if key is None and not server.sessions.is_secret(application.key):
        _refuse_key(client)
        return
    if application.is_negotiating or _is_banned(client):
        return
    player = key.player if key else server.sessions.redeem(application.key)
    if player is None:
        _refuse_key(client)
        return
    user = server.user_of(player)
    if key and user and (delay := user.budget.delay(server.clock.seconds())):
        server.clock.callLater(delay, client.hold(), partial(resume, client))
        return
    for device in user.devices if key and user else ():
        if device.key is key:
            server.dismiss(device, _REPLACED, Closing.REPLACED)
    try:
        check_may_come_back(client, player)
    except AccountError as error:
        cause = Closing.BANNED if error.answer == answers.BANNED else Closing.REFUSED
        client.hang_up(client.word(error.answer), cause)
        return
    client.key, last_seen = key, application.last_seen if key else None
    come_back(client, player, Arrival(bool(key), last_seen, names_account=True))


def come_back(
    client: Client, player: int, arrival: Arrival, account: Account | None = None
) -> None:
    """The one way in for whoever has proved who they are. `account` is given for a password.

    If the client is a guest's already, that guest is left behind.
    """
    server, guest, application = client.server, client.user, client.application
    is_welcomed = client.is_registered
    may_take_place = is_welcomed and server.moderator.logs_in(guest, player)
    for device in guest.devices:
        if device is not client:
            server.dismiss(device, _REPLACED, Closing.REPLACED)
    here = server.user_of(player)
    user, was_away = here or _recall(client, player), bool(here and here.is_away)
    user.language = application.language or user.language
    takes_place = may_take_place and not user.channels
    if is_welcomed and not takes_place:
        _part_from_all(client)
    server.presence.stop_waiting(user)
    user.budget.absorb(guest.budget, server.clock.seconds())
    _keep_lines_for(client, user, arrival)
    client.become(user)
    if takes_place:
        server.users.remove(guest)
        server.release(guest)
    elif is_welcomed:
        server.drop(guest, "Logged in")
    else:
        server.address_limits.take_back(guest.origin, guest.budget)
    _take_name(client, account.nick if account else user.nick, is_here=here is not None)
    give_key(client, arrival)
    user.charge(limits.LINES_PER_RETURN)
    if not is_welcomed:
        client.registered()
        send_welcome(client)
    elif guest.nick != user.nick:
        line = server.line(guest, "NICK", user.nick)
        client.show(line)
        server.moderator.passes(user, "NICK", None, guest.neighbours(), line.show_to)
    for channel in user.channels.values():
        client.show(server.line(user, "JOIN", channel.name))
        client.describe(channel)
    if takes_place:
        server.swap(guest, user, shown_to=client)
    is_in_a_room = server.moderator.came_back(
        client, was_away=was_away, is_new=not here, gave_password=bool(account)
    )
    if client.arrival:
        client.catch_up()
    if not (is_in_a_room or here):
        _arrive(client)


def start_afresh(client: Client) -> None:
    """Make it a new guest's, with nothing of the player whose it was."""
    server, user = client.server, client.user
    guest = User(user.cloak, user.language)
    guest.user_name, key = user.user_name, client.key
    guest.budget.absorb(user.budget, server.clock.seconds())
    _part_from_all(client)
    client.become(guest)
    _enter(client, server.guest_name(guest))
    client.show(server.line(user, "NICK", guest.nick))
    leave(client, user, "Logged out")
    client.key, client.application.room = None, ""
    give_key(client, Arrival())
    if key and client.key:  # the connection goes on counting
        client.key.count, client.key.received = key.count, key.received
    client.catch_up()
    _arrive(client)


def leave(client: Client, user: User, seen_as: str, own_words: str = "") -> None:
    """The client has left that user on purpose. If it was their last, they depart."""
    if not (user.devices or client.server.sessions.has_a_key(user)):
        user.room = ""
        client.server.sessions.note(user)
    client.server.drop(user, seen_as, own_words)


def give_key(client: Client, arrival: Arrival) -> None:
    """If it has one or wants one. It must then be caught up."""
    sessions, user = client.server.sessions, client.user
    if client.key:
        sessions.use(client.key, user)
        if arrival.last_seen is not None:
            if arrival.last_seen > client.key.count and user.backlog:  # it was sent no such line
                user.backlog.forget_all_but(user.keys[:-1])
            client.key.count = arrival.last_seen
    elif RESUME in client.capabilities:
        client.key = sessions.issue(user)
    _keep_lines_for(client, user, arrival)
    if user.backlog:
        user.backlog.forget_all_but(user.keys)


def _keep_lines_for(client: Client, user: User, arrival: Arrival) -> None:
    """Until it is caught up."""
    client.arrival = arrival
    if user.can_come_back:
        user.backlog = backlog = user.backlog or Backlog()
        backlog.sent = backlog.count if backlog.sent is None else backlog.sent


def check_may_come_back(client: Client, player: int) -> None:
    if client.server.sanctions.find("ban", player):
        raise AccountError(answers.BANNED)
    user = client.server.user_of(player)
    if user and len(user.devices) >= limits.CONNECTIONS_PER_PLAYER:
        raise AccountError(answers.TOO_MANY_CONNECTIONS)


def _refuse_key(client: Client) -> None:
    client.application.key = ""
    client.send("FAIL", "RESUME", "BAD_KEY", client.translate(_BAD_KEY))


def _is_banned(client: Client) -> bool:
    if client.server.address_limits.is_banned(client.address):
        client.close(BANNED, Closing.BANNED)
    elif client.server.sanctions.find("ban", fold_name(client.user.nick)):
        client.close(answers.BANNED.english, Closing.BANNED)
    return client.is_closed


def _recall(client: Client, player: int) -> User:
    """Someone who is not on the server, as they were."""
    server, guest = client.server, client.user
    user = User(guest.cloak, guest.language, player)
    user.user_name, user.real_name = guest.user_name, guest.real_name
    if stored := server.sessions.recall(player):
        user.nick, user.has_account, user.gone = stored.nick, stored.has_account, stored.gone
        user.room = "" if client.application.room and not client.key else stored.room
        user.ignored = server.ignores.of(player) or user.ignored
        if stored.language in server.languages:
            user.language = stored.language
    return user


def _take_name(client: Client, nick: str, *, is_here: bool) -> None:
    server, user = client.server, client.user
    client.application.reservation = ""
    if (holder := server.find(nick)) not in (None, user):
        assert holder
        server.reclaim_name(holder)
    if not is_here:
        user.nick = ""
        _enter(client, nicks.nearest_free(client, nick))
        server.sessions.remember(user)


def _enter(client: Client, nick: str) -> None:
    server, user = client.server, client.user
    if server.is_moderated or not user.user_name:
        user.user_name = COMMON_USER_NAME  # it is in every prefix, and could spell a message
    user.real_name = user.real_name or nick
    server.users.enter(user, nick)
    server.presence.enter(user)
    server.review_mute(user)


def _part_from_all(client: Client) -> None:
    """As this client alone sees it."""
    for channel in client.user.channels.values():
        client.show(client.server.line(client.user, "PART", channel.name))


def _arrive(client: Client) -> None:
    user, application = client.user, client.application
    client.server.moderator.arrived(user, not application.room)
    if application.room not in ("", NO_ROOM):
        with client.answering_rejections():
            join_channel(client, application.room, application.room_key)
    if application.reservation and user.channels:
        # Their client has turned to this window, away from the one that showed it.
        client.send("NOTICE", next(iter(user.channels.values())).name, application.reservation)
