"""What a connection is sent of the time before it: the `gap`, the kept lines and the `session`."""

from mafia_irc.ircd.client import Client
from mafia_irc.ircd.model import RESUME, Backlog, Line
from mafia_irc.ircd.people.sessions import Ticket
from mafia_irc.ircd.replies import N_

_GAP = N_("Some lines from before now could not be kept.")
_SESSION = N_("If your connection drops, you can come back to where you were.")
_IS_SESSION: dict[str, str] = {}
"""The tags of a kept `session` line. It is worded anew, so no device reads another's key."""


def catch_up(client: Client, last_seen: int | None = None, *, has_lost_lines: bool = False) -> bool:
    """Whether they go on from the very line that they saw last.

    `has_lost_lines` says that they have been here before, and nothing of it is kept.
    """
    sessions, user = client.server.sessions, client.user
    if client.ticket is not None:
        sessions.hand(client.ticket, user)
    elif RESUME in client.capabilities:
        client.ticket = sessions.issue(user, is_exempt=user.is_exempt)
    else:
        _send_unsent(client)
        return False
    ticket = client.ticket
    if user.backlog is None:
        user.backlog = Backlog((last_seen or 0) + 1 if has_lost_lines else 0)
    backlog = user.backlog
    # Their number may be of an earlier count, which another of their devices began again.
    is_known = last_seen is not None and ticket in backlog.readers and last_seen <= backlog.count
    backlog.readers = [t for t in sessions.tickets_of(user) if t is ticket or t in backlog.readers]
    start = last_seen if is_known and last_seen else 0
    has_gap = start < backlog.lost or (last_seen is not None and not is_known)
    if has_gap:
        client.show(client.server.event_line(user, client.translate(_GAP), "gap"), backlog.lost)
    session = _session_line(client, ticket)
    for number, line in backlog.after(start):
        client.show(session if line.tags is _IS_SESSION else line, number)
    blank = Line(session.time, session.source, session.command, session.params, _IS_SESSION)
    client.show(session, backlog.keep(blank))
    return is_known and not has_gap


def _session_line(client: Client, ticket: Ticket) -> Line:
    text = client.translate(_SESSION)
    return client.server.event_line(
        client.user, text, "session", key=ticket.key, received=ticket.received
    )


def _send_unsent(client: Client) -> None:
    """A client that does not count lines gets those that came while nobody was connected."""
    user = client.user
    if user.backlog is not None:
        for _number, line in user.backlog.after(user.backlog.sent):
            client.show(line)
        if not client.server.sessions.tickets_of(user):
            user.backlog = None
