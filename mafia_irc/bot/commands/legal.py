"""The `legal` event: what a person may do now, found by asking each command's declaration."""

from collections.abc import Collection, Mapping
from functools import cached_property, partial

from mafia_irc.bot import permissions
from mafia_irc.bot.asker import Asker
from mafia_irc.bot.commands.request import Command, Request, Who
from mafia_irc.game.moves import Reason
from mafia_irc.game.state import State
from mafia_irc.table.hall import Hall
from mafia_irc.table.match import Match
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


def refuse_if_late(table: Table | None, turn: str | None, *, any_phase: bool = False) -> None:
    if turn is None:
        return
    now = turn_at(table)
    if turn != now and not (any_phase and turn.partition(".")[0] == now.partition(".")[0]):
        raise Denied(Reason.WRONG_PHASE, _("That came too late: the game has moved on."))


class _Trial(Request):
    """Tries every command at one moment, so it finds their table and seat only once."""

    @cached_property
    def table(self) -> Table:
        return super().table

    @cached_property
    def match(self) -> Match:
        return super().match

    @cached_property
    def seat(self) -> int:
        return super().seat

    @cached_property
    def view(self) -> State:
        return super().view

    @cached_property
    def _met(self) -> set[Who]:
        return set()

    def require(self, who: Who) -> None:
        if who not in self._met:
            super().require(who)
            self._met.add(who)


class Legal:
    """What one person may do at this moment. The `legal` event and the page's view both tell it."""

    def __init__(self, hall: Hall, asker: Asker, commands: Mapping[str, Command]) -> None:
        self._trial = partial(_Trial, hall, asker, commands["help"], "", commands)
        self._every = dict.fromkeys(commands.values())
        self._offers: dict[Command, Collection[str] | None] = {}
        self._request = self._trial()
        self._look(self._every)
        self.speak = {
            one.name: self._why_silent(one.name) for one in asker.person.channels.values()
        }

    def _look(self, among: Collection[Command]) -> None:
        kept = {command: picks for command, picks in self._offers.items() if command not in among}
        offers = self._offers = kept | dict(self._request.offers(among))
        self.commands = {command.names[0]: command for command in self._every if command in offers}
        self.picks = {c.names[0]: picks for c, picks in offers.items() if picks is not None}

    def after_own_move(self) -> None:
        """A vote, or a wish to move on, can change only whether this phase's moves are offered."""
        self._request = self._trial()
        phase = self._request.match.state.phase
        self._look([command for command in self._every if command.when and phase in command.when])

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
