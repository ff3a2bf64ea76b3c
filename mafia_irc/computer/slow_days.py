"""A slow game's day, which computers take at a person's pace and leave to the people to end."""

from mafia_irc.computer.timers import Span
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase

# Shares of the day's length, at least and at most.
TO_SPEAK = (1 / 24, 1 / 12)
LULL = (1 / 12, 1 / 6)
TO_VOTE = (1 / 96, 1 / 48)

_LAST_SECONDS, _LAST_SHARE = 60, 0.1


def is_slow_day(public: State) -> bool:
    return public.rules.is_slow and public.phase is Phase.DAY


def paced(public: State, live: Span, slow: Span) -> Span:
    day = public.rules.day
    return (slow[0] * day, slow[1] * day) if is_slow_day(public) else live


def last_moments(public: State) -> float:
    """The seconds before the deadline in which a day that ends costs nobody their say."""
    return min(_LAST_SECONDS, public.rules.day * _LAST_SHARE)


def would_cut_short(public: State, seat: int, target: int) -> bool:
    """Could that vote end the day, when some person has not asked for it?"""
    if public.rules.ballots == "secret":
        backers = {*public.voted}
    else:
        backers = {voter for voter, named in public.votes.items() if named == target}
        if public.living_people and backers.union(public.skips) >= {*public.living_people}:
            return False
    return public.weight(*backers | {seat}) >= public.yes_needed
