"""Questions about finished games."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from mafia_irc.bot.commands.player_names import is_oneself, stems
from mafia_irc.bot.commands.request import Request, command
from mafia_irc.computer.names import MARK
from mafia_irc.game.story import Story
from mafia_irc.limits import NICK_CHARACTERS
from mafia_irc.people.names import fold_name
from mafia_irc.store.errors import StorageError
from mafia_irc.store.history import History, RecordOwner, Viewer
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
    request.answer(records.stats(_history(request).career(_whose(request), _ladder(request))))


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
    history, asked = _history(request), (_ladder(request), days * DAY)
    request.answer(records.top(days, history.top(*asked), history.rank(request.person.id, *asked)))


@command(
    *("games", "지난게임", "게임목록"),
    usage=_("!games [NAME]"),
    summary=_("recent games, with their numbers"),
    cost=2,
)
def games(request: Request) -> None:
    journal, history = request.hall.journal, _history(request)
    owner, viewer = _whose(request) if request.words else None, _viewer(request)
    rows = []
    for listed in history.games_of(viewer, owner) if owner else history.games(viewer):
        with suppress(StorageError):  # one unreadable game hides no other
            if ending := journal.ending(listed.game):
                rows.append(records.PastGame(*listed, *ending))
    request.answer(records.games(owner and owner.nick, rows, journal.database.now()))


@command(
    *("replay", "다시보기"),
    usage=_("!replay [GAME]"),
    summary=_("a finished game, with its secrets"),
    cost=2,
)
def replay(request: Request) -> Iterator[None]:
    journal, game, story = request.hall.journal, _game_meant(request), Story()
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
    return History(request.hall.journal.database)


def _viewer(request: Request) -> Viewer:
    table, player = request.table_if_any, request.person.id
    return Viewer(player, table.room.name, table.room.state.first_game) if table else Viewer(player)


def _ladder(request: Request) -> str:
    table = request.table_if_any
    return table.room.folded if table and table.room.is_kept else ""


def _own(request: Request) -> RecordOwner:
    person = request.person
    return _history(request).own(person.id, fold_name(person.nick), person.nick)


def _number(request: Request) -> int | None:
    """The first among the words, as in "game #12" or "12번"."""
    numbers = (_NUMBER.fullmatch(bare(word)) for word in request.words)
    return next((int(number[1]) for number in numbers if number), None)


def _whose(request: Request) -> RecordOwner:
    history, person, find = _history(request), request.person, request.server.find
    typed = bare(request.text.split()[0]) if request.words else person.nick
    if not 0 < len(typed) <= NICK_CHARACTERS + len(MARK):
        raise request.misuse()
    nick = next((stem for stem in stems(typed) if find(stem) or history.knows(fold_name(stem))), "")
    if nick and (present := find(nick)):
        nick = present.nick
    if nick == person.nick or (not nick and is_oneself(tidy(typed))):
        return _own(request)
    return history.owner_of(fold_name(nick or typed), nick or typed)


def _game_meant(request: Request) -> int:
    """One that they may not see is refused as if it did not exist."""
    history, viewer = _history(request), _viewer(request)
    game = _number(request) if request.words else history.latest(viewer, _own(request))
    if game and history.may_see(viewer, game):
        return game
    raise Denied(Code.NO_SUCH_GAME, _("There is no such finished game. !games lists the latest."))
