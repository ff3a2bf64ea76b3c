"""Erasing a person, for themselves or for an operator. Refusals are `AccountError`."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from twisted.internet.task import deferLater

from mafia_irc.ircd.model import Closing
from mafia_irc.ircd.server import Server
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.people.names import fold_name
from mafia_irc.people.player import Identity
from mafia_irc.store.conduct.traces import Traces
from mafia_irc.store.errors import StorageError
from mafia_irc.translatable import N_

_FORGOTTEN = N_("Your name and all that was stored of you have been erased.")


async def forget(server: Server, person: Identity, step_aside: Callable[[], object] = bool) -> None:
    """Their connections are closed, but for any that `step_aside` makes someone else's.

    Their games go one in each turn of the reactor, and their account last. So if it is cut short,
    it can be asked for again.
    """
    traces = Traces(server.database, person.id, person.nick)
    try:
        for game in traces.games():
            _check_has_no_seat(server, traces)
            traces.erase_from(game)
            await deferLater(server.clock, 0)
        _check_has_no_seat(server, traces)
        traces.erase()
    except StorageError:
        raise AccountError(answers.NOT_SAVED) from None
    user = server.user_of(person.id)
    server.sessions.void_others(person.id, user, None)
    if user:
        user.has_account = user.is_stored = False  # or their going would store their name again
        user.wait_for_disk()
        step_aside()
        server.disconnect(user, server.render(user.language, _FORGOTTEN), Closing.ERASED)
    _erase_from_memory(server, traces)
    server.moderator.was_erased(person.id, traces.nicks)
    server.database.flush()
    await server.scrubber.scrub()


def _check_has_no_seat(server: Server, traces: Traces) -> None:
    if any(map(server.moderator.is_running, traces.unfinished_games())):
        raise AccountError(answers.ACCOUNT_IN_GAME, nick=traces.nick)


def _erase_from_memory(server: Server, traces: Traces) -> None:
    """Whatever could be stored again: in a report, a ban or a room."""
    name = fold_name(traces.nick)
    for former in [key for key, who in server.former_names.items() if who.id == traces.player]:
        del server.former_names[former]
    server.former_names.pop(name, None)
    if traces.reported_at:  # so that erasing oneself does not escape a ban
        reported = Identity(traces.player, traces.alias, traces.reported_at)
        server.former_names[traces.alias.strip("()")] = reported
    for user in server.users:
        if user.ignored:
            with suppress(StorageError):
                user.ignored = server.ignores.of(user.id)
        if any(traces.player in said or traces.nick in said for said in user.heard):
            kept = (s for s in user.heard if traces.player not in s and traces.nick not in s)
            user.heard = deque(kept, user.heard.maxlen)
    for channel in server.channels.values():
        if channel.topic and traces.is_theirs(channel.topic.setter):
            channel.topic = None
        if channel.bans:
            channel.set_bans(traces.bans_without_them(channel.bans))
    with suppress(StorageError):
        server.sanctions.reload()
