"""Words for going away and coming back: the players', and the server's own."""

from typing import Literal

from mafia_irc.game.events import Began, Ended
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause
from mafia_irc.words.catalogue import Text, _, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import cast_list, duration, names_of, outcome

Outage = Literal["restart", "storage"]
Loss = Literal["", "for now", "for good"]

REMOVED = _("You were removed from the game, and a computer took your seat.")
MOVED = _(
    "Your seat has moved to another device. To take it back, type !rejoin KEY, or change your "
    "account's !password."
)
NEEDS_ACCOUNT = _("A seat in a slow game needs an account. Type !register PASSWORD, or !login.")
INSIDER = _(
    "You cannot be a substitute here: you, or someone at your address, have had a seat in this "
    "game or been in its #dead."
)
MINDED = _("A computer is minding your seat.")
WAY_BACK = _("Type !sub to take it back.")
TAKEN_OVER = _("The seat is yours. Type !log to read all that it has heard.")

_FATES = {
    "kept": _("Your seat was kept for you."),
    "minded": _("A computer played your seat while you were away."),
    "dead": _("You are dead."),
    "left": _("You are out of the game: you left it, or were away for too long."),
    "kicked": REMOVED,
    "moved": MOVED,
    "ended": None,
}


def gone(nick: str, grace: float) -> News:
    text = _("{nick} is away. Their seat is kept for {time}.", nick=nick, time=duration(grace))
    return news(text, "presence", nick=nick, away=True, seconds=grace)


def back(nick: str) -> News:
    return news(_("{nick} is back.", nick=nick), "presence", nick=nick, away=False, seconds=0)


def open_seats(public: State) -> Text | None:
    if names := names_of(public, public.open_seats):
        return _("Open seats: {names}. Type !sub to take one.", names=listing(names))
    return None


def seat_in_play(game: int, public: State, seat: int, has_lost: Loss = "") -> News:
    """What has become of a seat in a game that is still running."""
    cause = next((death.cause for death in public.deaths if death.seat == seat), None)
    if has_lost:
        kicks = [c.kicked for c in public.substitutions if c.seat == seat and c.computer]
        fate = "moved" if has_lost == "for now" else "kicked" if kicks[-1] else "left"
    elif cause:
        fate = "left" if cause is Cause.LEFT else "dead"
    else:
        fate = "minded" if seat in public.minded else "kept"
    text = sentences(_FATES[fate])
    return news(text, "seat", game=game, fate=fate, winner=None, winners=[], roles={})


def seat_at_the_end(game: int, began: Began, end: Ended, fate: str) -> News:
    text = sentences(
        None if fate == "moved" else _FATES[fate],
        _("Game {game} is over.", game=game),
        outcome(end),
        cast_list(began.names, end),
    )
    return news(
        text,
        "seat",
        game=game,
        fate=fate,
        winner=end.winner,
        winners=[began.names[seat] for seat in end.winners],
        roles=dict(zip(began.names, end.roles, strict=True)),
    )


def why_paused(outage: Outage, wait: float) -> Text:
    if outage == "storage":
        return _("The server cannot save the game, so it is paused until that works again.")
    return _(
        "The server has restarted. The game goes on when everyone is back, or in {time}.",
        time=duration(wait),
    )


def outage_goes_on(outage: Outage, seconds: float, wait: float) -> News:
    fields = {"nick": None, "seconds": seconds, "wait": round(wait) if outage == "restart" else 0}
    return news(why_paused(outage, wait), "pause", paused=True, reason=outage, **fields)


def outage_is_over(outage: Outage, seconds: float, *, is_slow: bool) -> News:
    text = sentences(
        _("The server was stopped for a while.") if outage == "restart" else None,
        _("The game goes on, with {time} left.", time=duration(seconds))
        if is_slow
        else _("The game goes on, and this phase starts again."),
    )
    return news(text, "pause", paused=False, reason=outage, nick=None, seconds=seconds, wait=0)
