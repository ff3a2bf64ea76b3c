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
_FILLERS = frozenset({"", "day", "night", "of", "on", "by", "from"})


@command(
    *("log", "기록", "로그"),
    usage=_("!log [DAY] [NAME]"),
    summary=_("what you could hear in this game or your last: the latest, a day's or a player's"),
    cost=2,
)
def log(request: Request) -> None:
    reading, day, name = request.hall.last_reading(request.person), None, None
    if not reading:
        request.answer(_("You have been at no game whose talk is still kept."))
        return
    words = request.words
    for word in map(bare, words):
        if (number := _DAY.fullmatch(word)) and day is None:
            day = int(number[1])
        elif word not in _FILLERS or len(words) == 1:
            if name is not None:
                raise request.misuse()
            name = _speaker(request, reading, word)
    mark = Bookmark(reading.log.game, Selection(day=day, speaker=name), backwards=day is None)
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


def _speaker(request: Request, reading: Reading, word: str) -> str:
    """Anyone who has spoken under that very name, or else a player of that game."""
    if speaker := not word.isdecimal() and reading.log.speaker_called(word, reading.spans):
        return speaker
    game, journal = reading.log.game, request.hall.journal
    names = reading.names or (journal.ending(game) or [journal.beginning(game)])[0].names
    return names[find_player([word], names, range(len(names)), None)]
