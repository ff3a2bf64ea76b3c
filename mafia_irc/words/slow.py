"""Words for games that last for days."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from mafia_irc.game.events import PhaseRestarted
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.words import absences, narration, prompts, reports
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import MINUTE, aside, duration, names_of

SEAT_IS_KEPT = _(
    "This is a slow room, so your seat is kept while you are away. !watch gives it up."
)
MINDED_OVERNIGHT = lines(
    _("Your coming is not announced at night, so your seat stays open until dawn."),
    _("If you are here at dawn, you get it back then."),
    _("You can still use your role. !sub takes the seat back now, and the room is told."),
)

DEAD_BARS_A_SUB = _("Whoever has been in #dead since the first death cannot be a substitute.")
GAME_OVER = _("game over")


class OwnGame(NamedTuple):
    room: str
    game: int
    public: State | None = None
    """None once it is over."""
    seconds_left: float = 0
    is_alive: bool = False
    unread: int = 0
    """The lines that its player could hear, and has not been sent."""


def reminder(public: State, seconds: float) -> News:
    text = sentences(reports.time_left(public, seconds, False), prompts.instruction(public))
    return news(text, "reminder", seconds=seconds)


def prod(nick: str, idle: float) -> News:
    text = _(
        "{nick} has been silent for {time} of daytime. After as long again, their seat is open.",
        nick=nick,
        time=duration(idle),
    )
    return news(text, "prod", nick=nick, seconds=idle)


def deadline_moved(public: State, seconds: float, now: float) -> tuple[News, News]:
    phase = narration.tell_public(PhaseRestarted(), public, seconds, 0)
    why = absences.outage_is_over("restart", seconds, is_slow=True)
    return why, narration.with_deadline(phase, now + seconds)


def account(public: State, deadline: float | None) -> News:
    """What someone who comes back needs beside `status` and `recap`."""
    date = deadline and f"{datetime.fromtimestamp(deadline, UTC):%Y-%m-%d %H:%M} UTC"
    text = lines(
        sentences(reports.roll_call(public, ()), absences.open_seats(public)),
        sentences(
            _("The deadline is {date}.", date=date) if date else None,
            _("!log, !log DAY and !log NAME tell the rest."),
        ),
    )
    return news(text, "slow", deadline=deadline, open=names_of(public, public.open_seats))


def progress(game: OwnGame) -> list[Text | None]:
    if not game.public:
        return [GAME_OVER]
    day, left = game.public.day, game.seconds_left
    is_night = game.public.phase is Phase.NIGHT
    return [
        _("Night {day}", day=day) if is_night else _("Day {day}", day=day),
        _("{time} left", time=duration(left // MINUTE * MINUTE or left)),
        None if game.is_alive else _("dead"),
    ]


def own_games(games: Sequence[OwnGame]) -> Text:
    rows = (
        aside(game.room, *progress(game), unread(game.unread) if game.unread else None)
        for game in games
    )
    return _("Your slow games: {games}.", games=listing(rows))


def waiting_games(games: Sequence[OwnGame]) -> News:
    return News(sentences(own_games(games), _("/join #ROOM takes you to one.")))


def unread(count: int) -> Text:
    return _("{count} new", count=count)
