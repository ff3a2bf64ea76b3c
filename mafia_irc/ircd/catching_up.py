"""What a device is sent of the time before it: the `gap`, its missed lines and the `session`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import merge
from operator import itemgetter

from mafia_irc.ircd.backlog import Position
from mafia_irc.ircd.model import READS_TAGS, Arrival, Device, Line
from mafia_irc.ircd.server import Server
from mafia_irc.limits import HISTORY_PER_LINE
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.translatable import N_

_GAP = N_("Some lines from before now could not be kept.")
_SESSION = N_("If your connection drops, you can come back to where you were.")


def catch_up(
    server: Server,
    device: Device,
    arrival: Arrival | None,
    logged: Sequence[tuple[Position, Line]],
    history: Iterable[tuple[Position, Line]] | None,
    *,
    is_all: bool,
) -> tuple[list[int], bool]:
    """As `Device.catch_up`. `arrival` is None for a device that has been here all along."""
    user, key, backlog = device.user, device.key, device.user.backlog
    if backlog is None:
        return [], False
    start, is_exact = backlog.count if backlog.sent is None else backlog.sent, False
    backlog.sent = None
    if key and arrival:
        reached = None if arrival.last_seen is None else backlog.rewind(key, arrival.last_seen)
        is_lost = not backlog.knows(key) if arrival.last_seen is None else reached is None
        start = reached or 0
        backlog.note_sent(key, start)
        has_gap = start < backlog.lost or (arrival.by_key and is_lost and not is_all)
        is_exact = reached is not None and not has_gap
        if has_gap:
            device.show(server.event_line(user, _GAP, "gap"))
    numbers, shown = [], []
    missed = [*((position, 0, line) for position, line in logged), *backlog.after(start)]
    for position, count, line in sorted(missed, key=lambda item: item[:2]):
        if not (count and user.ignored and user.ignores(line.source.id, line.nick)):
            shown.append((position, device.as_shown(line, is_numbered=True)))
        if key and count:
            backlog.note_sent(key, count)
        elif key:
            numbers.append(key.count)
            backlog.position = max(backlog.position, position)
    if history is not None:
        in_order = merge(_unnumbered(device, history), shown, key=itemgetter(0))
        device.stream(data for _position, data in in_order)
    elif shown:
        device.write(b"".join(data for _position, data in shown))
    user.charge_for_crowd(len(missed))
    if key and arrival:
        fields = {"key": key.text, "received": key.received}
        device.show(server.event_line(user, _SESSION, "session", **fields))
    if arrival and arrival.names_account and READS_TAGS in device.features:
        with suppress(AccountError):
            server.moderator.inform(device, answers.logged_in(server.accounts.of(user)))
    return numbers, is_exact


def _unnumbered(
    device: Device, lines: Iterable[tuple[Position, Line]]
) -> Iterator[tuple[Position, bytes]]:
    for position, line in lines:
        device.user.charge(1 / HISTORY_PER_LINE)
        yield position, device.as_shown(line, is_numbered=False)
