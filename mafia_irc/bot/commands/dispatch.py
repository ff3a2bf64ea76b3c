"""From a typed line to the command that it means."""

from twisted.logger import Logger

from mafia_irc.bot.commands import information, playing, records, rooms
from mafia_irc.bot.commands.parsing import (
    bare,
    did_you_mean,
    exact_player,
    nearest,
    split_command,
    unknown_command,
)
from mafia_irc.bot.commands.request import Command, Request
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.text.catalogue import _
from mafia_irc.bot.text.refusals import INVALID_TARGET, Code, Denied
from mafia_irc.bot.text.voice import Asker
from mafia_irc.game.moves import Reason
from mafia_irc.game.rules import Phase
from mafia_irc.store.database import StorageError

COMMANDS = tuple(
    value
    for family in (rooms, playing, information, records)
    for value in vars(family).values()
    if isinstance(value, Command)
)
_BY_NAME = {name: command for command in COMMANDS for name in command.names}

log = Logger()


def dispatch(hall: Hall, asker: Asker, line: str) -> None:
    """Every line gets an answer, and no failure goes further than this."""
    word, text = split_command(line)
    try:
        command, text = _identify(hall, asker, word, text)
        request = Request(hall, asker, command, text, _BY_NAME)
        request.check(command)
        command.run(request)
    except Denied as denial:
        asker.answer(denial.news)
    except StorageError as error:
        log.error("{error}", error=str(error))
        asker.answer(Denied(Code.STORAGE, _("The records cannot be read right now.")).news)
    except Exception:
        log.failure("A command failed")
        asker.answer(Denied(Code.INTERNAL, _("Something went wrong. Please tell the host.")).news)
    table = hall.table_of.get(asker.person)
    sees_the_room = table and (asker.place is table.room or word.startswith("/"))
    if not asker.answered and not sees_the_room:
        asker.answer(_("Done."))


def _identify(hall: Hall, asker: Asker, word: str, text: str) -> tuple[Command, str]:
    name = bare(word.removeprefix("/"))
    if name in _BY_NAME:
        return _BY_NAME[name], text
    table = hall.table_of.get(asker.person)
    if word.startswith("/") and table and table.match:
        state = table.match.views.of(None)
        if exact_player(name, state.names) is not None or name.isdecimal():
            return playing.act if state.phase is Phase.NIGHT else playing.vote, name
        players = nearest(name, state.names, most=3, cutoff=0.5)
        if players and not nearest(name, _BY_NAME, cutoff=0.8):
            raise Denied(Reason.NO_SUCH_PLAYER, INVALID_TARGET, did_you_mean("/", players))
    raise unknown_command(name, _BY_NAME, "!")
