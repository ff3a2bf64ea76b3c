"""The `legal` event: what a person may do now, found by asking each command's declaration."""

from collections.abc import Iterable, Mapping

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.request import Command, Request
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.table import Table
from mafia_irc.bot.voice import Asker
from mafia_irc.game.moves import Reason
from mafia_irc.ircd.interface import Person
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Denied

CAPABILITY = "mafia-irc/legal"

log = Logger()


def turn_at(table: Table | None) -> str:
    """Differs for each phase of each game, and is the same after a restart."""
    if not table or not table.match:
        return "lobby"
    view = table.match.views.of(None)
    return f"{table.match.game}.{view.day}.{view.phase}"


def refuse_if_late(table: Table | None, turn: str | None) -> None:
    if turn is not None and turn != turn_at(table):
        raise Denied(Reason.WRONG_PHASE, _("That came too late: the game has moved on."))


class Legal:
    """Looks again at whoever the moderator has spoken to.

    Nobody's choices change without their being told something, so the rest of the moderator need
    not know of this; and the moment at which the event is sent can give nothing away.
    """

    def __init__(self, hall: Hall, commands: Mapping[str, Command]) -> None:
        self._hall = hall
        self._commands = commands
        self._sent: dict[Person, object] = {}
        self._due: dict[Person, None] = {}
        self._timer: IDelayedCall | None = None

    def told(self, readers: Iterable[Person], what: News) -> None:
        for reader in readers:
            if CAPABILITY in reader.capabilities:
                self._due[reader] = None
                if what.event and what.event["type"] == "status":  # they may be starting afresh
                    self._sent.pop(reader, None)
        if self._due and not self._timer:
            self._timer = self._hall.services.clock.callLater(0, self.send)

    def forget(self, person: Person) -> None:
        self._sent.pop(person, None)
        self._due.pop(person, None)

    def send(self) -> None:
        """To each whose choices have changed."""
        if not self._timer:
            return
        if self._timer.active():
            self._timer.cancel()
        due, self._due, self._timer = self._due, {}, None
        for person in due:
            with log.failuresHandled("Somebody was not told what they may do"):
                event = self._event(person)
                if event != self._sent.get(person):
                    self._sent[person] = event
                    self._hall.services.voice.signal(person, event)

    def _event(self, person: Person) -> Mapping[str, object]:
        asker = Asker(self._hall.services.voice, person, None)
        request = Request(self._hall, asker, self._commands["help"], "", self._commands)
        usable = {command.names[0]: command for command in request.usable()}
        return {
            "type": "legal",
            "turn": turn_at(self._hall.table_of.get(person)),
            "commands": list(usable),
            "picks": {name: list(c.picks(request)) for name, c in usable.items() if c.picks},
            "final": [name for name, c in usable.items() if c.final and c.final(request)],
            "speak": {c.name: self._why_silent(person, c.name) for c in person.channels.values()},
        }

    def _why_silent(self, person: Person, channel: str) -> Mapping[str, object] | None:
        try:
            permissions.judge(self._hall, person, channel)
        except Denied as denial:
            return {"code": denial.code, "text": denial.news.text.render(person.language)}
        return None
