"""Reading a game's log again."""

import re

from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.bot.commands.request import Request, command
from mafia_irc.bot.delivery import Bookmark
from mafia_irc.store.logs import Selection
from mafia_irc.table.outlet import Reading
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare

_DAY = re.compile(r"(?:d|day|n|night)?(\d{1,4})(?:일[째차]?|(?:번째|째)?날)?")
_DAYS_AGO = {"today": 0, "tonight": 0, "오늘": 0, "yesterday": 1, "어제": 1}
_FILLERS = frozenset({"", "day", "night", "of", "on", "by", "from"})


@command(
    *("log", "기록", "로그"),
    usage=_("!log [DAY] [NAME]"),
    summary=_("what you could hear in this game or your last: the latest, a day's or a player's"),
    cost=2,
)
def log(request: Request) -> None:
    reading = request.hall.last_reading(request.person)
    if not reading:
        request.answer(_("You have been at no game whose talk is still kept."))
        return
    wanted, words = Selection(), request.words
    for word in map(bare, words):
        if wanted.day is None and (day := _day(reading, word)) is not None:
            wanted = wanted._replace(day=day)
        elif word not in _FILLERS or len(words) == 1:
            if wanted.speaker is not None:
                raise request.misuse()
            speaker, player = _speaker(request, reading, word)
            wanted = wanted._replace(speaker=speaker, player=player)
    mark = Bookmark(reading.log.game, wanted, backwards=wanted.day is None)
    page = request.asker.delivery.quote(request.person, reading, mark)
    request.answer(page or _("You heard no such lines."))


@command("more", "더보기", "더", usage=_("!more"), summary=_("go on with the log"), cost=2)
def more(request: Request) -> None:
    delivery, reading = request.asker.delivery, request.hall.last_reading(request.person)
    mark = delivery.bookmarks.get(request.person)
    if not (reading and mark and mark.game == reading.log.game):
        request.answer(_("Type !log first."))
    else:
        request.answer(delivery.quote(request.person, reading, mark) or _("There is no more."))


def _day(reading: Reading, word: str) -> int | None:
    if word in _DAYS_AGO:
        latest, _more = reading.log.read(reading.spans, Selection(), 1)
        return latest[0].day - _DAYS_AGO[word] if latest else 0
    number = _DAY.fullmatch(word.replace("첫", "1"))
    return int(number[1]) if number else None


def _speaker(request: Request, reading: Reading, word: str) -> tuple[str, int | None]:
    """Anyone who has spoken under that very name, or else a player of that game; and their id."""
    game, journal = reading.log.game, request.hall.journal
    names = reading.names or (journal.ending(game) or [journal.beginning(game)])[0].names
    holders = {row.seat: row.holder for row in journal.seats(game)}
    speaker = not word.isdecimal() and reading.log.speaker_called(word, reading.spans)
    if speaker and speaker not in names:
        return speaker, None
    own_seat = next((seat for seat, who in holders.items() if who == request.person.id), None)
    seat = find_player([word], names, range(len(names)), own_seat)
    return names[seat], holders.get(seat)
