"""Small pieces that many sentences share."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil
from typing import TypeVar

from mafia_irc.game.events import Ended
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Phase, Winner
from mafia_irc.words.catalogue import Text, _, join, listing, sentences

_T = TypeVar("_T")

MINUTE, HOUR, DAY = 60, 3600, 86_400

ROLE = {role: _(spec.name) for role, spec in ROLES.items()}
A_ROLE = {role: _(spec.a_name) for role, spec in ROLES.items()}
PHASE = {
    Phase.DAY: _("day"),
    Phase.VOTE: _("vote"),
    Phase.DEFENSE: _("defense"),
    Phase.FINAL_VOTE: _("final vote"),
    Phase.VERDICT: _("verdict"),
    Phase.NIGHT: _("night"),
}
CAUSE = {
    Cause.EXECUTED: _("executed"),
    Cause.KILLED: _("killed"),
    Cause.LEFT: _("left"),
    Cause.REVENGE: _("taken along"),
    Cause.SHOT: _("shot"),
    Cause.GRIEF: _("died of grief"),
}
STOPPED = _("The game was stopped.")
_OUTCOMES: Mapping[str, Text] = {
    Winner.TOWN: _("The town wins!"),
    Winner.MAFIA: _("The mafia win!"),
    Winner.CULT: _("The cult wins!"),
    Winner.LOVERS: _("The lovers win!"),
    Winner.DRAW: _("The game is a draw."),
}


def outcome(end: Ended) -> Text:
    """An ending's headline."""
    if end.reason == "aborted":
        return STOPPED
    if end.winner in _OUTCOMES:
        return _OUTCOMES[end.winner]
    if len(end.winners) > 1:
        return _("The {role} wins!", role=ROLE[end.winner])
    return _("The {role} wins alone!", role=ROLE[end.winner])


@lru_cache
def duration(seconds: float) -> Text:
    """As people say it: "1 min 30 s", "48 h", "3 days 12 h"."""
    rest = ceil(round(seconds, 1))
    days, rest = divmod(rest, DAY) if rest >= 3 * DAY else (0, rest)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    return sentences(
        _("{days} days", days=days) if days else None,
        _("{hours} h", hours=hours) if hours else None,
        _("{minutes} min", minutes=minutes) if minutes else None,
        _("{seconds} s", seconds=rest) if rest or not (days or hours or minutes) else None,
    )


def name_of(state: State, seat: int | None) -> str | None:
    return None if seat is None else state.names[seat]


def names_of(state: State, seats: Iterable[int]) -> list[str]:
    return [state.names[seat] for seat in sorted(seats)]


def numbered(state: State, seats: Iterable[int]) -> str:
    """As "1 Ann, 3 Cy": the numbers work in commands."""
    return ", ".join(f"{seat + 1} {state.names[seat]}" for seat in seats)


def aside(main: object, *notes: object) -> Text:
    """As "Ann (host, ready)". Notes that are None are left out."""
    if all(note is None for note in notes):
        return join("", [main])
    return join("", [main, " (", listing(notes), ")"])


def cast_list(names: Iterable[str], end: Ended) -> Text:
    def entry(name: str, last: str, dealt: str) -> Text:
        first = None if dealt == last else _("at first {role}", role=ROLE[dealt])
        return aside(name, ROLE[last], first)

    return _("Roles: {roles}.", roles=listing(map(entry, names, end.roles, end.dealt)))


def ballots(
    state: State, votes: Mapping[int, int | None], verdicts: Mapping[int, bool | None]
) -> dict[str, str | bool | None]:
    """Each voter's choice, as events give it."""
    choices: dict[int, str | bool | None] = {by: name_of(state, on) for by, on in votes.items()}
    choices.update(verdicts)
    return {state.names[voter]: choices[voter] for voter in sorted(choices)}


def tally(choices: Mapping[str, str | bool | None], weights: Mapping[str, int]) -> Text:
    """As "2 for Bo (Ann, Cy), 1 for no one (Bo)", the most votes first. All are by name."""
    voters: dict[str | bool | None, list[str]] = {}
    for voter, choice in choices.items():
        voters.setdefault(choice, []).append(voter)
    counts = {choice: sum(weights.get(v, 1) for v in who) for choice, who in voters.items()}
    words: dict[str | bool | None, Text] = {True: _("yes"), False: _("no"), None: _("no one")}
    return listing(
        aside(_("{count} for {choice}", choice=words.get(choice, choice), count=n), *voters[choice])
        for choice, n in sorted(counts.items(), key=lambda row: (row[0] is None, -row[1]))
    )


def by_name(state: State, by_seat: Mapping[int, _T]) -> dict[str, _T]:
    return {state.names[seat]: by_seat[seat] for seat in sorted(by_seat)}
