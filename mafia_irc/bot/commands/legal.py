"""The `legal` event: what a person may do now, found by asking each command's declaration."""

from collections.abc import Collection, Mapping

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.request import Command, Request
from mafia_irc.game.moves import Reason
from mafia_irc.table.table import Table
from mafia_irc.words.catalogue import _
from mafia_irc.words.refusals import Denied

CAPABILITY = "mafia-irc/legal"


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
    """What one person may do at this moment. The `legal` event and the page's view both tell it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._look()

    def _look(self) -> None:
        request = self._request
        self.commands: dict[str, Command] = {}
        self.picks: dict[str, Collection[str]] = {}
        for command, picks in request.offers(dict.fromkeys(request.commands.values())):
            self.commands[command.names[0]] = command
            if picks is not None:
                self.picks[command.names[0]] = picks
        channels = request.person.channels.values()
        self.speak = {channel.name: self._why_silent(channel.name) for channel in channels}

    def after_own_move(self) -> None:
        """A vote, or a wish to move on, can change only whether this phase's moves are offered."""
        request, was = self._request, self.commands
        every, phase = dict.fromkeys(request.commands.values()), request.match.state.phase
        moves = {command for command in every if command.when and phase in command.when}
        now = {command for command, _picks in request.offers(moves)}
        if now != moves.intersection(was.values()):
            self._look()

    def event(self, turn: str, language: str) -> Mapping[str, object]:
        return {
            "type": "legal",
            "turn": turn,
            "commands": list(self.commands),
            "picks": {name: list(picks) for name, picks in self.picks.items()},
            "final": [
                name for name, c in self.commands.items() if c.final and c.final(self._request)
            ],
            "speak": {
                channel: why and {"code": why.code, "text": why.news.text.render(language)}
                for channel, why in self.speak.items()
            },
        }

    def _why_silent(self, channel: str) -> Denied | None:
        try:
            permissions.judge(self._request.hall, self._request.person, channel)
        except Denied as denial:
            return denial.with_traceback(None)
        return None
