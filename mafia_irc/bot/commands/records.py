"""Questions about finished games."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from mafia_irc.bot.commands.player_names import is_oneself, stems
from mafia_irc.bot.commands.request import Request, command
from mafia_irc.bot.settings import MARK
from mafia_irc.game.story import Story
from mafia_irc.limits import NICK_CHARACTERS
from mafia_irc.people.names import fold_name
from mafia_irc.store.database import StorageError
from mafia_irc.store.history import History, Reader
from mafia_irc.store.journal import Identity, Privacy
from mafia_irc.words import records
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare, tidy
from mafia_irc.words.reading.times import read_seconds
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.retelling import tell
from mafia_irc.words.vocabulary import DAY, outcome

TOP_DAYS = 90
MOST_DAYS = 36_500
EVENTS_PER_PIECE = 200
CHAPTERS_PER_PIECE = 8

_NUMBER = re.compile(r"#?(\d+)[^\W\d]*")


@command(
    *("stats", "전적"),
    usage=_("!stats [NAME]"),
    summary=_("games and wins by role, and the rating"),
    cost=1,
)
def stats(request: Request) -> None:
    request.answer(records.stats(_history(request).career(*_whose(request))))


@command(
    *("top", "순위", "랭킹"),
    usage=_("!top [DAYS]"),
    summary=_("the best ratings"),
    cost=1,
)
def top(request: Request) -> None:
    seconds = read_seconds(request.text, unit=DAY) if request.words else TOP_DAYS * DAY
    days, part_of_a_day = divmod(int(seconds or 0), DAY)
    if part_of_a_day or not 1 <= days <= MOST_DAYS:
        raise Denied(
            Code.BAD_ARGUMENT, _("Give a number of days, from 1 to {most}.", most=MOST_DAYS)
        )
    request.answer(records.top(days, _history(request).top(days * DAY)))


@command(
    *("games", "지난게임", "게임목록"),
    usage=_("!games [NAME]"),
    summary=_("recent games, with their numbers"),
    cost=2,
)
def games(request: Request) -> None:
    journal, history = request.hall.services.journal, _history(request)
    name, nick = _whose(request) if request.words else (None, None)
    rows = []
    for listed in history.games(_reader(request), name):
        with suppress(StorageError):  # one unreadable game hides no other
            if ending := journal.ending(listed.game):
                rows.append(records.PastGame(*listed, *ending))
    request.answer(records.games(nick, rows, journal.database.now()))


@command(
    *("replay", "다시보기"),
    usage=_("!replay [GAME]"),
    summary=_("a finished game, with its secrets"),
    cost=2,
)
def replay(request: Request) -> Iterator[None]:
    journal, game, story = request.hall.services.journal, _game_meant(request), Story()
    for start in count(0, EVENTS_PER_PIECE):
        events = journal.events(game, start, EVENTS_PER_PIECE)
        for event in events:
            story.add(event)
        if len(events) < EVENTS_PER_PIECE:
            break
        yield
    final = story.state
    if final.end is None:
        raise StorageError(f"game {game} is unreadable: it has no end")
    request.answer(records.replay(game, final))
    for told, chapter in enumerate(story.chapters):
        if told and told % CHAPTERS_PER_PIECE == 0:
            yield
        request.answer(tell(game, chapter, final, claims=True))
    request.answer(outcome(final.end))


def _history(request: Request) -> History:
    return History(request.hall.services.journal.database)


def _reader(request: Request) -> Reader:
    person, table = request.person, request.table_if_any
    return Reader(Identity(person.session, person.account), table.room.name if table else None)


def _number(request: Request) -> int | None:
    """The first among the words, as in "game #12" or "12번"."""
    numbers = (_NUMBER.fullmatch(bare(word)) for word in request.words)
    return next((int(number[1]) for number in numbers if number), None)


def _whose(request: Request) -> tuple[str, str]:
    """The folded name that a record is filed under, and how to write it."""
    history, person, find = _history(request), request.person, request.hall.services.network.find
    typed = bare(request.text.split()[0]) if request.words else person.nick
    if not 0 < len(typed) <= NICK_CHARACTERS + len(MARK):
        raise request.misuse()
    nick = next((stem for stem in stems(typed) if find(stem) or history.knows(fold_name(stem))), "")
    if nick and (present := find(nick)):
        nick = present.nick
    if nick == person.nick or (not nick and is_oneself(tidy(typed))):
        nick = history.nick_of(person.account) or person.nick
    return fold_name(nick or typed), nick or typed


def _game_meant(request: Request) -> int:
    """One that they may not see is refused as if it did not exist."""
    journal, history, reader = request.hall.services.journal, _history(request), _reader(request)
    if request.words:
        game = _number(request)
        if game and journal.is_finished(game) and history.privacy(reader, game) != Privacy.PRIVATE:
            return game
    else:
        namesakes = journal.last_finished(None, fold_name(request.person.nick))
        if namesakes and history.privacy(reader, namesakes) != Privacy.OPEN:
            namesakes = None
        if game := max(history.latest(reader) or 0, namesakes or 0):
            return game
    raise Denied(Code.NO_SUCH_GAME, _("There is no such finished game. !games lists the latest."))
