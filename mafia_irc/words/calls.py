"""Calls, which a lock screen may show, and the news as people outside the room are told it."""

from typing import Literal

from mafia_irc.game.state import State
from mafia_irc.words import narration
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import duration

Why = Literal["begin", "phase", "reminder", "prod"]

# A call tells of the first two. The rest make sense only to someone who is in the room.
_NOT_NEWS = frozenset(
    {"deck", "phase", "pause", "presence", "recap", "request", "room", "rules", "story"}
)


def call(why: Why, room: str, game: int, public: State, seconds: float) -> News:
    """It is made from what everyone knows, so it is the same for all."""
    if why == "reminder":
        text = _("{time} left.", time=duration(seconds))
    else:
        lead = _("The game begins!") if why == "begin" else None
        text = sentences(lead, narration.phase_opening(public, seconds))
    when = {"phase": public.phase, "day": public.day, "seconds": seconds}
    return news(text, "call", why=why, room=room, game=game, **when)


def headline(public: News) -> Text | None:
    """Of something that the whole room has been told during a game."""
    return public.text if public.event and public.event["type"] not in _NOT_NEWS else None
